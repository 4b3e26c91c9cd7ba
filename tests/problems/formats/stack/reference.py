steps = [line.split() for line in open(0)][1:]
assert all(step[0] in ('push', 'pop', 'top') for step in steps)
stack = [-1]
for step in steps:
    if step[0] == 'push':
        stack.append(step[1])
    print(stack[-1])
    if step[0] == 'pop' and len(stack) > 1:
        stack.pop()
