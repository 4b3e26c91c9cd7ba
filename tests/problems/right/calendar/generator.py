from random import randint

print(randint(1, 9999), randint(1, 12), randint(1, 28))
