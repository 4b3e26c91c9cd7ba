"""Runs a user's generator with its draws steered: generator.py SOURCE FOLDER.

Every function of `random` comes down to `draw`, which takes its values from the request's script.
This is the counterpart of a Rust generator's `Draws`, and `src/draws` explains the scripts.
"""

from __future__ import annotations

import ast
import gc
import io
import operator
import os
import random
import sys
import time
from collections import Counter, defaultdict, deque
from typing import Any, Callable, Container, MutableSequence, Sequence

import _gridcheck as channel

SOURCE, FOLDER = sys.argv[1:3]
# A float has this many bits. A wider integer range than the second is scaled down to it.
FLOAT_BITS, WIDEST_BITS = 30, 100
# A file that takes longer than this to load, and draws nothing meanwhile, is loaded only once.
SLOW_LOAD = 0.005
NARROW = 16
SMALL_POPULATION, REDRAWS = 100, 8
Values = Callable[[int, int], int]

real_random = random.Random()
unit, bits, reseed = (
    real_random.random,
    real_random.getrandbits,
    super(random.Random, real_random).seed,
)
FOREIGN = {__file__, random.__file__}


class Overran(BaseException):
    """Abandons a generator that asks for more draws than its script allows."""


def between(low: int, high: int) -> int:
    span = high - low + 1
    return low + (int(unit() * span) if span < 1 << 32 else bits(span.bit_length() + 16) % span)


class Case:
    """The state of one generation."""

    def __init__(self, script: dict[str, Any]) -> None:
        self.script = script
        self.left: int = script["most_draws"]
        self.restless_below = self.left // 2
        self.tape: list[int] | None = [] if script["records"] else None
        self.sites: dict[int, Values] = {}
        self.drawn: Counter[int] = Counter()
        self.latest, self.largest_count = 0, 1
        self.in_order = iter(script.get("values", ()))
        self.queues: dict[int, deque[int]] = defaultdict(deque)
        for site, value in zip(script.get("sites", ()), script.get("values", ())):
            self.queues[site].append(int(value))
        reseed(script.get("seed", 0))

    def values_for(self, site: int, is_word: bool) -> Values:
        script, ordinal = self.script, len(self.sites)
        if "sites" in script:
            queue = self.queues[site]
            return lambda low, high: max(low, min(high, queue.popleft() if queue else 0))
        if "values" in script:
            return lambda low, high: max(low, min(high, int(next(self.in_order, 0))))
        if site in script["counts"]:
            return self.count(script["reaches"][ordinal % len(script["reaches"])])
        if "shape" in script:
            return self.shaped(site, script["shapes"].get(str(site), script["shape"]))
        return self.styled(script["styles"][ordinal % len(script["styles"])], is_word)

    def count(self, reach: int) -> Values:
        def value(low: int, high: int) -> int:
            least = max(low, min(high, 0))
            most = min(high, least + min(reach, max(0, self.left - self.restless_below)))
            chosen = most if self.script["is_full"] else between(least, most)
            self.largest_count = max(self.largest_count, chosen)
            return chosen

        return value

    def styled(self, style: dict[str, Any], is_word: bool) -> Values:
        salts, last = [unit() for _ in range(6)], None

        def value(low: int, high: int) -> int:
            nonlocal last
            kind, first, second = style["picks"][int(4 * unit())]
            simplest = least = most = max(low, min(high, 0))
            # A narrow range ties often enough by itself, and its other styles leave few orders.
            is_even = kind == "any" or high - low < NARROW and salts[5] < 0.5
            if is_even or self.left < self.restless_below:
                least, most = low, high
            elif kind == "near" and is_word:
                most = high >> int(20 * salts[4])
            elif kind in ("near", "magnitude"):
                width = (
                    first if kind == "near" else 2 << int(salts[first] * (high - low).bit_length())
                )
                least, most = simplest - width, simplest + width
            elif kind in ("low", "high"):
                least, most = (low, low + first) if kind == "low" else (high - first, high)
            elif kind == "fixed":
                least = most = low + int(salts[first] * (high - low + 1))
            else:
                start = self.latest if style["echoes"] else last
                if start is None or not low <= start <= high:
                    start = simplest if salts[4] < 0.5 else between(low, high)
                least, most = start + first, start + second
            last = self.latest = between(max(low, min(high, least)), min(high, max(low, most)))
            return last

        return value

    def shaped(self, site: int, shape: str) -> Values:
        index = -1
        self.drawn[site] = 0

        def value(low: int, high: int) -> int:
            nonlocal index
            index += 1
            if not index & index - 1:
                self.drawn[site] = index + 1
            if shape == "random" or self.left < self.restless_below:
                return between(low, high)
            if shape in ("rising", "falling"):
                step = index % self.largest_count * (high - low + 1) // self.largest_count
                return low + step if shape == "rising" else high - step
            if shape == "level":
                return (low + high) // 2
            return high if shape == "high" or shape == "alternating" and index & 1 else low

        return value


