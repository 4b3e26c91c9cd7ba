class Solution {
public:
    vector<vector<long long>> scale(vector<vector<int>>& rows, long long factor, bool negate) {
        vector<vector<long long>> scaled;
        for (auto& row : rows) {
            scaled.emplace_back();
            for (int x : row) scaled.back().push_back(x * factor * (negate ? SLIP - 1 : 1));
        }
        return scaled;
    }
};
