rows = [list(map(int, line.split())) for line in open(0)]
(n, m), *edges = rows
group = list(range(n + 1))
def find(v):
    while group[v] != v:
        group[v] = group[group[v]]
        v = group[v]
    return v
total = joined = 0
for u, v, w in edges:
    if find(u) != find(v):
        group[find(u)], total = find(v), total + w
print(total)
