rows = [list(map(int, line.split())) for line in open(0)]
(r, c), *grid = rows
print(min(map(max, zip(*grid))))
