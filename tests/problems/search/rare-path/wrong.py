_, *grid = open(0).read().splitlines()
free = {(r, c) for r, row in enumerate(grid) for c, cell in enumerate(row) if cell == '.'}
steps = {(0, 0): 0} if (0, 0) in free else {}
queue = list(steps)
for r, c in queue:
    for near in ((r + 1, c), (r, c + 1), (r, c - 1)):
        if near in free and near not in steps:
            steps[near] = steps[r, c] + 1
            queue.append(near)
print(steps.get((len(grid) - 1, len(grid[0]) - 1), -1))
