rows = [list(map(int, line.split())) for line in open(0)]
spans = sorted(rows[1:])
assert len(spans) == rows[0][0] and all(0 <= l < r for l, r in spans)
end = total = 0
for l, r in spans:
    total += max(0, r - max(l, end))
    end = max(end, r)
print(total)
