"""Runs a Python file: driver.py SOURCE FOLDER PURPOSE [ARGUMENTS [NAME]].

With a number of arguments it calls the function NAME, and without one it runs a program. The file
is loaded or compiled once, and each case runs in a fork. A plain reference or checker is only
loaded anew for each case, which is ten times quicker.
"""

from __future__ import annotations

import ast
import atexit
import contextlib
import gc
import importlib
import inspect
import os
import signal
import sys
import time
import traceback
import types
from typing import Any, Callable

import _gridcheck as channel

SOURCE, FOLDER, PURPOSE, *CALL = sys.argv[1:]
# Modules in which a reference leaves no state behind.
STATELESS = {
    *("__future__", "array", "bisect", "collections", "copy", "fractions", "functools", "heapq"),
    *("itertools", "math", "operator", "re", "statistics", "string", "sys", "typing"),
}
# A file that loads more slowly than this is better loaded once, and forked.
QUICK_LOAD = 0.001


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


def load(tree: ast.Module, name: str) -> tuple[dict[str, Any], dict[str, str]]:
    """Runs every top-level statement in order. One that calls the function ends there, and after
    such a statement, one that fails is passed over.

    Returns the globals, and for each name that an unfinished statement mentions, why.
    """
    module = sys.modules["__solution__"] = types.ModuleType("__solution__")
    scope = vars(module)
    scope.update(__file__=SOURCE, __TestCall__=TestCall)
    vars(sys.modules["builtins"])["__test_call__"] = end_test_call
    pass_test_calls_through(tree)
    unfinished: dict[str, str] = {}
    futures, is_testing = 0, False
    for statement in tree.body:
        code = compile(ast.Module([statement], []), SOURCE, "exec", futures, dont_inherit=True)
        futures = code.co_flags & sys.modules["__future__"].annotations.compiler_flag
        function = inspect.unwrap(scope[name]) if callable(scope.get(name)) else None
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


def function_runner(tree: ast.Module, count: int, name: str) -> Callable[[], None]:
    scope, unfinished = load(tree, name)
    function: Any = scope.get(name)
    try:
        inspect.signature(function).bind(*range(count))
    except TypeError:
        channel.record("unfit")
        raise

    def run() -> None:
        own_pid = os.getpid()
        try:
            answer = function(*channel.read_request())
        except NameError as error:
            missing = str(error).split("'")[1:2]
            if missing and missing[0] in unfinished:
                channel.record("error", f"it needs `{missing[0]}` from {unfinished[missing[0]]}")
            raise
        # A solution that forks comes back here twice.
        if os.getpid() == own_pid:
            channel.record("answer", channel.to_json(answer))

    return run


def program_runner(tree: ast.Module) -> Callable[[], None]:
    code = compile(tree, SOURCE, "exec", dont_inherit=True)
    # Importing in each fork would take longer than most cases do.
    for name in channel.imports_of(tree) - {"this", "antigravity"}:
        if not os.path.exists(os.path.join(FOLDER, name.partition(".")[0] + ".py")):
            with contextlib.suppress(Exception):
                importlib.import_module(name)
    threading = sys.modules.get("threading")
    if threading:
        vars(threading)["excepthook"] = lambda thread: end_with(thread.exc_value)

    def run() -> None:
        module = sys.modules["__main__"] = types.ModuleType("__main__")
        module.__file__ = SOURCE
        try:
            exec(code, vars(module))
        except SystemExit as error:
            if error.code not in (None, 0):
                raise
        # What the interpreter does at its own end: threads, exit handlers, files left open.
        if threading:
            threading._shutdown()
        atexit._run_exitfuncs()
        flush_output()
        vars(module).clear()

    return run


def reloading_runner(tree: ast.Module) -> Callable[[], None] | None:
    """None if running the file again might not give it fresh state, or would be slow."""
    imports = channel.imports_of(tree)
    stores = (it for it in ast.walk(tree) if isinstance(it, ast.Attribute))
    patched = {getattr(it.value, "id", "") for it in stores if isinstance(it.ctx, ast.Store)}
    top_level = (it for it in tree.body if not isinstance(it, (ast.FunctionDef, ast.ClassDef)))
    may_test = CALL and any(CALL[1] in ast.dump(statement) for statement in top_level)
    if PURPOSE != "Trusted" or imports - STATELESS or patched - {"self"} or may_test:
        return None
    code, output = compile(tree, SOURCE, "exec", dont_inherit=True), os.dup(1)
    limit = sys.getrecursionlimit()

    def run() -> None:
        scope: dict[str, Any] = {"__name__": "__solution__" if CALL else "__main__"}
        sys.setrecursionlimit(limit)
        if CALL:
            exec(code, scope)
            return channel.record(
                "answer", channel.to_json(scope[CALL[1]](*channel.read_request()))
            )
        sys.stdin = open(0, encoding="utf-8", closefd=False)  # noqa: SIM115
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
        exec(code, {"__name__": "__solution__"})
    return run if not CALL or time.process_time() - start < QUICK_LOAD else None


def serve_without_forks(run: Callable[[], None]) -> None:
    channel.done()
    while os.read(channel.START, 1):
        try:
            run()
        except BaseException as error:
            end_with(error)
        flush_output()
        channel.done()


def flush_output() -> None:
    for stream in (sys.stdout, sys.__stdout__, sys.stderr):
        with contextlib.suppress(Exception):
            if stream is not None:
                stream.flush()


def end_with(error: BaseException | None) -> None:
    if isinstance(error, MemoryError):
        channel.record("memory")
    elif error and not (isinstance(error, SystemExit) and not error.code and not CALL):
        record_failure("crash", error)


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


def serve(run: Callable[[], None]) -> None:
    units_per_kb = 1 << 10 if sys.platform == "darwin" else 1
    # Collecting old objects would make each fork copy their pages. PyPy cannot be told.
    getattr(gc, "freeze", gc.collect)()
    flush_output()
    channel.done()
    while os.read(channel.START, 1):
        child = os.fork()
        if child == 0:
            try:
                run()
            except BaseException as error:
                end_with(error)
            finally:
                flush_output()
                os._exit(0)
        _, status, usage = os.wait4(child, 0)
        channel.done(status, usage.ru_maxrss // units_per_kb)


def main() -> None:
    signal.signal(signal.SIGTERM, on_timeout)
    try:
        tree = channel.open_source(SOURCE, FOLDER)
        reloading = reloading_runner(tree)
        run = function_runner(tree, int(CALL[0]), CALL[1]) if CALL else program_runner(tree)
    except BaseException as error:
        record_failure("error", error)
        return channel.done()
    if reloading:
        serve_without_forks(reloading)
    else:
        serve(run)


if __name__ == "__main__":
    main()
