class Solution {
public:
    vector<string> longWords(vector<string>& words, int least) {
        vector<string> kept;
        for (auto& word : words)
            if ((int) word.size() >= least + SLIP) kept.push_back(word);
        return kept;
    }
};
