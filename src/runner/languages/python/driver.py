"""Runs a Python file: driver.py SOURCE FOLDER ISOLATION CALL.

CALL is JSON that describes the callee, or `{}` for a program. The file is loaded or compiled once,
and each case runs in a fork. If ISOLATION is `reload`, a simple file is only run anew for each
case, which is ten times quicker.
"""

from __future__ import annotations

import ast
import builtins
import contextlib
import gc
import importlib
import inspect
import json
import os
import signal
import sys
import time
import traceback
import types
from copy import deepcopy
from typing import Any, Callable

import _gridcheck as channel
import _gridcheck_methods as methods

SOURCE, FOLDER, ISOLATION = sys.argv[1:4]
CALL: dict[str, Any] = json.loads(sys.argv[4])
# Modules in which a reference leaves no state behind.
STATELESS = {
    *("__future__", "array", "bisect", "collections", "copy", "fractions", "functools", "heapq"),
    *("itertools", "math", "operator", "re", "statistics", "string", "sys", "typing"),
}
# A file that loads more slowly than this is better loaded once, and forked.
QUICK_LOAD = 0.001
# A program that imports one of these has work left when its last line is done.
LINGERING = {"atexit", "threading", "concurrent.futures"}
Runner = Callable[[bytes], None]


class TestCall(BaseException):
    """Ends the top-level statement that calls the function while its file is being loaded."""


def disarmed(function: types.FunctionType) -> types.CodeType:
    """Code that raises TestCall, with as many closure cells as the function's own."""
    cells = ", ".join(f"cell{index}" for index in range(len(function.__code__.co_freevars)))
    scope: dict[str, Any] = {}
    exec(f"def make({cells}): return lambda *_, **__: (__test_call__(), {cells})", scope)
    code: types.CodeType = scope["make"](*function.__code__.co_freevars).__code__
    return code


def end_test_call() -> None:
    raise TestCall


