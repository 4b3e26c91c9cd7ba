class Solution {
    public int solution(int[][] beginning, int[][] target) {
        int rows = target.length, columns = target[0].length, flips = 0;
        for (int c = 0; c < columns; c++) flips += beginning[0][c] ^ target[0][c];
        for (int r = 0; r < rows; r++) {
            int flip = beginning[r][0] ^ target[r][0] ^ beginning[0][0] ^ target[0][0];
            for (int c = 0; c < columns; c++) {
                if ((beginning[r][c] ^ target[r][c] ^ beginning[0][c] ^ target[0][c]) != flip) return -1;
            }
            flips += flip;
        }
        int answer = Math.min(flips, rows + columns - flips);
        return answer == 0 ? -1 : answer;
    }
}
