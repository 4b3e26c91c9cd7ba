class Solution {
    public List<List<Long>> scale(int[][] rows, long factor, boolean negate) {
        List<List<Long>> scaled = new ArrayList<>();
        for (int[] row : rows) {
            scaled.add(new ArrayList<>());
            for (int x : row) scaled.get(scaled.size() - 1).add(x * factor * (negate ? SLIP - 1 : 1));
        }
        return scaled;
    }
}
