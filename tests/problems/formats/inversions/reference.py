rows = [list(map(int, line.split())) for line in open(0)]
(n,), p = rows
assert sorted(p) == list(range(1, n + 1))
print(sum(p[i] > p[j] for j in range(n) for i in range(j)))
