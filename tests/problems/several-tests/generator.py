import random

tests = random.randint(1, 100)
print(tests)
for _ in range(tests):
    n = random.randint(1, 1000)
    print(n)
    print(*random.choices(range(1, 1001), k=n))
