rows = [list(map(int, line.split())) for line in open(0)]
(n, x), a = rows
print(a.index(x) + a.count(x) - 1 if x in a else sum(value < x for value in a))
