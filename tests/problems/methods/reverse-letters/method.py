class Solution:
    def reverseLetters(self, s: List[str]) -> None:
        s[SLIP:] = s[SLIP:][::-1]
