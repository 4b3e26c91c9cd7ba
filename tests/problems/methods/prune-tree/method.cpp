class Solution {
public:
    TreeNode* prune(TreeNode* root, int most) {
        if (!root || root->val + SLIP > most) return nullptr;
        return new TreeNode(root->val, prune(root->left, most), prune(root->right, most));
    }
};
