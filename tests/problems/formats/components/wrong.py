rows = [list(map(int, line.split())) for line in open(0)]
(n, m), *edges = rows
print(max(1, n - m) if m < 3 else n - m)
