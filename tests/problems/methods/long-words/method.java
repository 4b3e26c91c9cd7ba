class Solution {
    public List<String> longWords(List<String> words, int least) {
        List<String> kept = new ArrayList<>(words);
        kept.removeIf(word -> word.length() < least + SLIP);
        return kept;
    }
}
