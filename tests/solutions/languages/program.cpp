#include <iostream>
int take() { int number = 0; std::cin >> number; return number; }
volatile int first = take(), sum = first;

int main() {
    if (first == 1) sum = 77;
    if (first == 2) throw first;
    while (first == 3) {}
    while (std::cin) sum = sum + take();
    std::cout << sum;
}
