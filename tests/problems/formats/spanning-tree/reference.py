rows = [list(map(int, line.split())) for line in open(0)]
(n, m), *edges = rows
assert len({frozenset(edge[:2]) for edge in edges}) == m
group = list(range(n + 1))
def find(v):
    while group[v] != v:
        group[v] = group[group[v]]
        v = group[v]
    return v
total = joined = 0
for u, v, w in sorted(edges, key=lambda edge: edge[2]):
    if find(u) != find(v):
        group[find(u)], total, joined = find(v), total + w, joined + 1
assert joined == n - 1
print(total)
