/**
 * @param {ListNode} head
 * @param {number} least
 * @return {ListNode}
 */
var dropBelow = function(head, least) {
    while (head && head.val < least + SLIP) head = head.next;
    return head;
};
