rows = [list(map(int, line.split())) for line in open(0)]
(n,), p = rows
assert len(p) == n - 1 and all(1 <= v <= n for v in p)
print(n - len(set(p)))
