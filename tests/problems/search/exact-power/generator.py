import random

print(random.randint(0, 2 * 10**9))
