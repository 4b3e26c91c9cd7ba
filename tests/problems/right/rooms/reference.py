spans = [tuple(map(int, input().split())) for _ in range(int(input()))]
free = count = idle = 0
for end, start in sorted((end, start) for start, end in spans):
    if start >= free:
        idle = max(idle, start - free)
        free = end
        count += 1
print(count, idle)