def pass_test_calls_through(tree: ast.Module) -> None:
    """A loop around a bare `except` would otherwise go on testing for ever."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Try) and node.handlers:
            name = ast.Name("__TestCall__", ast.Load())
            node.handlers.insert(0, ast.ExceptHandler(name, None, [ast.Raise()]))
    ast.fix_missing_locations(tree)


def provided(tree: ast.Module) -> dict[str, Any]:
    return methods.provided(tree) if CALL.get("class") else {}


def entry(scope: dict[str, Any]) -> Any:
    is_method = CALL["class"] and not CALL["is_class"]
    return getattr(scope[CALL["class"]](), CALL["name"]) if is_method else scope.get(CALL["name"])


def call_function(scope: dict[str, Any], cue: bytes) -> str:
    declared = CALL["functions"][CALL["name"]]
    given = methods.build_all(channel.read_request(), declared["parameters"], scope)
    result = entry(scope)(*given)
    if cue == b"a":
        kinds = [*declared["parameters"], declared["result"]]
        return channel.to_json(list(map(methods.flatten, [*given, result], kinds)))
    # Another file may be the one that says whether there is a result.
    return channel.to_json(methods.flatten(result, declared["result"].replace("void", "any")))


def call_class(scope: dict[str, Any]) -> str:
    instance, results = None, list[Any]()
    for name, values in zip(*channel.read_request()):
        declared = CALL["functions"][name]
        given = methods.build_all(values, declared["parameters"], scope)
        if not results:
            instance = entry(scope)(*given)
        result = (
            methods.flatten(getattr(instance, name)(*given), declared["result"])
            if results
            else None
        )
        # A later call may change a list that an earlier one returned.
        results.append(
            result if result is None or isinstance(result, (int, str)) else deepcopy(result)
        )
    return channel.to_json(results)


def call(scope: dict[str, Any], cue: bytes) -> None:
    own_pid = os.getpid()
    answer = call_class(scope) if CALL["is_class"] else call_function(scope, cue)
    # A solution that forks comes back here twice.
    if os.getpid() == own_pid:
        channel.record("answer", answer)


def load(tree: ast.Module, name: str) -> tuple[dict[str, Any], dict[str, str]]:
    """Runs every top-level statement in order. One that calls the function ends there, and after
    such a statement, one that fails is passed over.

    Returns the globals, and for each name that an unfinished statement mentions, why.
    """
    module = sys.modules["__solution__"] = types.ModuleType("__solution__")
    scope = vars(module)
    scope.update(provided(tree), __file__=SOURCE, __TestCall__=TestCall)
    vars(sys.modules["builtins"])["__test_call__"] = end_test_call
    pass_test_calls_through(tree)
    unfinished: dict[str, str] = {}
    futures, is_testing = 0, False
    for statement in tree.body:
        code = compile(ast.Module([statement], []), SOURCE, "exec", futures, dont_inherit=True)
        futures = code.co_flags & sys.modules["__future__"].annotations.compiler_flag
        found = getattr(scope.get(CALL["class"]), name, scope.get(name))
        function = inspect.unwrap(found) if callable(found) else None
        guarded: Any = function if isinstance(function, types.FunctionType) else lambda: None
        own_code, guarded.__code__ = guarded.__code__, disarmed(guarded)
        try:
            exec(code, scope)
        except BaseException as error:
            is_input = isinstance(error, EOFError) and function is not None
            is_testing = is_testing or is_input or isinstance(error, TestCall)
            if not is_testing or isinstance(error, (ImportError, MemoryError)):
                raise
            cause = f"calls `{name}`" if isinstance(error, TestCall) else f"raises {error!r}"
            for node in ast.walk(statement):
                if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                    unfinished[node.id] = f"line {statement.lineno}, which {cause}"
        finally:
            guarded.__code__ = own_code
    return scope, unfinished


def function_runner(tree: ast.Module) -> Runner:
    scope, unfinished = load(tree, CALL["name"])
    try:
        inspect.signature(entry(scope)).bind(*CALL["functions"][CALL["name"]]["parameters"])
    except TypeError:
        channel.record("unfit")
        raise

    def run(cue: bytes) -> None:
        try:
            call(scope, cue)
        except NameError as error:
            missing = str(error).split("'")[1:2]
            if missing and missing[0] in unfinished:
                channel.record("error", f"it needs `{missing[0]}` from {unfinished[missing[0]]}")
            raise

    return run


def take_words(cue: bytes) -> None:
    sys.argv[1:] = sys.stdin.read().split("\n") if cue == b"w" else []


def program_runner(tree: ast.Module) -> Runner:
    code = compile(tree, SOURCE, "exec", dont_inherit=True)
    # Importing in each fork would take longer than most cases do.
    for name in channel.imports_of(tree) - {"this", "antigravity"}:
        if not os.path.exists(os.path.join(FOLDER, name.partition(".")[0] + ".py")):
            with contextlib.suppress(Exception):
                importlib.import_module(name)

    def run(cue: bytes) -> None:
        module = sys.modules["__main__"] = types.ModuleType("__main__")
        vars(module).update(__file__=SOURCE, __builtins__=builtins)
        take_words(cue)
        exec(code, vars(module))

    return run


def reloading_runner(tree: ast.Module) -> Runner | None:
    """None if running the file again might not give it fresh state, or would be slow."""
    stores = (it for it in ast.walk(tree) if isinstance(it, ast.Attribute))
    patched = {getattr(it.value, "id", "") for it in stores if isinstance(it.ctx, ast.Store)}
    top_level = (it for it in tree.body if not isinstance(it, (ast.FunctionDef, ast.ClassDef)))
    may_test = CALL and any(CALL["name"] in ast.dump(statement) for statement in top_level)
    imports = channel.imports_of(tree)
    if imports - STATELESS or patched & {*STATELESS, "__builtins__"} or may_test:
        return None
    code, output = compile(tree, SOURCE, "exec", dont_inherit=True), os.dup(1)
    names = {**provided(tree), "__name__": "__solution__" if CALL else "__main__"}
    limit = sys.getrecursionlimit()

    def run(cue: bytes) -> None:
        scope = dict(names)
        sys.setrecursionlimit(limit)
        if CALL:
            exec(code, scope)
            return call(scope, cue)
        sys.stdin = open(0, encoding="utf-8", closefd=False)  # noqa: SIM115
        take_words(cue)
        try:
            exec(code, scope)
        finally:
            scope.clear()
            flush_output()
            # `open(0)` and `open(1)` close the real streams when they go.
            os.dup2(channel.REQUEST, 0)
            os.dup2(output, 1)

    for _ in range(2 if CALL else 0):
        start = time.process_time()
        exec(code, dict(names))
    return run if not CALL or time.process_time() - start < QUICK_LOAD else None


def attempt(run: Runner, cue: bytes) -> int:
    """Runs one case, and returns the status that a process would exit with."""
    try:
        run(cue)
    except MemoryError:
        channel.record("memory")
    except BaseException as error:
        if CALL or not isinstance(error, SystemExit):
            record_failure("crash", error)
        elif error.code is None or isinstance(error.code, int):
            return (error.code or 0) & 255
        else:
            print(error.code, file=sys.stderr)
        return 1
    finally:
        flush_output()
    return 0


def serve_without_forks(run: Runner) -> None:
    channel.done()
    while cue := os.read(channel.START, 1):
        start = time.process_time()
        # As `wait` gives it, the status is the second byte.
        channel.done(attempt(run, cue) << 8, 0, time.process_time() - start)


def flush_output() -> None:
    channel.flush(sys.stdout, sys.__stdout__, sys.stderr)


def record_failure(key: str, error: BaseException) -> None:
    if isinstance(error, EOFError) and CALL:
        error.args = (f"{error} (standard input is empty: the judge passes the case as arguments)",)
    channel.record_error(key, error, SOURCE)


def on_timeout(_: int, frame: types.FrameType | None) -> None:
    # The work may be on another thread, which the main one only waits for.
    for innermost in [*sys._current_frames().values(), frame]:
        if innermost and innermost.f_code.co_filename == SOURCE or innermost is frame:
            channel.record_frames(traceback.walk_stack(innermost) if innermost else [], SOURCE)
            break
    flush_output()
    os._exit(0)


def serve(run: Runner, lingers: bool) -> None:
    units_per_kb = 1 << 10 if sys.platform == "darwin" else 1
    # Collecting old objects would make each fork copy their pages. PyPy cannot be told.
    getattr(gc, "freeze", gc.collect)()
    flush_output()
    channel.done()
    while cue := os.read(channel.START, 1):
        child = os.fork()
        if child == 0:
            status = attempt(run, cue)
            # The interpreter's own way out is right for any program, but takes milliseconds.
            if lingers:
                sys.exit(status)
            os._exit(status)
        _, status, usage = os.wait4(child, 0)
        channel.done(status, usage.ru_maxrss // units_per_kb, usage.ru_utime + usage.ru_stime)


def main() -> None:
    signal.signal(signal.SIGTERM, on_timeout)
    try:
        tree = channel.open_source(SOURCE, FOLDER)
        reloading = reloading_runner(tree) if ISOLATION == "reload" else None
        run = function_runner(tree) if CALL else program_runner(tree)
    except BaseException as error:
        record_failure("error", error)
        return channel.done()
    if reloading:
        serve_without_forks(reloading)
    else:
        serve(run, not CALL and bool(channel.imports_of(tree) & LINGERING))


if __name__ == "__main__":
    main()
