import random


def generate():
    return ([random.randint(1, 10**6) for _ in range(random.randint(1, 300_000))],)
