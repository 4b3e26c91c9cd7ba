def solution(wait):
    return wait // 60
