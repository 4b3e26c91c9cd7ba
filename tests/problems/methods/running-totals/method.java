class Solution {
    public void addUp(int[] nums) {
        for (int i = 1 + SLIP; i < nums.length; i++) nums[i] += nums[i - 1];
    }
}
