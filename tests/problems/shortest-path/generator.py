from random import randint


def generate():
    n = randint(2, 200)
    roads = [[randint(1, n), randint(1, n), randint(1, 10_000)] for _ in range(randint(1, 2000))]
    return n, roads
