_, *lines = open(0)
for line in lines[1::2]:
    print(len(set(line.split())))
