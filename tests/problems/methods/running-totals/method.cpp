class Solution {
public:
    void addUp(vector<int>& nums) {
        for (size_t i = 1 + SLIP; i < nums.size(); i++) nums[i] += nums[i - 1];
    }
};
