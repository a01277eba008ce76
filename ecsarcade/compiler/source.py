"""Builds the source of one function, a line at a time, and compiles it.

No text of the content goes into the source: names and texts are bound as constants beside it.
In it, `w` is the world and `me` is self.
"""

import math
import re
from collections.abc import Callable, Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import lru_cache
from types import CodeType
from typing import Any

from ecsarcade.schema.errors import ContentError, Place
from ecsarcade.schema.values import FAILURES, failure

#: What a remembered result depends on, if not on one column: nothing that changes; or, anything.
PURE, WORLD = "pure", "world"
_LITERAL = re.compile(r"\(?-?[0-9.]+\)?")
_LINES_BEFORE_THE_BODY = 2
_MOST_KNOWN = 100  # each change goes through them all, so a long rule must let the oldest go


@lru_cache(maxsize=4096)
def _code(text: str) -> CodeType:
    """The heirs of one type mostly share their code."""
    return compile(text, "<content>", "exec")


class Source:
    """Each step's result gets a name of its own, so one that is needed twice is worked out once."""

    def __init__(self, place: Place) -> None:
        self.place = place  # of what is being written
        self.depth = 0
        self.loops = 0
        self._lines: list[str] = []
        self._places: list[Place] = []
        self._bound: dict[Hashable, tuple[str, object]] = {}
        self._names = 0
        #: By source: the name that holds it, and what it depends on.
        self._known: dict[str, tuple[str, Hashable]] = {}

    def line(self, text: str) -> None:
        self._lines.append(" " * (self.depth + 2) + text)
        self._places.append(self.place)

    def bind(self, thing: object) -> str:
        """The source that stands for a value or a helper."""
        if thing is None or type(thing) is bool:
            return repr(thing)
        if type(thing) is float and thing - thing == 0:
            return f"({thing!r})" if repr(thing).startswith("-") else repr(thing)
        key = thing if type(thing) is str else id(thing)
        return self._bound.setdefault(key, (f"k{len(self._bound)}", thing))[0]

    @staticmethod
    def number_in(source: str) -> float:
        """NaN, unless it is a plain literal."""
        return float(source.strip("()")) if _LITERAL.fullmatch(source) else math.nan

    @classmethod
    def stays_finite(cls, sign: str, left: str, right: str) -> bool:
        """Whether arithmetic on two finite operands cannot fail, since one is a modest literal."""
        first, second = abs(cls.number_in(left)), abs(cls.number_in(right))
        if sign in "+-*":
            most = 1.0 if sign == "*" else 1e18
            return first <= most or second <= most
        return second >= 1.0

    def new_name(self) -> str:
        self._names += 1
        return f"t{self._names}"

    def once(self, source: str) -> str:
        """Work something out here, and give the name that holds it."""
        name = self.new_name()
        self.line(f"{name} = {source}")
        return name

    def shared(self, source: str, depends_on: Hashable = PURE) -> str:
        """`once`, unless the same has been worked out before and still holds."""
        if source not in self._known:
            self.remember(source, self.once(source), depends_on)
        return self._known[source][0]

    def is_known(self, source: str) -> bool:
        return source in self._known

    def remember(self, source: str, name: str, depends_on: Hashable = PURE) -> None:
        if len(self._known) >= _MOST_KNOWN:
            del self._known[next(iter(self._known))]
        self._known[source] = name, depends_on

    def check(self, failed: str, then: str) -> None:
        """Test a condition, unless the same test has been passed."""
        if failed not in self._known:
            self.line(f"if {failed}: {then}")
            self.remember(failed, "False")

    def forget(self, changed: Hashable = WORLD) -> None:
        """Drop what depends on something that has changed. `WORLD` is all but the pure."""
        self._known = {
            source: entry
            for source, entry in self._known.items()
            if (entry[1] is PURE if changed is WORLD else entry[1] != changed)
        }

    def call(self, run: Callable[..., Any], *args: str) -> str:
        """Call something that may change the world, or move a destroyed entity's values."""
        name = self.once(f"{self.bind(run)}({', '.join(args)})")
        self.forget()
        return name

    def perform(self, run: Callable[..., Any], *args: str) -> None:
        """`call`, with no use for its result."""
        self.line(f"{self.bind(run)}({', '.join(args)})")
        self.forget()

    def spend(self, work: int | str) -> None:
        if work:
            self.line(f"w.work_left = left = w.work_left - {work}")
            self.line("if left < 0: w.refuse_work()")

    @contextmanager
    def at(self, place: Place) -> Iterator[None]:
        outer, self.place = self.place, place
        yield
        self.place = outer

    @contextmanager
    def block(self, header: str, is_loop: bool = False) -> Iterator[None]:
        """What is worked out inside may not have been, once it ends."""
        if is_loop:
            self.forget()
        self.line(header)
        before, first = dict(self._known), len(self._lines)
        self.depth, self.loops = self.depth + 1, self.loops + is_loop
        yield
        if len(self._lines) == first:
            self.line("pass")
        self.depth, self.loops = self.depth - 1, self.loops - is_loop
        self._known = {s: entry for s, entry in before.items() if self._known.get(s) == entry}

    @contextmanager
    def branches(self) -> Iterator[Callable[[str], AbstractContextManager[None]]]:
        """Gives `block`, for blocks of which only one runs: each starts from what is known now."""
        before, after = dict(self._known), []

        @contextmanager
        def branch(header: str) -> Iterator[None]:
            self._known = dict(before)
            with self.block(header):
                yield
            after.append(self._known)

        yield branch
        self._known = {s: entry for s, entry in before.items() if all(s in each for each in after)}

    def build(self, parameters: str) -> Callable[..., Any]:
        """The function. What fails in it is raised as a `ContentError` with the line's place."""
        places = self._places
        namespace: dict[str, Any] = dict(self._bound.values())

        def locate(error: Exception) -> ContentError:
            line, step = 0, error.__traceback__
            while step is not None:
                if step.tb_frame.f_globals is namespace:
                    line = step.tb_lineno
                step = step.tb_next
            return failure(error, places[line - _LINES_BEFORE_THE_BODY - 1])

        namespace.update(FAILURES=FAILURES, locate=locate)
        head = f"def run({parameters}):\n try:\n"
        tail = "\n except FAILURES as error: raise locate(error) from None"
        exec(_code(head + "\n".join(self._lines) + tail), namespace)
        return namespace["run"]  # type: ignore[no-any-return]
