n, k = map(int, input().split())
a = list(map(int, input().split()))
low, high = 0, max(a) + 1
while high - low > 1:
    middle = (low + high) // 2
    if sum(x // middle for x in a) >= k:
        low = middle
    else:
        high = middle
print(low)
