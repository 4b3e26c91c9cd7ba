rows = [list(map(int, line.split())) for line in open(0)]
(n, m), *edges = rows
length = [0] * (n + 1)
for a, b in edges:
    length[b] = max(length[b], length[a] + 1)
print(max(length))
