public class Solution {
    public int solution(int[,] beginning, int[,] target) {
        int rows = target.GetLength(0), columns = target.GetLength(1), flips = 0;
        System.Func<int, int, int> d = (r, c) => beginning[r, c] ^ target[r, c];
        for (int r = 0; r < rows; r++)
            for (int c = 0; c < columns; c++)
                if ((d(r, c) ^ d(r, 0) ^ d(0, c) ^ d(0, 0)) != 0) return -1;
        for (int c = 0; c < columns; c++) flips += d(0, c);
        for (int r = 0; r < rows; r++) flips += d(r, 0) ^ d(0, 0);
        return System.Math.Min(flips, rows + columns - flips);
    }
}
