"""Answers the one case on standard input."""

import json

from coins import solution

case = json.loads(input())
print(solution(case["beginning"], case["target"]))
