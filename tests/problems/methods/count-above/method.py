class Solution:
    def countAbove(self, nums: List[int], limit: int) -> int:
        return sum(x + SLIP > limit for x in nums)
