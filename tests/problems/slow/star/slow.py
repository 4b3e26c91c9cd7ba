n = int(input())
children = [[] for _ in range(n + 1)]
for node, parent in enumerate(map(int, input().split()), 2):
    if node not in children[parent]:
        children[parent].append(node)
print(max(map(len, children)))
