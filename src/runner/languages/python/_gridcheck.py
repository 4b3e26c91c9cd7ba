"""What every Python driver needs: the files and signals of docs/architecture.md, and tracebacks."""

from __future__ import annotations

import ast
import contextlib
import json
import os
import site
import sys
import types
from typing import Any, Iterable, Iterator

START, DONE, REQUEST, REPORT = 3, 4, 5, 6
MOST_FRAMES = 200
DECODER = json.JSONDecoder(object_hook=lambda it: int(it["integer"]) if "integer" in it else it)


def record(key: str, text: object = "") -> None:
    line = f"{key} {text}".replace("\n", " ").encode("utf-8", "replace") + b"\n"
    rest = memoryview(line)
    while rest:
        rest = rest[os.write(REPORT, rest) :]


def done(status: int = 0, peak_kb: int = 0, seconds: float = 0) -> None:
    os.write(DONE, b"%d %d %d\n" % (status, peak_kb, seconds * 1e6))


@contextlib.contextmanager
def any_number_of_digits() -> Iterator[None]:
    """Lifts Python's limit on printing and reading integers, for our own use only."""
    limit = getattr(sys, "get_int_max_str_digits", int)()
    set_limit = getattr(sys, "set_int_max_str_digits", id)
    set_limit(0)
    try:
        yield
    finally:
        set_limit(limit)


def flush(*streams: Any) -> None:
    """They may be closed, detached or anything else."""
    for stream in streams:
        with contextlib.suppress(Exception):
            stream.flush()


def read_request() -> Any:
    text = os.pread(REQUEST, os.fstat(REQUEST).st_size, 0).decode()
    with any_number_of_digits():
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
        command = f"{sys.executable} -m pip install {str(error.name).partition('.')[0]}"
        key, text = "error", f"{text} (install it with `{command}`, or set PYTHON)"
    frames, step = [], error.__traceback__
    while step:
        frames.append((step.tb_frame, step.tb_lineno))
        step = step.tb_next
    record_frames(reversed(frames), source)
    record(key, text)


def to_json(value: object) -> str:
    with any_number_of_digits():
        with contextlib.suppress(TypeError):
            text = json.dumps(value, separators=(",", ":"), ensure_ascii=False)
            # Only a text with something that JSON would blur is worth a second, slower walk.
            is_blurred = "NaN" in text or "Infinity" in text or '{"' in text or "{}" in text
            if not is_blurred and "0" * 19 not in text.translate(ALL_ZEROS):
                return text
        return json.dumps(exact(value), separators=(",", ":"), ensure_ascii=False)


ALL_ZEROS = str.maketrans("123456789", "0" * 9)


def exact(value: Any) -> object:
    """What JSON cannot hold becomes an object with a tag."""
    if isinstance(value, int):
        return value if -(2**63) <= value < 2**64 else {"integer": str(value)}
    if isinstance(value, (list, tuple)) or type(value).__name__ == "deque":
        return [exact(item) for item in value]
    if isinstance(value, float):
        return value if value - value == 0 else {"other": repr(value)}
    if isinstance(value, str) or value is None:
        return value
    if isinstance(value, dict):
        return {"map": exact(list(value.items()))}
    if isinstance(value, (set, frozenset)):
        return {"set": exact(list(value))}
    return exact(value.tolist()) if type(value).__module__ == "numpy" else {"other": repr(value)}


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
    standard = set(getattr(sys, "stdlib_module_names", ())) - {"importlib"}
    if sys.flags.no_site and {name.partition(".")[0] for name in imports_of(tree)} - standard:
        site.main()
    return tree