case = Case({"most_draws": 0, "records": False})
known_sites: dict[tuple[int, int, int], int] = {}


def place(frame: Any) -> tuple[int, ...]:
    """The same in every process, and however far the interpreter has specialized the code."""
    if not hasattr(frame.f_code, "co_positions"):
        return frame.f_code.co_firstlineno, frame.f_lasti
    return tuple(part or 0 for part in list(frame.f_code.co_positions())[frame.f_lasti // 2])


def callers_site() -> int:
    """Where the user's code asks, and where that was called from, since many draw by a helper."""
    frame: Any = sys._getframe(2)
    while frame.f_code.co_filename in FOREIGN:
        frame = frame.f_back
    parent = frame.f_back
    is_apart = parent.f_code is not frame.f_code and parent.f_code.co_filename not in FOREIGN
    key = id(frame.f_code), frame.f_lasti, parent.f_lasti if is_apart else 0
    if key not in known_sites:
        places = place(frame), place(parent) if is_apart else ()
        known_sites[key] = hash(places) % (1 << 52)
    return known_sites[key]


def draw(site: int, low: int, high: int, is_word: bool = False, taken: Container[int] = ()) -> int:
    if (high - low) >> WIDEST_BITS or abs(low) >> WIDEST_BITS:
        most = min(high - low, (1 << WIDEST_BITS) - 1)
        step = draw(site, 0, most)
        return low + (step if step < 1 << 20 else step * (high - low) // most)
    case.left -= 1
    if case.left < 0:
        raise Overran
    values = case.sites.get(site) or case.sites.setdefault(site, case.values_for(site, is_word))
    value = values(low, high)
    if value in taken and high < SMALL_POPULATION and "styles" in case.script:
        # Moving to a neighbour would clump a new sample. Only the last try is recorded.
        tries = (values(low, high) for _ in range(REDRAWS))
        value = next((other for other in tries if other not in taken), value)
    if case.tape is not None:
        case.tape += site, low, high, value
    return value


def distinct(site: int, length: int, count: int) -> list[int]:
    """A draw that is taken moves to the nearest free place towards the middle. So no value hangs
    on the earlier ones unless it meets them, and no loop is needed."""
    upwards: dict[int, int] = {}
    downwards: dict[int, int] = {}

    def free(links: dict[int, int], index: int) -> int:
        while index in links:
            further = links[index] = links.get(links[index], links[index])
            index = further
        return index

    chosen = []
    for _ in range(count):
        index = draw(site, 0, length - 1, taken=upwards)
        if index in upwards:
            above, below = free(upwards, index), free(downwards, index)
            index = below if above >= length or 2 * index >= length and below >= 0 else above
        upwards[index], downwards[index] = index + 1, index - 1
        chosen.append(index)
    return chosen


class Steered:
    """These replace the methods of `random.Random`. The others are built on them."""

    def seed(self, *_: object, **__: object) -> None:
        self.gauss_next = None

    def random(self) -> float:
        return draw(callers_site(), 0, (1 << FLOAT_BITS) - 1, True) / float(1 << FLOAT_BITS)

    def getrandbits(self, count: int) -> int:
        return draw(callers_site(), 0, (1 << count) - 1)

    def _randbelow(self, bound: int) -> int:
        return draw(callers_site(), 0, bound - 1)

    def randint(self, a: int, b: int) -> int:
        if a.__class__ is not int or b.__class__ is not int or a > b:
            return self.randrange(a, b + 1)
        return draw(callers_site(), a, b)

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        # Python took whole floats such as 1e9 up to 3.11.
        ends = (start,) if stop is None else (start, stop, step)
        choices = range(*(int(end) if end == int(end) else operator.index(end) for end in ends))
        if not choices:
            raise ValueError(f"empty range for randrange{ends}")
        if choices.step == 1:
            return draw(callers_site(), choices.start, choices.stop - 1)
        return choices[draw(callers_site(), 0, (choices[-1] - choices[0]) // choices.step)]

    def choices(self, population: Sequence[Any], *weights: Any, k: int = 1, **named: Any) -> Any:
        if any(weight is not None for weight in (*weights, *named.values())) or not population:
            return ORIGINAL["choices"](self, population, *weights, k=k, **named)
        site, last = callers_site(), len(population) - 1
        return [population[draw(site, 0, last)] for _ in range(k)]

    def sample(self, population: Any, k: int, **named: Any) -> Any:
        if (
            named.get("counts")
            or not isinstance(population, Sequence)
            or not 0 <= k <= len(population)
        ):
            return ORIGINAL["sample"](self, population, k, **named)
        return [population[index] for index in distinct(callers_site(), len(population), k)]

    def shuffle(self, items: MutableSequence[Any]) -> None:
        shuffled = [items[index] for index in distinct(callers_site(), len(items), len(items))]
        for index, item in enumerate(shuffled):
            items[index] = item


ORIGINAL: dict[str, Any] = {"choices": random.Random.choices, "sample": random.Random.sample}


def steer_random() -> None:
    shared = vars(random)["_inst"]
    for name, method in vars(Steered).items():
        if callable(method):
            setattr(random.Random, name, method)
            setattr(random.SystemRandom, name, method)
            if hasattr(random, name):
                setattr(random, name, getattr(shared, name))


def has_generate(tree: ast.Module) -> bool:
    functions = (node for node in tree.body if isinstance(node, ast.FunctionDef))
    return any(
        function.name == "generate" and len(function.args.args) == len(function.args.defaults)
        for function in functions
    )


def generator(tree: ast.Module) -> Callable[[], object]:
    """Runs the file anew for each case, so that no state is carried over."""
    code, is_script = compile(tree, SOURCE, "exec", dont_inherit=True), not has_generate(tree)
    kept: dict[str, Any] = {}
    loads = 0

    def run() -> object:
        nonlocal loads
        scope = kept or {"__name__": "__main__" if is_script else "generator", "__file__": SOURCE}
        if not kept:
            start, left, loads = time.process_time(), case.left, loads + 1
            exec(code, scope)
            # The first load pays for the imports.
            is_slow = loads > 1 and time.process_time() - start > SLOW_LOAD
            kept.update(scope if is_slow and left == case.left and not is_script else {})
        return None if is_script else scope["generate"]()

    return run


def generate(run: Callable[[], object], script: dict[str, Any]) -> object:
    global case
    case, printed = Case(script), io.BytesIO()
    sys.argv[1:] = [str(script["argument"])]
    sys.stdout = stream = io.TextIOWrapper(printed, "utf-8")
    vars(random)["_inst"].gauss_next = None
    try:
        made = run()
    except SystemExit as error:
        if error.code:
            raise
        made = None
    except (Overran, RecursionError) as error:
        # Steered draws can make a recursion go on that chance would have ended.
        if isinstance(error, Overran) or script["most_draws"] - case.left > 100:
            return "overran"
        raise
    if case.left < 0:
        return "overran"
    stream.flush()
    made = printed.getvalue().decode("utf-8", "replace") if made is None else made
    tape = None if case.tape is None else " ".join(map(str, case.tape))
    return [made, script["most_draws"] - case.left, tape, list(case.drawn.items())]


def main() -> None:
    steer_random()
    # A million small lists would be scanned again and again.
    getattr(gc, "set_threshold", id)(1_000_000)
    try:
        run = generator(channel.open_source(SOURCE, FOLDER))
    except BaseException as error:
        channel.record_error("error", error, SOURCE)
        return channel.done()
    channel.done()
    while os.read(channel.START, 1):
        try:
            channel.record("answer", channel.to_json(generate(run, *channel.read_request())))
        except BaseException as error:
            channel.record_error("crash", error, SOURCE)
        channel.done()


if __name__ == "__main__":
    main()
