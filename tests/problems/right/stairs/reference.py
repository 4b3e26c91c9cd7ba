n, k = map(int, input().split())
a = list(map(int, input().split()))
skip, one, two = 0, a[0], -10**18
for i in range(1, n):
    skip, one, two = max(skip, one, two) - k, skip + a[i], one + a[i]
print(max(one, two))
