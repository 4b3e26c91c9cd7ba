class Solution {
    public int total(int[] numbers) { return Arrays.stream(numbers).sum(); }
}
