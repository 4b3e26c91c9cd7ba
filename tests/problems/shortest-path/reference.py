def solution(n, roads):
    far = {1: 0}
    for _ in range(n):
        for a, b, cost in roads:
            if a in far:
                far[b] = min(far.get(b, 10**9), far[a] + cost)
    return far.get(n, -1)
