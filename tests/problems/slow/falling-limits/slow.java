class Solution {
    public long solution(int[] heights, int[] limits) {
        long steps = 0;
        for (int i = 0; i < heights.length; i++) {
            for (int j = i - 1; j >= 0 && heights[j] > heights[i] && limits[j] < limits[i]; j--) steps++;
        }
        return steps;
    }
}
