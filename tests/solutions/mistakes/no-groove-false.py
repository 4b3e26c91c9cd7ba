def turned(key):
    return [list(row) for row in zip(*key[::-1])]


def fits(teeth, grooves, n, down, right):
    placed = {(r + down, c + right) for r, c in teeth}
    return {(r, c) for r, c in placed if 0 <= r < n and 0 <= c < n} == grooves


def solution(key, lock):
    m, n = len(key), len(lock)
    grooves = {(r, c) for r in range(n) for c in range(n) if lock[r][c] == 0}
    if not grooves:
        return False
    for turn in range(4):
        teeth = [(r, c) for r in range(m) for c in range(m) if key[r][c] == 1]
        for down in range(-m, n + 1):
            for right in range(-m, n + 1):
                if fits(teeth, grooves, n, down, right):
                    return True
        key = turned(key)
    return False
