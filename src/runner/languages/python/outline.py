"""Lists a file's functions, without running it: outline.py SOURCE OUTLINE."""

from __future__ import annotations

import ast
import numbers
import re
import sys
import typing
from typing import Iterator, Union

Definition = Union[ast.FunctionDef, ast.Lambda]
SINGLE = {
    "int": "number",
    "float": "f64",
    "bool": "boolean",
    "str": "text",
    "None": "void",
    "void": "void",
    "ListNode": "list",
    "TreeNode": "tree",
}
LISTS = {"List", "list", "Sequence"}
# Whatever else is capitalized and no alias is a class, which no case can hold.
HARMLESS = {*typing.__all__, *numbers.__all__, "Decimal", "Fraction"} - {"Callable"}


def spelled(node: ast.expr | None, aliases: dict[str, ast.expr]) -> str:
    """A type as docs/architecture.md spells it."""
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        try:
            return spelled(ast.parse(node.value.strip(), mode="eval").body, aliases)
        except SyntaxError:
            return "any"
    if isinstance(node, ast.BinOp):
        sides = {spelled(node.left, aliases), spelled(node.right, aliases)} - {"void"}
        return sides.pop() if len(sides) == 1 else "any"
    if isinstance(node, ast.List) and len(node.elts) == 1:
        return "[" + spelled(node.elts[0], aliases)
    if isinstance(node, ast.Subscript):
        outer, inner = ast.unparse(node.value).split(".")[-1], spelled(node.slice, aliases)
        return {"Optional": inner, "Callable": outer}.get(
            outer, "[" + inner if outer in LISTS else "any"
        )
    name = ast.unparse(node).split(".")[-1] if node else "any"
    if name in aliases:
        return spelled(aliases[name], {})
    is_class = name.isidentifier() and name[0].isupper() and name not in HARMLESS
    return SINGLE.get(name, name if is_class else "any")


def documented(function: Definition, field: str) -> ast.expr | None:
    """A type in a docstring, as `:type root: TreeNode` or `:rtype: int`."""
    text = ast.get_docstring(function) if isinstance(function, ast.FunctionDef) else None
    found = re.search(rf":{field}:[ \t]*(\S+)", text or "")
    return ast.Constant(found[1]) if found else None


def returns_a_value(node: ast.AST) -> bool:
    if isinstance(node, ast.Return):
        return node.value is not None and ast.unparse(node.value) != "None"
    own = (it for it in ast.iter_child_nodes(node) if not isinstance(it, ast.FunctionDef))
    return isinstance(node, (ast.Yield, ast.YieldFrom)) or any(map(returns_a_value, own))


def names_used(function: Definition) -> set[str]:
    """A variable of its own may have another function's name."""
    names = [it for it in ast.walk(function) if isinstance(it, ast.Name)]
    own = {it.id for it in names if isinstance(it.ctx, ast.Store)}
    own |= {it.arg for it in ast.walk(function) if isinstance(it, ast.arg)}
    attributes = {it.attr for it in ast.walk(function) if isinstance(it, ast.Attribute)}
    return attributes | ({it.id for it in names} - own)


def describe(
    owner: str, name: str, function: Definition, aliases: dict[str, ast.expr]
) -> list[str]:
    """The fields of a `function` record after its number."""
    taken = [*function.args.posonlyargs, *function.args.args]
    is_static = "staticmethod" in map(ast.unparse, getattr(function, "decorator_list", ()))
    taken = taken[1:] if owner and not is_static else taken
    parameters = [
        f"{it.arg}{'=' * (len(taken) - place <= len(function.args.defaults))} "
        + spelled(it.annotation or documented(function, f"type {it.arg}"), aliases)
        for place, it in enumerate(taken)
    ]
    declared = getattr(function, "returns", None) or documented(function, "rtype")
    is_void = (
        not declared and isinstance(function, ast.FunctionDef) and not returns_a_value(function)
    )
    is_public = owner and (name == "__init__" or not name.startswith("_"))
    return [
        owner,
        owner if name == "__init__" else name,
        "public" if is_public else "private",
        "void" if is_void else spelled(declared, aliases),
        " ".join(names_used(function)),
        *parameters,
        *["..."] * bool(function.args.vararg),
    ]


def functions(body: list[ast.stmt], owner: str = "") -> Iterator[tuple[str, str, Definition]]:
    for it in body:
        if isinstance(it, ast.FunctionDef):
            yield owner, it.name, it
        elif isinstance(it, ast.Assign) and isinstance(it.value, ast.Lambda):
            yield owner, ast.unparse(it.targets[0]), it.value
        elif isinstance(it, ast.ClassDef) and not owner:
            yield from members(it, body[: body.index(it)])


def members(owner: ast.ClassDef, earlier: list[ast.stmt]) -> list[tuple[str, str, Definition]]:
    """With those that it inherits from the file's own classes."""
    bases = set(map(ast.unparse, owner.bases))
    inherited = []
    for place, parent in enumerate(earlier):
        if isinstance(parent, ast.ClassDef) and parent.name in bases:
            inherited += members(parent, earlier[:place])
    by_name = {name: it for _, name, it in [*inherited, *functions(owner.body, owner.name)]}
    return [(owner.name, name, function) for name, function in by_name.items()]


def main() -> None:
    source, outline = sys.argv[1:]
    # A long sum is a deep tree.
    sys.setrecursionlimit(100_000)
    try:
        with open(source, encoding="utf-8") as file:
            tree = ast.parse(file.read(), source)
    except SyntaxError as error:
        sys.exit(f"{source}:{error.lineno}: {type(error).__name__}: {error.msg}")
    aliases = {
        ast.unparse(it.targets[0]): it.value for it in tree.body if isinstance(it, ast.Assign)
    }
    with open(outline, "w", encoding="utf-8") as file:
        for number, function in enumerate(functions(tree.body)):
            print(f"function {number}", *describe(*function, aliases), sep="\t", file=file)


if __name__ == "__main__":
    main()
