import random


def generate():
    return ([random.randrange(-(10**9), 10**9) for _ in range(random.randint(1, 100_000))],)
