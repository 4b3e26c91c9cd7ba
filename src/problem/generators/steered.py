"""Runs a user's generator with its draws steered: steered.py SOURCE FOLDER.

Every function of `random` comes down to `draw`. It replays a tape, or follows the guide that
gridcheck gives for each site. The policy is all in `src/draws/steering`, and none of it is here.
"""

from __future__ import annotations

import ast
import gc
import json
import operator
import os
import random
import sys
import time
from collections import defaultdict, deque
from typing import Any, Callable, Container, MutableSequence, Sequence

import _gridcheck as channel

SOURCE, FOLDER = sys.argv[1:3]
# A float has this many bits, and one draw at most this many.
FLOAT_BITS, WIDEST_BITS = 53, 96
# A float picks evenly enough among fewer values than this.
NARROW_SPAN = 1 << 32
# A file that takes longer than this to load, and draws nothing meanwhile, is loaded only once.
SLOW_LOAD = 0.005
# A sample from fewer values than this draws again, this often, where it meets a taken one.
SMALL_POPULATION, REDRAWS = 100, 8
# A site is told by this many of the calls that lead to it, since many generators draw by helpers.
MOST_CALLERS = 6
# A site's low bits hold its line, which reports name it by.
LINE_BITS = 20
# A guide suits ranges of about one size, but one that is narrower than this only itself.
NARROW = 32
# The anchors of an interval, in gridcheck's order.
LOW, HIGH, SIMPLEST, LAST, LATEST, RISING, FALLING = range(7)
Values = Callable[[int, int], int]

real_random = random.Random()
unit, bits = real_random.random, real_random.getrandbits
reseed = super(random.Random, real_random).seed
FOREIGN = {__file__, random.__file__}
replies = open(channel.START, "rb", closefd=False)  # noqa: SIM115


class Overran(BaseException):
    """Abandons a generator that asks for more draws than its script allows."""


def between(low: int, high: int) -> int:
    span = high - low + 1
    return low + (int(unit() * span) if span < NARROW_SPAN else bits(span.bit_length() + 16) % span)


class Case:
    """The state of one generation."""

    def __init__(self, script: dict[str, Any]) -> None:
        self.script = script
        self.left: int = script["most_draws"]
        # With this many draws left, the guides are asked for again.
        self.restless_at: int = self.left - script.get("restless_from", self.left)
        self.is_untouched: bool = script.get("is_untouched", False)
        self.tape: list[int] | None = [] if script["records"] else None
        self.needs_sites = self.tape is not None or not self.is_untouched
        self.sites: dict[int, Values] = {}
        self.latest: int | None = None
        values = map(int, script.get("values", "").split())
        self.in_order = values
        self.queues: dict[int, deque[int]] = defaultdict(deque)
        for site, length in script.get("runs", ()):
            self.queues[site].extend(next(values) for _ in range(length))
        reseed(script.get("seed", 0))

    def values_for(self, site: int, is_word: bool) -> Values:
        if "runs" in self.script:
            queue = self.queues[site]
            return lambda low, high: max(low, min(high, queue.popleft() if queue else 0))
        if "values" in self.script:
            return lambda low, high: max(low, min(high, next(self.in_order, 0)))
        return between if self.is_untouched else self.guided(site, is_word)

    def guided(self, site: int, is_word: bool) -> Values:
        guides: dict[object, Any] = {}
        guide: Any = None
        known_low = known_high = last = None
        steps = 0

        def place(anchor: int, low: int, high: int) -> int:
            nonlocal steps
            if anchor <= SIMPLEST:
                return (low, high, low if low > 0 else high if high < 0 else 0)[anchor]
            if anchor >= RISING:
                step: int = (high - low) * (steps % guide["period"]) // (guide["period"] - 1)
                steps += 1
                return low + step if anchor == RISING else high - step
            value = last if anchor == LAST else self.latest
            return value if value is not None and low <= value <= high else int(guide["first"])

        def value(low: int, high: int) -> int:
            nonlocal guide, known_low, known_high, last
            if low != known_low or high != known_high:
                known_low, known_high, span = low, high, high - low
                size = (span if span < NARROW else NARROW + span.bit_length(), low < 0 < high)
                guide = guides.get(size) or guides.setdefault(
                    size, self.ask(site, low, high, is_word)
                )
            start, least, end, most = guide["intervals"][int(4 * unit())]
            if start == LOW and end == HIGH:
                drawn = between(low, high)
            else:
                origin = place(start, low, high)
                most += origin if end == start else place(end, low, high)
                drawn = most if origin + least >= most else between(origin + least, most)
                drawn = low if drawn < low else high if drawn > high else drawn
            last = self.latest = drawn
            return drawn

        return value

    def ask(self, site: int, low: int, high: int, is_word: bool) -> Any:
        used = self.script["most_draws"] - self.left
        os.write(channel.DONE, b"? %d %d %d %d %d\n" % (site, low, high, is_word, used))
        return json.loads(replies.readline())


