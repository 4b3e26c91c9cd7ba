rows = [list(map(int, line.split())) for line in open(0)]
spans = sorted(rows[1:])
end = total = 0
for l, r in spans:
    total += r - l
print(total)
