class Solution {
public:
    void reverseLetters(vector<char>& s) {
        reverse(s.begin() + SLIP, s.end());
    }
};
