from random import randint

rows, columns = randint(2, 40), randint(2, 40)
print(rows, columns)
for _ in range(rows):
    print(''.join('.#'[randint(0, 1)] for _ in range(columns)))
