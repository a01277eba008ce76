"""Times a simulation as its observer, so that profiling costs nothing while it is off."""

import gc
import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeVar

from ecsarcade.core.ecs import Processor
from ecsarcade.core.entity import Entity
from ecsarcade.core.observer import Observer
from ecsarcade.core.rule import Names, Rule
from ecsarcade.crowds.obstacles import Obstacle
from ecsarcade.drawlist.meter import METER, Meter
from ecsarcade.schema.errors import Place
from ecsarcade.schema.statements import waits_in
from ecsarcade.simulation import Simulation

T = TypeVar("T")
Clock = Callable[[], float]
RENDER, GC, LEVEL_CHANGE, UPKEEP = "render", "gc", "level change", "tick upkeep"
#: Spans that enclose the rows.
FRAME, TICK = "frame", "tick"
#: One system runs both. What a rule sets off is charged to the same row as the rule.
TIMERS, TICK_RULES = "timers", "tick rules"
_ABSENT = object()


@dataclass(slots=True, eq=False)
class RuleCost:
    """What one line of content cost, over all the types that inherit it."""

    rule: Rule
    fired: int = 0
    held_back: int = 0
    seconds: float = 0.0
    on_columns: int = 0  # of the runs that fired or were held back
    was_batched: bool = False  # it may be only the test of a `when` that was
    has_batched_loop: bool = False
    most_in_a_frame: int = 0
    #: What last made it leave the columns.
    obstacle: Obstacle | None = None

    def add(self, other: "RuleCost") -> None:
        self.on_columns += other.on_columns
        self.was_batched |= other.was_batched
        self.has_batched_loop |= other.has_batched_loop
        self.most_in_a_frame = max(self.most_in_a_frame, other.fired + other.held_back)
        self.obstacle = other.obstacle or self.obstacle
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
        #: The parts of the `render` row.
        self.drawing: Meter | None = None


#: A row's name or a rule, and when it began and ended.
SpanListener = Callable[[str | Rule, float, float], None]


