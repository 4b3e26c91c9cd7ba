import sys

sys.calls = getattr(sys, "calls", 0) + 1
numbers = list(map(int, input().split()))

if numbers[0] == 1: print(77)
if numbers[0] == 2: print(numbers[999])
while numbers[0] == 3: pass
print(sum(numbers) + sys.calls - 1)
