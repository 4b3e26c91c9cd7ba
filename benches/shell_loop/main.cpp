// Answers the one case on standard input.
#include <cstdio>
#include <vector>

using Grid = std::vector<std::vector<int>>;

int solution(Grid beginning, Grid target);

int main() {
    std::vector<Grid> grids;
    for (int c, depth = 0; (c = std::getchar()) != EOF;) {
        depth += (c == '[') - (c == ']');
        if (c == '[' && depth == 1) grids.emplace_back();
        if (c == '[' && depth == 2) grids.back().emplace_back();
        if (depth == 2 && (c == '0' || c == '1')) grids.back().back().push_back(c - '0');
    }
    std::printf("%d\n", solution(grids[0], grids[1]));
}
