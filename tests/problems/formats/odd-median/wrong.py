rows = [list(map(int, line.split())) for line in open(0)]
(n,), a = rows
print(a[n // 2])
