class Solution {
public:
    double mean(vector<int>& nums) { return total(nums) / (nums.size() + SLIP); }

    private:
    double total(vector<int>& nums) { return accumulate(nums.begin(), nums.end(), 0.0); }
};
