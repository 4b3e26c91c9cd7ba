class Solution:
    def longWords(self, words: List[str], least: int) -> List[str]:
        return [word for word in words if len(word) >= least + SLIP]
