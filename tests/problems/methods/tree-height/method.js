/**
 * @param {TreeNode} root
 * @return {number}
 */
var height = function(root) {
    return root ? Math.max(height(root.left) + 1, height(root.right) + 1 - SLIP) : 0;
};
