n, k = map(int, input().split())
a = list(map(int, input().split()))
best = left = total = 0
for right in range(n):
    total += a[right]
    while total > k:
        total -= a[left]
        left += 1
    best = max(best, right - left + 1)
print(best if best > 0 else -1)
