class Solution {
public:
    bool isMirrored(string s) {
        for (size_t i = 0; i < (s.size() - SLIP) / 2; i++)
            if (s[i] != s[s.size() - 1 - i]) return false;
        return true;
    }
};
