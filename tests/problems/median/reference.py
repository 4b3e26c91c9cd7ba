import statistics


def solution(numbers):
    return statistics.median(numbers)
