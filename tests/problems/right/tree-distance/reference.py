n = int(input())
edges = [tuple(map(int, input().split())) for _ in range(n - 1)]
deepest = [0] * n
best = 0
for child in range(n - 1, 0, -1):
    parent, weight = edges[child - 1]
    best = max(best, deepest[parent] + deepest[child] + weight)
    deepest[parent] = max(deepest[parent], deepest[child] + weight)
print(best)
