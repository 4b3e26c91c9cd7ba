from random import randint


def generate():
    return ([randint(0, 9) for _ in range(randint(1, 100_000))],)
