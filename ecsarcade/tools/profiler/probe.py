"""Times a simulation from outside. The engine has no profiling code, so off costs nothing."""

import gc
import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

from ecsarcade.core.game import Rule
from ecsarcade.core.system import System
from ecsarcade.schema.errors import Place
from ecsarcade.simulation import Simulation

T = TypeVar("T")
Clock = Callable[[], float]
RENDER, GC, LEVEL_CHANGE, UPKEEP = "render", "gc", "level change", "tick upkeep"
#: Spans that enclose the rows.
FRAME, TICK = "frame", "tick"
_ABSENT = object()


@dataclass(slots=True, eq=False)
class RuleCost:
    """What one line of content cost, over all the types that inherit it."""

    rule: Rule
    fired: int = 0
    held_back: int = 0
    seconds: float = 0.0

    def add(self, other: "RuleCost") -> None:
        self.fired += other.fired
        self.held_back += other.held_back
        self.seconds += other.seconds


class Sample:
    """The costs of one frame, in seconds. Collection is taken out of whatever it interrupted."""

    def __init__(self) -> None:
        self.rows: dict[str, float] = defaultdict(float)
        #: The part of a row that went on rules.
        self.in_rules: dict[str, float] = defaultdict(float)
        self.rules: dict[Rule, RuleCost] = {}
        self.collections: list[int] = []  # the generation of each


#: A row's name or a rule, and when it began and ended.
SpanListener = Callable[[str | Rule, float, float], None]


class Probe:
    """Wraps the seams of one simulation at a time, and adds what it sees to `sample`."""

    def __init__(self, clock: Clock = time.perf_counter, spans: SpanListener | None = None) -> None:
        self.clock = clock
        self.sample = Sample()
        self.sim: Simulation | None = None
        self.spans = spans
        self._systems: list[System] = []
        self._wrapped: list[tuple[object, str, object]] = []
        # Running totals. A span takes off what they grew by, to find the time that is its own.
        self._in_gc = self._in_rules = self._in_rows = 0.0
        self._gc_began = 0.0
        self._is_timing = False

    def watch(self, sim: Simulation) -> bool:
        """Call it before each frame, since a reload makes new systems. True if it began anew."""
        if sim is self.sim and sim.world.systems is self._systems:
            return False
        self.release()
        self.sim, self._systems, rules = sim, sim.world.systems, sim.world.rules
        for system in self._systems:
            self._wrap(system, "process", self._row(system.name, system.process))
        self._wrap(sim, "move_on", self._row(LEVEL_CHANGE, sim.move_on))
        self.time_calls(sim, "advance", UPKEEP)
        self._wrap(rules, "execute", self._charged(rules.execute, counts=True))
        self._wrap(rules, "resume", self._charged(rules.resume))
        self._wrap(rules, "measure", self._charged(rules.measure))
        gc.callbacks.append(self._collecting)
        return True

    def time_calls(self, owner: object, method: str, row: str) -> None:
        """Charge each call of a method to a row, until `release`."""
        work = getattr(owner, method)
        self._wrap(owner, method, lambda *a, **k: self.time(row, lambda: work(*a, **k)))

    def release(self) -> None:
        """Leave the simulation as it was found."""
        if self.sim is None:
            return
        gc.callbacks.remove(self._collecting)
        for owner, name, earlier in self._wrapped:
            if earlier is _ABSENT:
                delattr(owner, name)
            else:
                setattr(owner, name, earlier)
        self.sim, self._systems, self._wrapped = None, [], []

    def take(self) -> Sample:
        """What was spent since the last call."""
        sample, self.sample = self.sample, Sample()
        return sample

    def time(self, name: str, work: Callable[[], T]) -> T:
        """Do some work, and charge to a row what no other row claims of it."""
        was_timing, self._is_timing = self._is_timing, True
        claimed, began = self._in_rows + self._in_gc, self.clock()
        try:
            return work()
        finally:
            ended, self._is_timing = self.clock(), was_timing
            own = ended - began - (self._in_rows + self._in_gc - claimed)
            self._in_rows += own
            self.sample.rows[name] += own
            if self.spans:
                self.spans(TICK if name == UPKEEP else name, began, ended)

    def _wrap(self, owner: object, name: str, wrapper: object) -> None:
        self._wrapped.append((owner, name, vars(owner).get(name, _ABSENT)))
        setattr(owner, name, wrapper)

    def _row(self, name: str, work: Callable[[], None]) -> Callable[[], None]:
        clock, spans = self.clock, self.spans

        def timed() -> None:
            in_gc, in_rules, began = self._in_gc, self._in_rules, clock()
            work()
            ended = clock()
            own = ended - began - (self._in_gc - in_gc)
            self._in_rows += own
            self.sample.rows[name] += own
            if self._in_rules != in_rules:
                self.sample.in_rules[name] += self._in_rules - in_rules
            if spans:
                spans(name, began, ended)

        return timed

    def _charged(self, work: Callable[..., T], counts: bool = False) -> Callable[..., T]:
        """With `counts`, what `work` returns says whether the rule fired."""
        clock, spans = self.clock, self.spans

        def timed(rule: Rule, subject: Any, rest: Any = None) -> T:
            claimed, began = self._in_rules + self._in_gc, clock()
            result = work(rule, subject) if rest is None else work(rule, subject, rest)
            ended = clock()
            own = ended - began - (self._in_rules + self._in_gc - claimed)
            self._in_rules += own
            costs = self.sample.rules
            cost = costs.get(rule) or costs.setdefault(rule, RuleCost(rule))
            cost.seconds += own
            if counts and result:
                cost.fired += 1
            elif counts:
                cost.held_back += 1
            if spans:
                spans(rule, began, ended)
            return result

        return timed

    def _collecting(self, phase: str, info: dict[str, int]) -> None:
        if not self._is_timing:
            return
        if phase == "start":
            self._gc_began = self.clock()
            return
        ended, sample = self.clock(), self.sample
        self._in_gc += ended - self._gc_began
        sample.rows[GC] += ended - self._gc_began
        sample.collections.append(info["generation"])
        if self.spans:
            self.spans(GC, self._gc_began, ended)


def add_by_line(totals: dict[Place, RuleCost], costs: Iterable[RuleCost]) -> None:
    for cost in costs:
        place = cost.rule.place
        if place not in totals:
            totals[place] = RuleCost(cost.rule)
        totals[place].add(cost)
