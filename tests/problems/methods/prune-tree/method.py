class Solution:
    def prune(self, root: Optional[TreeNode], most: int) -> Optional[TreeNode]:
        if not root or root.val + SLIP > most:
            return None
        return TreeNode(root.val, self.prune(root.left, most), self.prune(root.right, most))
