#define LAST(all) ((all).size() - 1)
class Shelf {
    struct Slot { int value; };
    vector<int> all;
    void put(int x, Slot*) { all.push_back(x); }

public:
    Shelf(vector<int>& start) : all{start} {}
    void put(int x) { put(x, nullptr); }
    void putAll(const vector<int>& xs) { for (int x : xs) put(x); }
    Slot* helper(map<int, int>&) { return nullptr; }
    int take() {
        const auto place = all.begin() + (SLIP ? 0 : LAST(all));
        const int taken = *place;
        all.erase(place);
        return taken;
    }
    vector<int> items() const { return all; }
};
