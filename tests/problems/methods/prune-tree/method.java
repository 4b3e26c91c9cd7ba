class Solution {
    public TreeNode prune(TreeNode root, int most) {
        if (root == null || root.val + SLIP > most) return null;
        return new TreeNode(root.val, prune(root.left, most), prune(root.right, most));
    }
}
