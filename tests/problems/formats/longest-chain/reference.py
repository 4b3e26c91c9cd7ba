rows = [list(map(int, line.split())) for line in open(0)]
(n, m), *edges = rows
length = [0] * (n + 1)
from graphlib import TopologicalSorter
before = {v: [] for v in range(1, n + 1)}
for a, b in edges:
    before[b].append(a)
for v in TopologicalSorter(before).static_order():
    length[v] = max((length[a] + 1 for a in before[v]), default=0)
print(max(length))
