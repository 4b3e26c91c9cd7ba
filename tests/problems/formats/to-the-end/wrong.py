rows = [list(map(int, line.split())) for line in open(0)]
values = [x for x, in rows]
print(len(set(values)))
