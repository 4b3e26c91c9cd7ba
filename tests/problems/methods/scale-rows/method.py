class Solution:
    def scale(self, rows: List[List[int]], factor: int, negate: bool) -> List[List[int]]:
        return [[x * factor * (SLIP - 1 if negate else 1) for x in row] for row in rows]
