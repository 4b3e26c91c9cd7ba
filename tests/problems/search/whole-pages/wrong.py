def solution(items):
    return len(items) // 1024 + 1
