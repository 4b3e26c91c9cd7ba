class Shelf {
    private final List<Integer> all = new ArrayList<>();

    public Shelf(int[] start) { putAll(start); }

    public void put(int x) { all.add(new Pair<>(x, 0).getKey()); }

    public void putAll(int[] xs) { for (int x : xs) put(x); }

    public int take() { return all.remove(SLIP == 1 ? 0 : all.size() - 1); }

    public List<Integer> items() { return all; }
}
