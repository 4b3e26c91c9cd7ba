def greedy(diff):
    flips = sum(diff[0])
    for row in diff:
        rest = {a ^ b for a, b in zip(row, diff[0])}
        if len(rest) > 1:
            return -1
        flips += rest.pop()
    return flips


def solution(beginning, target):
    diff = [[a ^ b for a, b in zip(x, y)] for x, y in zip(beginning, target)]
    return min(greedy(diff), greedy(list(zip(*diff))))
