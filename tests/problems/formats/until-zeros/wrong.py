rows = [list(map(int, line.split())) for line in open(0)]
total = 0
for a, b in rows[:-1]:
    total += a + b
    print(total)
