#include <string>
#include <vector>
using namespace std;

void sink(vector<string>& maps, size_t r, size_t c) {
    if (r >= maps.size() || c >= maps[0].size() || maps[r][c] != '#') return;
    maps[r][c] = '.';
    sink(maps, r + 1, c);
    sink(maps, r, c + 1);
}

int solution(vector<string> maps) {
    int count = 0;
    for (size_t r = 0; r < maps.size(); r++)
        for (size_t c = 0; c < maps[0].size(); c++)
            if (maps[r][c] == '#') count++, sink(maps, r, c);
    return count;
}
