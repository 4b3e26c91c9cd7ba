class Solution {
public:
    int countLand(vector<vector<char>>& grid) {
        int land = 0;
        for (size_t r = SLIP; r < grid.size(); r++) land += count(grid[r].begin(), grid[r].end(), '1');
        return land;
    }
};
