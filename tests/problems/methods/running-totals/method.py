class Solution:
    def addUp(self, nums: List[int]) -> None:
        for i in range(1 + SLIP, len(nums)):
            nums[i] += nums[i - 1]
