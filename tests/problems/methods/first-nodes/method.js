/**
 * @param {ListNode[]} lists
 * @return {number[]}
 */
var firstNodes = function(lists) {
    return lists.slice(SLIP).filter(head => head).map(head => head.val);
};
