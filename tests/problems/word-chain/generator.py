from random import Random

rng = Random(7)


def word():
    return "".join(rng.choice("가나다라마") for _ in range(rng.randint(1, 50)))


def generate():
    return ([word() for _ in range(rng.randint(1, 100))],)
