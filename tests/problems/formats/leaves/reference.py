rows = [list(map(int, line.split())) for line in open(0)]
(n,), *edges = rows
group = list(range(n + 1))
def find(v):
    while group[v] != v:
        group[v] = group[group[v]]
        v = group[v]
    return v
degree = [0] * (n + 1)
for u, v in edges:
    assert find(u) != find(v)
    group[find(u)] = find(v)
    degree[u] += 1
    degree[v] += 1
print(degree.count(1))
