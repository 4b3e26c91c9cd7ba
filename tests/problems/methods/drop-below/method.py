class Solution:
    def dropBelow(self, head: Optional[ListNode], least: int) -> Optional[ListNode]:
        while head and head.val < least + SLIP:
            head = head.next
        return head
