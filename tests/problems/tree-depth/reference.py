import sys

n, *ends = map(int, sys.stdin.read().split())
depth = {1: 0}
for child, parent in sorted(zip(ends[1::2], ends[::2])):
    depth[child] = depth[parent] + 1
print(max(depth.values()))
