from random import randint

n = randint(1, 20_000)
print(n, randint(1, 10**9))
print(*(randint(1, 10**6) for _ in range(n)))
