class Solution:
    def isMirrored(self, s: str) -> bool:
        return all(s[i] == s[~i] for i in range((len(s) - SLIP) // 2))
