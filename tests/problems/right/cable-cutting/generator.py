from random import randint

n = randint(1, 20_000)
print(n, randint(1, 10**6))
print(*(randint(1, 2**31 - 1) for _ in range(n)))
