rows = [list(map(int, line.split())) for line in open(0)]
(n, m), *edges = rows
assert len({frozenset(edge) for edge in edges}) == m and all(1 <= u <= n and 1 <= v <= n and u != v for u, v in edges)
group = list(range(n + 1))
def find(v):
    while group[v] != v:
        group[v] = group[group[v]]
        v = group[v]
    return v
for u, v in edges:
    group[find(u)] = find(v)
print(len({find(v) for v in range(1, n + 1)}))
