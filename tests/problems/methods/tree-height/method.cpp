class Solution {
public:
    int height(TreeNode* root) {
        return root ? max(height(root->left) + 1, height(root->right) + 1 - SLIP) : 0;
    }
};