class Probe(Observer):
    """Watches one simulation at a time, and adds what it sees to `sample`."""

    def __init__(self, clock: Clock = time.perf_counter, spans: SpanListener | None = None) -> None:
        self.clock = clock
        self.sample = Sample()
        self.sim: Simulation | None = None
        self.spans = spans
        self._systems: list[Processor] = []
        self._wrapped: list[tuple[object, str, object]] = []
        # Running totals. A span takes off what they grew by, to find the time that is its own.
        self._in_gc = self._in_rules = self._in_rows = 0.0
        self._gc_began = 0.0
        self._charged, self._marks = "", (0.0, 0.0, 0.0)
        self._timer_rows: dict[Rule, str] = {}
        self._is_timing = False

    def watch(self, sim: Simulation) -> bool:
        """Call it before each frame, since a reload makes new systems. True if it began anew."""
        if sim is self.sim and sim.world.systems is self._systems:
            return False
        self.release()
        self.sim, self._systems, sim.world.observer = sim, sim.world.systems, self
        self.time_calls(sim, "advance", UPKEEP)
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
        self.sim.world.observer = None
        for owner, name, earlier in self._wrapped:
            if earlier is _ABSENT:
                delattr(owner, name)
            else:
                setattr(owner, name, earlier)
        self.sim, self._systems, self._wrapped = None, [], []
        self._charged, self._timer_rows = "", {}

    def take(self) -> Sample:
        """What was spent since the last call."""
        sample, self.sample = self.sample, Sample()
        return sample

    def time(self, name: str, work: Callable[[], T]) -> T:
        """Do some work, and charge to a row what no other row claims of it."""
        was_timing, self._is_timing = self._is_timing, True
        if name == RENDER and self.sample.drawing is None:
            self.sample.drawing = Meter(lambda: self.clock() - self._in_gc)
        unmetered = METER.set(self.sample.drawing if name == RENDER else None)
        claimed, began = self._in_rows + self._in_gc, self.clock()
        try:
            return work()
        finally:
            ended, self._is_timing = self.clock(), was_timing
            METER.reset(unmetered)
            own = ended - began - (self._in_rows + self._in_gc - claimed)
            self._in_rows += own
            self.sample.rows[name] += own
            if self.spans:
                self.spans(TICK if name == UPKEEP else name, began, ended)

    def _wrap(self, owner: object, name: str, wrapper: object) -> None:
        self._wrapped.append((owner, name, vars(owner).get(name, _ABSENT)))
        setattr(owner, name, wrapper)

    def run_system(self, system: Processor) -> None:
        self._row(system.name, system.process)

    def change_level(self, work: Callable[[], None]) -> None:
        self._row(LEVEL_CHANGE, work)

    def _row(self, name: str, work: Callable[[], None]) -> None:
        began = self.clock()
        self._charged, self._marks = name, (began, self._in_gc, self._in_rules)
        work()
        ended = self._charge_from_now("")
        if self.spans:
            self.spans(name, began, ended)

    def _charge_from_now(self, row: str) -> float:
        """Add the time since the marks to the row being charged, and go on with another."""
        now, name, (began, in_gc, in_rules) = self.clock(), self._charged, self._marks
        own = now - began - (self._in_gc - in_gc)
        self._in_rows += own
        self.sample.rows[name] += own
        if self._in_rules != in_rules:
            self.sample.in_rules[name] += self._in_rules - in_rules
        self._charged, self._marks = row, (now, self._in_gc, self._in_rules)
        return now

    def run_rule(
        self, rule: Rule, me: Entity | None, names: Names, work: Callable[[], bool]
    ) -> bool:
        if ran := self.work_on(rule, me, work):
            self.sample.rules[rule].fired += 1
        else:
            self.sample.rules[rule].held_back += 1
        return ran

    def work_on(self, rule: Rule, me: Entity | None, work: Callable[[], T]) -> T:
        if self._charged in (TIMERS, TICK_RULES):
            if (row := self._timer_rows.get(rule)) is None:
                row = self._timer_rows[rule] = _timer_row(rule)
            if row and row != self._charged:
                self._charge_from_now(row)
        claimed, began = self._in_rules + self._in_gc, self.clock()
        try:
            return work()
        finally:  # a try on columns that is given up has cost time too
            ended = self.clock()
            own = ended - began - (self._in_rules + self._in_gc - claimed)
            self._in_rules += own
            cost = self._cost(rule)
            cost.seconds += own
            if me is None and rule.prefab is not None:
                cost.was_batched = True
            if self.spans:
                self.spans(rule, began, ended)

    def ran_on_columns(self, rule: Rule, fired: int, held_back: int) -> None:
        cost = self._cost(rule)
        cost.fired += fired
        cost.held_back += held_back
        cost.on_columns += fired + held_back
        cost.was_batched = True

    def ran_loop_on_columns(self, rule: Rule) -> None:
        self._cost(rule).has_batched_loop = True

    def left_columns(self, rule: Rule, place: Place, reason: str) -> None:
        self._cost(rule).obstacle = place, reason

    def _cost(self, rule: Rule) -> RuleCost:
        costs = self.sample.rules
        return costs.get(rule) or costs.setdefault(rule, RuleCost(rule))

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


def _timer_row(rule: Rule) -> str:
    """Empty for a rule that the timers system runs only when another sets it off."""
    if rule.trigger == "tick":
        return TICK_RULES
    return TIMERS if rule.trigger in ("every", "after") or any(waits_in(rule.body)) else ""


def add_by_line(totals: dict[Place, RuleCost], costs: Iterable[RuleCost]) -> None:
    for cost in costs:
        place = cost.rule.place
        if place not in totals:
            totals[place] = RuleCost(cost.rule)
        totals[place].add(cost)
