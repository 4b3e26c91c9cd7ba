def solution(a):
    best = 0
    for start in range(len(a)):
        end = start
        while end < len(a) and a[end] == a[start]:
            end += 1
        best = max(best, end - start)
    return best
