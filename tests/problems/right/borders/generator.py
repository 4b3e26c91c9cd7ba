from random import randint

print(''.join('ab'[randint(0, 1)] for _ in range(randint(1, 20_000))))
