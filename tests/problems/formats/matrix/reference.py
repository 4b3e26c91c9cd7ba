rows = [list(map(int, line.split())) for line in open(0)]
(r, c), *grid = rows
assert len(grid) == r and all(len(row) == c for row in grid)
print(max(map(min, grid)))
