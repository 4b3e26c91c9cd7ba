#include <stdio.h>

int parent[200001];

int main(void) {
    int n;
    long long depths = 0;
    scanf("%d", &n);
    for (int node = 2; node <= n; node++) {
        scanf("%d", parent + node);
        for (int above = node; above != 1; above = parent[above]) depths++;
    }
    printf("%lld\n", depths);
}
