"""What LeetCode gives a class: its imports, and linked lists and trees.

A kind is a type, as docs/architecture.md spells it.
"""

from __future__ import annotations

import ast
import builtins
import importlib
import site
import sys
from typing import Any

# Their names are all imported, in this order, and then the modules themselves.
OPENED = (
    *("string", "re", "datetime", "collections", "heapq", "bisect", "copy", "math", "random"),
    *("statistics", "itertools", "functools", "operator", "io", "sys", "json", "typing"),
)
# These need a package, which is imported only for a file that lacks one of them.
SORTED = {"SortedList", "SortedKeyList", "SortedDict", "SortedSet", "sortedcontainers"}
NODE_KINDS = ("list", "tree")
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


def provided(tree: ast.Module) -> dict[str, Any]:
    sys.setrecursionlimit(RECURSION_LIMIT)
    used = {it.id for it in ast.walk(tree) if isinstance(it, ast.Name)}
    defined = {getattr(it, "name", None) for it in ast.walk(tree)}
    opened = list(OPENED)
    if SORTED & used - defined:
        site.main()
        opened.append("sortedcontainers")
    names: dict[str, Any] = {}
    for module in opened:
        exec(f"from {module} import *", names)
    names = {name: value for name, value in names.items() if name not in vars(builtins)}
    del names["__builtins__"]
    modules = {name: importlib.import_module(name) for name in opened}
    return {**names, **modules, "ListNode": ListNode, "TreeNode": TreeNode}


def build_all(values: list[Any], kinds: list[str], scope: dict[str, Any]) -> list[Any]:
    """A node that is given by its value lies in the first list or tree."""
    given = [build(value, kind, scope) for value, kind in zip(values, kinds)]
    places = [place for place, kind in enumerate(kinds[: len(given)]) if kind in NODE_KINDS]
    for place in places[1:]:
        if isinstance(given[place], int):
            nodes = level_order(given[places[0]], kinds[places[0]])
            given[place] = next(it for it in nodes if it and it.val == given[place])
    return given


def build(value: Any, kind: str, scope: dict[str, Any]) -> Any:
    """`scope` may have node classes of the file's own."""
    if not kind.endswith(NODE_KINDS) or not isinstance(value, list):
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


def level_order(root: Any, kind: str) -> list[Any]:
    queue = [root]
    for node in queue:
        if node is not None and len(queue) <= MOST_NODES:
            queue += (node.next,) if kind == "list" else (node.left, node.right)
    return queue


def flatten(value: Any, kind: str) -> Any:
    if kind.startswith("[") and kind.endswith(NODE_KINDS) and isinstance(value, list):
        return [flatten(item, kind[1:]) for item in value]
    if kind not in NODE_KINDS:
        return None if kind == "void" else value
    if value is not None and not hasattr(value, "val"):
        return {"no node": value}
    values = [None if node is None else node.val for node in level_order(value, kind)]
    if len(values) > MOST_NODES:
        return "(nodes in a cycle)"
    while values and values[-1] is None:
        values.pop()
    return values
