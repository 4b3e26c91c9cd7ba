s = input()
border = [0] * len(s)
length = 0
for i in range(1, len(s)):
    while length > 0 and s[i] != s[length]:
        length = border[length - 1]
    if s[i] == s[length]:
        length += 1
    border[i] = length
period = len(s) - border[-1]
print(max(border), len(s) // period if len(s) % period == 0 else 1)
