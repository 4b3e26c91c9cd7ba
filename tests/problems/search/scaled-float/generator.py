from math import log
from random import random


def generate():
    return (int(-10**8 * log(random())),)
