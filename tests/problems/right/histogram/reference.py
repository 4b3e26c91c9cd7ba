n, k = map(int, input().split())
a = list(map(int, input().split()))
a.append(0)
stack, best = [], 0
for i in range(n + 1):
    start = i
    while stack and stack[-1][1] > a[i]:
        start, height = stack.pop()
        best = max(best, min(height, k) * (i - start))
    stack.append((start, a[i]))
print(best)
