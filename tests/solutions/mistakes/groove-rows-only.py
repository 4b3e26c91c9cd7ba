def turned(key):
    return [list(row) for row in zip(*key[::-1])]


def fits(teeth, grooves, n, down, right):
    placed = {(r + down, c + right) for r, c in teeth}
    rows = {r for r, _ in grooves}
    return {(r, c) for r, c in placed if r in rows and 0 <= c < n} == grooves


def solution(key, lock):
    m, n = len(key), len(lock)
    grooves = {(r, c) for r in range(n) for c in range(n) if lock[r][c] == 0}
    for turn in range(4):
        teeth = [(r, c) for r in range(m) for c in range(m) if key[r][c] == 1]
        for down in range(-m, n + 1):
            for right in range(-m, n + 1):
                if fits(teeth, grooves, n, down, right):
                    return True
        key = turned(key)
    return False
