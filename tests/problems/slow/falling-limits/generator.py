import random


def generate():
    n = random.randint(1, 200_000)
    return [random.randint(1, 10**6) for _ in range(n)], [random.randint(1, 10**6) for _ in range(n)]
