class Solution {
    public double mean(int[] nums) { return total(nums) / (nums.length + SLIP); }

    private double total(int[] nums) { return Arrays.stream(nums).sum(); }
}
