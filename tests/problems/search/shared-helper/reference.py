def solution(prices):
    return sum(prices)
