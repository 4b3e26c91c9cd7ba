import random


def generate():
    return ("".join(random.choices("()[]", k=random.randint(1, 100_000))),)
