rows = [list(map(int, line.split())) for line in open(0)]
(n,), p = rows
print(n - 1 - sum(x != y for x, y in zip(p, p[1:])))
