def solution(a, k):
    best = total = sum(a[:k])
    for at in range(k, len(a) - 1):
        total += a[at] - a[at - k]
        best = max(best, total)
    return best
