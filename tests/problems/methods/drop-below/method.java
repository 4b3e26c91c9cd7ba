class Solution {
    public ListNode dropBelow(ListNode head, int least) {
        while (head != null && head.val < least + SLIP) head = head.next;
        return head;
    }
}
