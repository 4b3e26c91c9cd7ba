class Solution {
    public int countAbove(int[] nums, int limit) {
        return (int) Arrays.stream(nums).filter(x -> x + SLIP > limit).count();
    }
}
