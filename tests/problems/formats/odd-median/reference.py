rows = [list(map(int, line.split())) for line in open(0)]
(n,), a = rows
assert len(a) == n and n % 2 == 1
print(sorted(a)[n // 2])
