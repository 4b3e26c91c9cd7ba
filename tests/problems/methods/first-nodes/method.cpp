class Solution {
public:
    vector<int> firstNodes(vector<ListNode*>& lists) {
        vector<int> firsts;
        for (size_t i = SLIP; i < lists.size(); i++)
            if (lists[i]) firsts.push_back(lists[i]->val);
        return firsts;
    }
};
