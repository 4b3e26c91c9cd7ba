from random import randint

n = randint(1, 20_000)
print(n, randint(1, 1000))
print(*(randint(0, 10**9) for _ in range(n)))
