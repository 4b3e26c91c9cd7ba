steps = [line.split() for line in open(0)][1:]
stack = [-1]
for step in steps:
    if step[0] == 'push':
        stack.append(step[1])
    print(stack[-1])
    if step[0] == 'pop':
        del stack[1:]
