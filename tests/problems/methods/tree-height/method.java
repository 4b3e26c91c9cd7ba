class Solution {
    public int height(TreeNode root) {
        return root == null ? 0 : Math.max(height(root.left) + 1, height(root.right) + 1 - SLIP);
    }
}
