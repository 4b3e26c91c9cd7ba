import random


def generate():
    coins = random.sample(range(1, 10_001), random.randint(1, 100))
    return coins, random.randint(1, 10_000)
