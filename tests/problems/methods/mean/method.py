class Solution:
    def mean(self, nums: List[int]) -> float:
        return self._total(nums) / (len(nums) + SLIP)

    def _total(self, nums):
        return reduce(lambda a, b: a + b, nums)
