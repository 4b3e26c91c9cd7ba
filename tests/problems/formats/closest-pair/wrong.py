rows = [list(map(int, line.split())) for line in open(0)]
(n,), a = rows
print(min(abs(y - x) for x, y in zip(a, a[1:])))
