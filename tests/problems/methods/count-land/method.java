class Solution {
    public int countLand(char[][] grid) {
        int land = 0;
        for (int r = SLIP; r < grid.length; r++)
            for (char cell : grid[r]) land += cell == '1' ? 1 : 0;
        return land;
    }
}
