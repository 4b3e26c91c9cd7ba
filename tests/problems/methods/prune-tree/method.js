/**
 * @param {TreeNode} root
 * @param {number} most
 * @return {TreeNode}
 */
var prune = function(root, most) {
    if (!root || root.val + SLIP > most) return null;
    return new TreeNode(root.val, prune(root.left, most), prune(root.right, most));
};
