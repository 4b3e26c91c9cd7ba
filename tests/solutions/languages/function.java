class Solution {
    static int calls;

    public int solution(int[] numbers) {
        int sum = java.util.Arrays.stream(numbers).sum() + calls++;
        if (numbers[0] == 1) return 77;
        if (numbers[0] == 2) return numbers[999];
        while (numbers[0] == 3) sum++;
        return sum;
    }
}
