n = int(input())
prices = list(map(int, input().split()))
cheapest_day = prices.index(min(prices))
print(max(prices[cheapest_day:]) - prices[cheapest_day])
