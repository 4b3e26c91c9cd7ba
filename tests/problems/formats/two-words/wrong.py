s, t = open(0).read().split()
print(s.count(t))
