def solution(coins, amount):
    sums = {0}
    for count in range(amount + 1):
        if amount in sums:
            return count
        sums = {total + coin for total in sums for coin in coins if total + coin <= amount}
    return -1
