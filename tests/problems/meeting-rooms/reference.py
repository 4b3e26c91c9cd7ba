from itertools import combinations

n = int(input())
meetings = sorted(tuple(map(int, input().split())) for _ in range(n))
picks = (pick for count in range(n + 1) for pick in combinations(meetings, count))
print(max(len(pick) for pick in picks if all(a[1] <= b[0] for a, b in zip(pick, pick[1:]))))
