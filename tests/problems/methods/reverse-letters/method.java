class Solution {
    public void reverseLetters(char[] s) {
        for (int i = SLIP, j = s.length - 1; i < j; i++, j--) {
            char kept = s[i];
            s[i] = s[j];
            s[j] = kept;
        }
    }
}
