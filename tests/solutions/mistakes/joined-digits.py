def turned(key):
    return [list(row) for row in zip(*key[::-1])]


def fits(teeth, grooves, n, down, right):
    filled = 0
    for r, c in teeth:
        if 0 <= r + down < n and 0 <= c + right < n:
            if f"{r + down}{c + right}" not in grooves:
                return False
            filled += 1
    return filled == len(grooves)


def solution(key, lock):
    m, n = len(key), len(lock)
    grooves = {f"{r}{c}" for r in range(n) for c in range(n) if lock[r][c] == 0}
    for turn in range(4):
        teeth = [(r, c) for r in range(m) for c in range(m) if key[r][c] == 1]
        for down in range(-m, n + 1):
            for right in range(-m, n + 1):
                if fits(teeth, grooves, n, down, right):
                    return True
        key = turned(key)
    return False
