def solution(s):
    while "()" in s or "[]" in s:
        s = s.replace("()", "").replace("[]", "")
    return s == ""
