def solution(a, k):
    assert 1 <= k <= len(a)
    return max(sum(a[at:at + k]) for at in range(len(a) - k + 1))
