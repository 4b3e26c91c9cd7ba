rows = [list(map(int, line.split())) for line in open(0)]
points = [tuple(row) for row in rows[1:]]
print(*min(points, key=lambda point: point[0]))
