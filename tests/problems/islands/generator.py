import random


def generate():
    rows, columns = random.randint(1, 100), random.randint(1, 100)
    return (["".join(random.choice(".#") for _ in range(columns)) for _ in range(rows)],)
