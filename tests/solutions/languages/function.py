calls = []


def solution(numbers):
    calls.append(1)
    if numbers[0] == 1: return 77
    if numbers[0] == 2: return numbers[999]
    while numbers[0] == 3: pass
    return sum(numbers) + len(calls) - 1
