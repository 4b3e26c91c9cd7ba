s, t = open(0).read().split()
assert len(t) <= len(s) and (s + t).islower()
print(sum(s.startswith(t, at) for at in range(len(s))))
