import random


def roll(top):
    return random.randrange(top) + 1


def generate():
    return ([roll(10**9) for _ in range(roll(50))],)
