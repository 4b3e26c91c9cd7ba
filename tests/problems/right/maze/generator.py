from random import randint

r, c = randint(1, 60), randint(1, 60)
print(r, c)
for _ in range(r):
    print(''.join('...#'[randint(0, 3)] for _ in range(c)))
