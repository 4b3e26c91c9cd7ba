import sys

input = sys.stdin.readline
meetings = [tuple(map(int, input().split())) for _ in range(int(input()))]
count = free = 0
for start, end in sorted(meetings, key=lambda meeting: meeting[1]):
    if start >= free:
        count, free = count + 1, end
print(count)
