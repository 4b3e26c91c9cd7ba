"""What a judge like LeetCode gives a method: its imports, and linked lists and trees.

A kind is "[" for each level of list, and then "list", "tree" or "plain".
"""

from __future__ import annotations

import builtins
import importlib
import sys
from typing import Any

# Their names are all imported, in this order, and so are the modules themselves.
OPENED = ("string", "collections", "heapq", "bisect", "copy", "math", "random", "itertools")
OPENED_LAST = ("functools", "operator", "typing")
NAMED_ONLY = ("re", "sys", "json")
# That judge lets a method recurse about this deep.
RECURSION_LIMIT = 550_000
# A list or a tree with more nodes than this is taken to have a cycle.
MOST_NODES = 1 << 22


class ListNode:
    def __init__(self, val: Any = 0, next: ListNode | None = None) -> None:
        self.val, self.next = val, next


class TreeNode:
    def __init__(
        self, val: Any = 0, left: TreeNode | None = None, right: TreeNode | None = None
    ) -> None:
        self.val, self.left, self.right = val, left, right


def provided() -> dict[str, Any]:
    sys.setrecursionlimit(RECURSION_LIMIT)
    names: dict[str, Any] = {}
    for module in (*OPENED, *OPENED_LAST):
        exec(f"from {module} import *", names)
    names = {name: value for name, value in names.items() if name not in vars(builtins)}
    del names["__builtins__"]
    modules = {name: importlib.import_module(name) for name in (*OPENED, *OPENED_LAST, *NAMED_ONLY)}
    return {**names, **modules, "ListNode": ListNode, "TreeNode": TreeNode}


def build(value: Any, kind: str, scope: dict[str, Any]) -> Any:
    """`scope` may have node classes of the file's own."""
    if kind.endswith("plain") or not isinstance(value, list):
        return value
    if kind.startswith("["):
        return [build(item, kind[1:], scope) for item in value]
    make = scope.get("ListNode", ListNode) if kind == "list" else scope.get("TreeNode", TreeNode)
    nodes = [None if val is None else make(val) for val in value]
    later = iter(nodes[1:])
    for node in filter(None, nodes):
        if kind == "list":
            node.next = next(later, None)
        else:
            node.left, node.right = next(later, None), next(later, None)
    return nodes[0] if nodes else None


def flatten(value: Any, kind: str) -> Any:
    if kind.startswith("[") and not kind.endswith("plain") and isinstance(value, list):
        return [flatten(item, kind[1:]) for item in value]
    if kind not in ("list", "tree"):
        return value
    if value is not None and not hasattr(value, "val"):
        return {"no node": value}
    queue, values = [value], []
    for node in queue:
        values.append(None if node is None else node.val)
        if len(values) > MOST_NODES:
            return "(nodes in a cycle)"
        if node is not None:
            queue += (node.next,) if kind == "list" else (node.left, node.right)
    while values and values[-1] is None:
        values.pop()
    return values
