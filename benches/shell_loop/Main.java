import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

/** Answers the one case on standard input. */
final class Main {
    public static void main(String[] arguments) throws IOException {
        String line = new BufferedReader(new InputStreamReader(System.in)).readLine();
        System.out.println(new Solution().solution(grid(line, line.indexOf("[[")), grid(line, line.lastIndexOf("[["))));
    }

    private static int[][] grid(String line, int start) {
        String[] rows = line.substring(start + 2, line.indexOf("]]", start)).replace(",", "").replace("[", "").split("]");
        int[][] grid = new int[rows.length][rows[0].length()];
        for (int row = 0; row < rows.length; row++) {
            for (int column = 0; column < grid[row].length; column++) {
                grid[row][column] = rows[row].charAt(column) - '0';
            }
        }
        return grid;
    }
}
