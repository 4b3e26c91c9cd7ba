"""What every Python driver needs: the files and signals of docs/architecture.md, and tracebacks."""

from __future__ import annotations

import ast
import json
import os
import site
import sys
import types
from typing import Any, Iterable

START, DONE, REQUEST, REPORT = 3, 4, 5, 6
MOST_FRAMES = 200
DECODER = json.JSONDecoder(object_hook=lambda it: int(it["integer"]) if "integer" in it else it)


def record(key: str, text: object = "") -> None:
    line = f"{key} {text}".replace("\n", " ").encode("utf-8", "replace") + b"\n"
    while line:
        line = line[os.write(REPORT, line) :]


def done(status: int = 0, peak_kb: int = 0) -> None:
    os.write(DONE, b"%d %d\n" % (status, peak_kb))


def read_request() -> Any:
    text = os.pread(REQUEST, os.fstat(REQUEST).st_size, 0).decode()
    return DECODER.raw_decode(text)[0]


def record_frames(frames: Iterable[tuple[types.FrameType, int]], source: str) -> None:
    """Takes the innermost frame first."""
    theirs = [(frame.f_code, line) for frame, line in frames if frame.f_code.co_filename == source]
    for code, line in theirs[:MOST_FRAMES]:
        record("frame", f"{line} {code.co_name}")


def record_error(key: str, error: BaseException, source: str) -> None:
    text = f"{type(error).__name__}: {error}" if str(error) else type(error).__name__
    if isinstance(error, SyntaxError) and error.filename == source:
        text = f"{type(error).__name__}: {error.msg}"
        record("frame", f"{error.lineno or 0} <module>")
    elif isinstance(error, SystemExit):
        text = f"called exit({error.code!r})"
    elif isinstance(error, ModuleNotFoundError):
        key, text = "error", f"{text} (install it for {sys.executable}, or set PYTHON)"
    frames, step = [], error.__traceback__
    while step:
        frames.append((step.tb_frame, step.tb_lineno))
        step = step.tb_next
    record_frames(reversed(frames), source)
    record(key, text)


def to_json(value: object) -> str:
    text = json.dumps(value, separators=(",", ":"), default=plain)
    # Only a text with something that JSON would blur is worth a second, slower walk.
    is_blurred = "NaN" in text or "Infinity" in text or '{"' in text or "{}" in text
    if is_blurred or "0" * 19 in text.translate(ALL_ZEROS):
        text = json.dumps(exact(value), separators=(",", ":"))
    return text


ALL_ZEROS = str.maketrans("123456789", "0" * 9)


def plain(value: Any) -> object:
    if type(value).__module__ == "numpy":
        return value.tolist()
    return list(value) if type(value).__name__ == "deque" else {"other": repr(value)}


def exact(value: object) -> object:
    if isinstance(value, (list, tuple)):
        return [exact(item) for item in value]
    if isinstance(value, int):
        return value if -(2**63) <= value < 2**64 else {"integer": str(value)}
    if isinstance(value, float):
        return value if value - value == 0 else {"other": repr(value)}
    if isinstance(value, str) or value is None:
        return value
    simple = plain(value)
    return simple if isinstance(simple, dict) else exact(simple)


def imports_of(tree: ast.AST) -> set[str]:
    names: set[str] = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            names.add(node.module or "")
        elif isinstance(node, ast.Name) and node.id == "__import__":
            names.add("importlib")
    return names


def open_source(source: str, folder: str) -> ast.Module:
    """Parses the user's file, and makes this process what that file expects."""
    version = ".".join(map(str, sys.version_info[:3]))
    record("version", f"{'PyPy' if sys.implementation.name == 'pypy' else 'Python'} {version}")
    sys.argv[:] = [source]
    sys.path.append(folder)
    for descriptor in (START, DONE, REQUEST, REPORT):
        os.set_inheritable(descriptor, False)
    with open(source, encoding="utf-8") as file:
        tree = ast.parse(file.read(), source)
    # We start with -S, because packages that hook into start-up can slow down every fork.
    site.setquit()
    getattr(sys, "set_int_max_str_digits", id)(0)
    standard = set(getattr(sys, "stdlib_module_names", ())) - {"importlib"}
    if {name.partition(".")[0] for name in imports_of(tree)} - standard:
        site.main()
    return tree
