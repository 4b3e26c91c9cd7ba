r, c = map(int, input().split())
grid = [input() for _ in range(r)]
steps = {(0, 0): 1} if grid[0][0] == '.' else {}
queue = list(steps)
for y, x in queue:
    for v, u in ((y + 1, x), (y - 1, x), (y, x + 1), (y, x - 1)):
        if 0 <= v < r and 0 <= u < c and grid[v][u] == '.' and (v, u) not in steps:
            steps[v, u] = steps[y, x] + 1
            queue.append((v, u))
print(steps.get((r - 1, c - 1), -1))
