def solution(prices):
    return min(sum(prices), 2**33)
