from random import randint

n = randint(1, 10_000)
print(n)
for _ in range(n):
    start = randint(0, 10**9)
    print(start, randint(start, 10**9))
