def solution(words):
    return [i for i, word in enumerate(words) if word in words[:i] or i and word[0] != words[i - 1][-1]]
