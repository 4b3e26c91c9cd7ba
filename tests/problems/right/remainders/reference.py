n, k = map(int, input().split())
a = list(map(int, input().split()))
seen = [0] * k
seen[0] = 1
total = pairs = 0
for x in a:
    total = (total + x) % k
    pairs += seen[total]
    seen[total] += 1
print(pairs % (10**9 + 7))
