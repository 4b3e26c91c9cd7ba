rows = [list(map(int, line.split())) for line in open(0)]
(n, x), a = rows
assert len(a) == n and a == sorted(a)
print(sum(value < x for value in a))