case = Case({"most_draws": 0, "records": False})


class Sites:
    """Tells where the user's code asks for a draw, the same in every process."""

    def __init__(self) -> None:
        self.by_callers: dict[object, dict[int, int]] = defaultdict(dict)
        self.frame: Any = None
        self.in_frame: dict[int, int] = {}

    def of_caller(self) -> int:
        frame: Any = sys._getframe(3)
        if frame is not self.frame:
            while frame.f_code.co_filename in FOREIGN:
                frame = frame.f_back
            callers = tuple([(id(it.f_code), it.f_lasti) for it in self.callers(frame)])
            self.frame, self.in_frame = frame, self.by_callers[id(frame.f_code), callers]
        site = self.in_frame.get(frame.f_lasti)
        if site is None:
            places = tuple(self.place(it) for it in (frame, *self.callers(frame)))
            site = hash(places) % (1 << 32) << LINE_BITS | frame.f_lineno % (1 << LINE_BITS)
            self.in_frame[frame.f_lasti] = site
        return site

    @staticmethod
    def callers(frame: Any) -> list[Any]:
        """Up to the generator's start, or to a recursion, whose depth is to make no difference."""
        codes = [frame.f_code]
        callers: list[Any] = []
        while (frame := frame.f_back).f_code.co_filename not in FOREIGN:
            if frame.f_code in codes:
                return callers[:1] if frame.f_code is not codes[0] else []
            codes.append(frame.f_code)
            callers.append(frame)
            if len(callers) == MOST_CALLERS:
                break
        return callers

    @staticmethod
    def place(frame: Any) -> tuple[int, ...]:
        """It does not change when the interpreter specializes the code."""
        if not hasattr(frame.f_code, "co_positions"):
            return frame.f_code.co_firstlineno, frame.f_lasti
        return tuple(part or 0 for part in list(frame.f_code.co_positions())[frame.f_lasti // 2])


callers_site = Sites().of_caller


def draw(
    low: int, high: int, site: int = 0, is_word: bool = False, taken: Container[int] = ()
) -> int:
    """Takes its caller's caller for the site, unless one is given."""
    if (high - low) >> WIDEST_BITS or abs(low) >> WIDEST_BITS:
        return low + draw_wide(high - low, site or callers_site())
    case.left -= 1
    if case.left <= case.restless_at:
        if case.left < 0:
            raise Overran
        case.sites, case.restless_at = {}, -1
    if not case.needs_sites:
        return between(low, high)
    site = site or callers_site()
    values = case.sites.get(site) or case.sites.setdefault(site, case.values_for(site, is_word))
    value = values(low, high)
    if value in taken and high < SMALL_POPULATION and "seed" in case.script:
        # Moving to a neighbour would clump a new sample. Only the last try is recorded.
        tries = (values(low, high) for _ in range(REDRAWS))
        value = next((other for other in tries if other not in taken), value)
    if case.tape is not None:
        case.tape += site, low, high, value
    return value


def drawn_as(value: int, low: int, high: int, site: int) -> int:
    """Records a value that an untouched case has chosen in its own way."""
    case.left -= 1
    if case.left < 0:
        raise Overran
    if case.tape is not None:
        case.tape += site, low, high, value
    return value


def draw_wide(span: int, site: int) -> int:
    """A number too wide for one draw is drawn as its length in bits, and then those in pieces."""
    whole = between(0, span) if case.is_untouched else 0

    def part(value: int, high: int, site: int) -> int:
        return drawn_as(value, 0, high, site) if case.is_untouched else draw(0, high, site)

    length = part(whole.bit_length(), span.bit_length(), site + (1 << LINE_BITS))
    value = min(length, 1)
    for left in range(length - 1, 0, -WIDEST_BITS):
        width = min(left, WIDEST_BITS)
        piece = part(whole >> left - width & (1 << width) - 1, (1 << width) - 1, site)
        value = value << width | piece
    return min(value, span)


def distinct(length: int, count: int) -> list[int]:
    """A draw that is taken moves to the nearest free place towards the middle. So no value hangs
    on the earlier ones unless it meets them, and no loop is needed."""
    site = callers_site()
    if case.is_untouched:
        return [drawn_as(index, 0, length - 1, site) for index in evenly(length, count)]
    upwards: dict[int, int] = {}
    downwards: dict[int, int] = {}

    def free(links: dict[int, int], index: int) -> int:
        while index in links:
            further = links[index] = links.get(links[index], links[index])
            index = further
        return index

    chosen = []
    for _ in range(count):
        index = draw(0, length - 1, site, taken=upwards)
        if index in upwards:
            above, below = free(upwards, index), free(downwards, index)
            index = below if above >= length or 2 * index >= length and below >= 0 else above
        upwards[index], downwards[index] = index + 1, index - 1
        chosen.append(index)
    return chosen


def evenly(length: int, count: int) -> list[int]:
    """The start of a Fisher-Yates shuffle, which stores only the places that it has changed."""
    moved: dict[int, int] = {}
    chosen = []
    for place in range(count):
        other = between(place, length - 1)
        chosen.append(moved.get(other, other))
        moved[other] = moved.pop(place, place)
    return chosen


class Steered:
    """These replace the methods of `random.Random`. The others are built on them."""

    def seed(self, *_: object, **__: object) -> None:
        self.gauss_next = None

    def random(self) -> float:
        # The real one is all but never 0.0, and generators divide by it and take its logarithm.
        return draw(1, (1 << FLOAT_BITS) - 1, 0, True) / float(1 << FLOAT_BITS)

    def getrandbits(self, count: int) -> int:
        return draw(0, (1 << count) - 1)

    def _randbelow(self, bound: int) -> int:
        return draw(0, bound - 1)

    def randint(self, a: int, b: int) -> int:
        if a.__class__ is not int or b.__class__ is not int or a > b:
            return self.randrange(a, b + 1)
        if not case.needs_sites and case.left > 0 and b - a < NARROW_SPAN:
            # Most draws of the largest cases come this way, which spares them two calls.
            case.left -= 1
            return a + int(unit() * (b - a + 1))
        return draw(a, b)

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        # Python took whole floats such as 1e9 up to 3.11.
        ends = (start,) if stop is None else (start, stop, step)
        choices = range(*[int(end) if end == int(end) else operator.index(end) for end in ends])
        if not choices:
            raise ValueError(f"empty range for randrange{ends}")
        if choices.step == 1:
            return draw(choices.start, choices.stop - 1)
        return choices[draw(0, (choices[-1] - choices[0]) // choices.step)]

    def choices(self, population: Sequence[Any], *weights: Any, k: int = 1, **named: Any) -> Any:
        if any(weight is not None for weight in (*weights, *named.values())) or not population:
            return ORIGINAL["choices"](self, population, *weights, k=k, **named)
        return [population[index] for index in several(len(population), k)]

    def sample(self, population: Any, k: int, **named: Any) -> Any:
        is_usual = isinstance(population, Sequence) and 0 <= k <= len(population)
        if named.get("counts") or not is_usual:
            return ORIGINAL["sample"](self, population, k, **named)
        return [population[index] for index in distinct(len(population), k)]

    def shuffle(self, items: MutableSequence[Any]) -> None:
        shuffled = [items[index] for index in distinct(len(items), len(items))]
        for index, item in enumerate(shuffled):
            items[index] = item


def several(length: int, count: int) -> list[int]:
    site = callers_site()
    return [draw(0, length - 1, site) for _ in range(count)]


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


def printing_to(printed: int, run: Callable[[], object]) -> object:
    """Standard output is a real file, so a generator may wrap, close or bypass `sys.stdout`."""
    os.ftruncate(printed, 0)
    os.lseek(printed, 0, os.SEEK_SET)
    os.dup2(printed, 1)
    stream = sys.stdout = open(1, "w", encoding="utf-8", closefd=False)  # noqa: SIM115
    vars(sys)["__stdout__"] = stream
    try:
        return run()
    except SystemExit as error:
        if error.code:
            raise
        return None
    finally:
        channel.flush(sys.stdout, stream)
        sys.stdout = sys.stderr


def generate(run: Callable[[], object], printed: int, script: dict[str, Any]) -> str:
    """The number of draws, their record and the case, with a bar between them."""
    global case
    case = Case(script)
    sys.argv[1:] = script["arguments"]
    vars(random)["_inst"].gauss_next = None
    try:
        made = printing_to(printed, run)
    except (Overran, RecursionError) as error:
        # Steered draws can make a recursion go on that chance would have ended.
        if isinstance(error, Overran) or script["most_draws"] - case.left > 100:
            return "overran"
        raise
    if case.left < 0:
        return "overran"
    if made is None:
        made = os.pread(printed, os.fstat(printed).st_size, 0).decode("utf-8", "replace")
    tape = " ".join(map(str, case.tape or ()))
    return f"{script['most_draws'] - case.left}|{tape}|{channel.to_json(made)}"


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
    with open(f"printed-{os.getpid()}", "w+b") as printed:
        while replies.read(1):
            try:
                channel.record("answer", generate(run, printed.fileno(), channel.read_request()))
            except BaseException as error:
                channel.record_error("crash", error, SOURCE)
            channel.done()


if __name__ == "__main__":
    main()
