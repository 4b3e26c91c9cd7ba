rows = [list(map(int, line.split())) for line in open(0)]
points = [tuple(row) for row in rows[1:]]
assert len(set(points)) == rows[0][0]
print(*min(points))
