import random

n = random.randint(2, 200_000)
print(n)
print(*[random.randint(1, node - 1) for node in range(2, n + 1)])
