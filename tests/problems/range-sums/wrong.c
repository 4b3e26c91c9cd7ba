#include <stdio.h>

long long tree[100001], a[100001];
int n, q;

void add(int i, long long by) { for (; i <= n; i += i & -i) tree[i] += by; }
long long sum(int i) { return i ? tree[i] + sum(i & (i - 1)) : 0; }

int main(void) {
    scanf("%d %d", &n, &q);
    for (int i = 1; i <= n; i++) scanf("%lld", a + i), add(i, a[i]);
    for (int kind, x, y; q--;) {
        scanf("%d %d %d", &kind, &x, &y);
        if (kind == 1) add(x, y - a[x]);
        else printf("%lld\n", sum(y) - sum(x - 1));
    }
}
