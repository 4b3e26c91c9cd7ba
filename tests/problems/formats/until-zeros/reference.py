rows = [list(map(int, line.split())) for line in open(0)]
assert rows[-1] == [0, 0] and [0, 0] not in rows[:-1]
total = 0
for a, b in rows[:-1]:
    print(a + b)
