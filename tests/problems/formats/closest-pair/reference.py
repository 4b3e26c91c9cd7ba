rows = [list(map(int, line.split())) for line in open(0)]
(n,), a = rows
assert len(set(a)) == n >= 2
a.sort()
print(min(y - x for x, y in zip(a, a[1:])))
