year, month, day = map(int, input().split())
is_leap = year % 4 == 0 and year % 100 != 0 or year % 400 == 0
before = year - 1
days = before * 365 + before // 4 - before // 100 + before // 400
days += sum([31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][:month - 1])
print(days + day + (is_leap and month > 2))
