import random


def generate():
    n = random.randint(2, 100_000)
    edges = [(random.randint(1, node - 1), node) for node in range(2, n + 1)]
    random.shuffle(edges)
    return f"{n}\n" + "".join(f"{a} {b}\n" for a, b in edges)
