#include <vector>
using namespace std;

int solution(vector<vector<int>> beginning, vector<vector<int>> target) {
    int rows = static_cast<int>(target.size()), columns = static_cast<int>(target[0].size());
    auto diff = [&](int r, int c) { return beginning[r][c] ^ target[r][c]; };
    int flips = 0;
    for (int c = 0; c < columns; c++) flips += diff(0, c);
    for (int r = 0; r < rows; r++) {
        int flip = diff(r, 0) ^ diff(0, 0);
        for (int c = 0; c < columns; c++) {
            if ((diff(r, c) ^ diff(0, c)) != flip) return -1;
        }
        flips += flip;
    }
    return 2 * flips <= rows + columns ? flips : rows + columns - flips;
}
