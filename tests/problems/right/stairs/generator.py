from random import randint

n = randint(1, 20_000)
print(n, randint(1, 10**4))
print(*(randint(-10**4, 10**4) for _ in range(n)))
