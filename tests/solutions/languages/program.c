#include <stdio.h>
int sum, number;

int main(void) {
    volatile int first = scanf("%d", &sum) * sum;
    if (first == 1) sum = 77;
    if (first == 2) *(volatile int*)8 = 0;
    while (first == 3) {}
    while (scanf("%d", &number) == 1) sum += number;
    printf("%d\n", sum);
}
