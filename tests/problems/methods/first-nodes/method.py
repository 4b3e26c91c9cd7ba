class Solution:
    def firstNodes(self, lists: List[Optional[ListNode]]) -> List[int]:
        return [head.val for head in lists[SLIP:] if head]
