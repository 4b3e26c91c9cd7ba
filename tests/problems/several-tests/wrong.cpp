#include <cstdio>

bool seen[1001];

int main() {
    int tests, n, x;
    for (scanf("%d", &tests); tests--;) {
        int kinds = 0;
        for (scanf("%d", &n); n--;) scanf("%d", &x), kinds += !seen[x], seen[x] = true;
        printf("%d\n", kinds);
    }
}
