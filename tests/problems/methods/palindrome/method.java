class Solution {
    public boolean isMirrored(String s) {
        for (int i = 0; i < (s.length() - SLIP) / 2; i++)
            if (s.charAt(i) != s.charAt(s.length() - 1 - i)) return false;
        return true;
    }
}
