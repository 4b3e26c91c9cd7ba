from random import randint

n = randint(2, 20_000)
print(n)
for child in range(1, n):
    print(randint(0, child - 1), randint(1, 10**4))
