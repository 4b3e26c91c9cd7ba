import random

n, q = random.randint(1, 100_000), random.randint(1, 100_000)
print(n, q)
print(*[random.randint(-1000, 1000) for _ in range(n)])
for _ in range(q):
    if random.random() < 0.5:
        print(1, random.randint(1, n), random.randint(-1000, 1000))
    else:
        print(2, *sorted(random.randint(1, n) for _ in range(2)))
