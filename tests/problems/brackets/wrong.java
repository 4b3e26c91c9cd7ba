class Solution {
    boolean solution(String s) {
        int round = 0, square = 0;
        for (char c : s.toCharArray()) {
            if (c == '(') round++;
            if (c == ')' && --round < 0) return false;
            if (c == '[') square++;
            if (c == ']' && --square < 0) return false;
        }
        return round == 0 && square == 0;
    }
}
