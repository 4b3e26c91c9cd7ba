import java.util.*;

class Solution {
    public List<Object> solution(Integer a, long b, double c, boolean d, String e, List<String[]> f, int[][][] g, List<Boolean> h) {
        List<String> numbers = new ArrayList<>(List.of("" + a, "" + b, "" + (int) (c * 8), d ? "1" : "0", "" + Collections.frequency(h, true)));
        for (int[][] p : g) for (int[] q : p) for (int x : q) numbers.add("" + x);
        for (int[][] p : g) numbers.add("" + p.length);
        List<Object> answer = new ArrayList<>(List.of(numbers, List.of(e)));
        answer.addAll(f);
        return answer;
    }
}
