import random

n = random.randint(1, 100_000)
print(n)
for _ in range(n):
    start = random.randint(0, 2**31 - 1)
    print(start, random.randint(start, 2**31 - 1))
