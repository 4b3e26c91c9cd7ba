class Solution:
    def height(self, root: Optional[TreeNode]) -> int:
        return max(self.height(root.left) + 1, self.height(root.right) + 1 - SLIP) if root else 0
