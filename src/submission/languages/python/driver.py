"""Answers cases with a Python solution: driver.py SOURCE FOLDER GRIDS MEMORY_MB.

The file is loaded once. Each case runs in a fork, so it starts from the state after loading.
"""

from __future__ import annotations

import ast
import contextlib
import gc
import inspect
import json
import mmap
import os
import signal
import site
import sys
import traceback
import types
import warnings
from typing import Any, Callable, NoReturn

REQUESTS, REPLIES = 3, 4
LONGEST_REPLY = 2000
INTERPRETER_MB = 16
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def names(node: ast.AST, context: type[ast.expr_context]) -> set[str]:
    found = (name for name in ast.walk(node) if isinstance(name, ast.Name))
    return {name.id for name in found if isinstance(name.ctx, context)}


def without_test_calls(module: ast.Module) -> ast.Module:
    """Drops the top-level statements that try the solution out, and those that use their results.

    Run here, they would be slow, fail on their own, or leave state behind for every case.
    """
    callers = {"solution"}
    definitions = [node for node in module.body if isinstance(node, DEFINITIONS)]
    for _ in definitions:
        callers |= {node.name for node in definitions if names(node, ast.Load) & callers}

    kept: list[ast.stmt] = []
    results: set[str] = set()
    for statement in module.body:
        calls = (node.func for node in ast.walk(statement) if isinstance(node, ast.Call))
        is_test = any(isinstance(callee, ast.Name) and callee.id in callers for callee in calls)
        assigned = names(statement, ast.Store)
        if isinstance(statement, DEFINITIONS) or "solution" in assigned:
            kept.append(statement)
        elif is_test or (names(statement, ast.Load) - assigned) & results:
            results |= assigned - {name for node in kept for name in names(node, ast.Store)}
        else:
            kept.append(statement)
            results -= assigned
    module.body = kept
    return module


def describe(error: BaseException, source: str) -> str:
    """The line in the user's file, or 0, and what was raised."""
    if isinstance(error, SyntaxError) and error.filename == source:
        return f"{error.lineno or 0} {type(error).__name__}: {error.msg}"
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == source]
    text = f"{type(error).__name__}: {error}" if str(error) else type(error).__name__
    if isinstance(error, SystemExit):
        text = f"called exit({error.code!r}) instead of returning"
    elif isinstance(error, EOFError):
        text += " (input() reads standard input, but the judge passes the case as arguments)"
    elif isinstance(error, ModuleNotFoundError):
        text += f" (install it for {sys.executable}, or set PYTHON)"
    return f"{lines[-1] if lines else 0} {text}"


def load_site_if_needed(module: ast.Module) -> None:
    """We start with -S, because packages that hook into start-up can slow down every fork."""
    site.setquit()
    imported: set[str] = set()
    for node in ast.walk(module):
        if isinstance(node, ast.Import):
            imported.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            imported.add(node.module or "")
    # With importlib or __import__, the source does not show what it imports.
    standard = set(getattr(sys, "stdlib_module_names", ())) - {"importlib"}
    packages = {name.partition(".")[0] for name in imported}
    if packages - standard or "__import__" in names(module, ast.Load):
        site.main()


def load(source: str, grids: int) -> Callable[..., object]:
    with open(source, encoding="utf-8") as file:
        tree = without_test_calls(ast.parse(file.read(), source))
    load_site_if_needed(tree)
    module = types.ModuleType("__solution__")
    module.__file__ = source
    sys.modules[module.__name__] = module
    exec(compile(tree, source, "exec", dont_inherit=True), module.__dict__)
    solution: Callable[..., object] | None = getattr(module, "solution", None)
    if solution is None or not callable(solution):
        raise NameError("there is no function named `solution` at the top level")
    try:
        inspect.signature(solution).bind(*range(grids))
    except TypeError:
        raise TypeError(f"`solution` must take {grids} argument(s) for this puzzle") from None
    return solution


def format_answer(value: Any) -> str:
    if type(value).__module__ == "numpy" and getattr(value, "ndim", 1) == 0:
        value = value.item()
    if isinstance(value, bool):
        return str(value)
    if isinstance(value, int) or (isinstance(value, float) and value.is_integer()):
        return str(int(value))
    return repr(value)


def encode(reply: str) -> bytes:
    return reply.replace("\n", " ").encode("utf-8", "replace")[:LONGEST_REPLY] + b"\n"


def flush_output() -> None:
    for stream in (sys.stdout, sys.__stdout__, sys.stderr):
        with contextlib.suppress(Exception):
            if stream is not None:
                stream.flush()


def flush_and_exit(*_: object) -> NoReturn:
    flush_output()
    os._exit(0)


def run_case(
    solution: Callable[..., object], request: bytes, source: str, mailbox: mmap.mmap
) -> NoReturn:
    """Runs in the fork."""
    own_pid = os.getpid()
    try:
        os.close(REPLIES)
        try:
            reply = "answer " + format_answer(solution(*json.loads(request).values()))
        except MemoryError:
            reply = "memory"
        except BaseException as error:
            reply = "crash " + describe(error, source)
        # A solution that forks comes back here twice.
        if os.getpid() == own_pid:
            mailbox.write(encode(reply))
    finally:
        flush_and_exit()


def serve(solution: Callable[..., object], source: str, memory_mb: int) -> None:
    mailbox = mmap.mmap(-1, LONGEST_REPLY + 1)
    units_per_mb = 1 << 20 if sys.platform == "darwin" else 1 << 10
    # Collecting old objects would make each fork copy their pages.
    gc.freeze()
    for request in os.fdopen(REQUESTS, "rb"):
        mailbox[0] = 0
        child = os.fork()
        if child == 0:
            run_case(solution, request, source, mailbox)
        _, status, usage = os.wait4(child, 0)
        if usage.ru_maxrss // units_per_mb > memory_mb + INTERPRETER_MB:
            reply = encode("memory")
        elif mailbox[0] == 0:
            reply = encode(f"status {status}")
        else:
            reply = mailbox[: mailbox.find(b"\n") + 1]
        os.write(REPLIES, reply)


def main() -> None:
    source, folder, grids, memory_mb = sys.argv[1:]
    sys.argv[:] = [source]
    sys.path.append(folder)
    warnings.simplefilter("ignore")
    for descriptor in (REQUESTS, REPLIES):
        os.set_inheritable(descriptor, False)
    signal.signal(signal.SIGTERM, flush_and_exit)
    try:
        solution = load(source, int(grids))
    except BaseException as error:
        os.write(REPLIES, encode("error " + describe(error, source)))
        return
    flush_output()
    os.write(REPLIES, encode("ready"))
    serve(solution, source, int(memory_mb))


if __name__ == "__main__":
    main()
