class Solution:
    def countLand(self, grid: List[List[str]]) -> int:
        return Counter(chain(*grid[SLIP:]))['1']
