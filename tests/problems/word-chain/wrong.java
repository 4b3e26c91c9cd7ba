import java.util.*;

class Solution {
    public List<Integer> solution(List<String> words) {
        List<Integer> broken = new ArrayList<>();
        for (int i = 1; i < words.size(); i++) {
            String last = words.get(i - 1), word = words.get(i);
            if (word.equals(last) || !last.endsWith(word.substring(0, 1))) broken.add(i);
        }
        return broken;
    }
}
