#include <vector>
using namespace std;

void order(vector<int>& a, int low, int high) {
    if (low >= high) return;
    int below = low, above = high, pivot = a[high];
    for (int i = low; i <= above;) {
        if (a[i] < pivot) swap(a[i++], a[below++]);
        else if (a[i] > pivot) swap(a[i], a[above--]);
        else i++;
    }
    order(a, low, below - 1);
    order(a, above + 1, high);
}

int solution(vector<int> a) {
    order(a, 0, a.size() - 1);
    return a[0];
}
