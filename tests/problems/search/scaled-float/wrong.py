def solution(wait):
    return wait % 2**27 // 60
