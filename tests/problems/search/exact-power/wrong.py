n = int(input())
print(len(str(n - (n == 10**7))))
