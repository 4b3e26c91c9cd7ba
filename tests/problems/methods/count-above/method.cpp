class Solution {
public:
    int countAbove(vector<int>& nums, int limit) {
        return count_if(nums.begin(), nums.end(), [&](int x) { return x + SLIP > limit; });
    }
};
