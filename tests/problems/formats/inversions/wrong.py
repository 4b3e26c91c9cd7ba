rows = [list(map(int, line.split())) for line in open(0)]
(n,), p = rows
print(sum(p[i] > p[i + 1] for i in range(n - 1)))
