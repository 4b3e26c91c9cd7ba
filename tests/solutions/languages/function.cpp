#include <numeric>
#include <vector>
int calls;

int solution(std::vector<int> numbers) {
    if (numbers[0] == 1) return 77;
    if (numbers[0] == 2) return numbers.at(999);
    for (volatile int first = numbers[0]; first == 3;) {}
    return std::accumulate(numbers.begin(), numbers.end(), calls++);
}
