"""Waits that end in a later tick: `every`, `after` and the `wait` action.

A type's first few `every` and `after` timers are two columns each: the tick at which it is due,
and its slack, the part of the owner's time by which that tick overshoots. The rest are `Timer`s.
"""

import math
from dataclasses import dataclass, field
from itertools import filterfalse
from operator import attrgetter
from typing import Any

from ecsarcade.core.columns import NO_TIMER, STATE, TIME_SCALE, Columns
from ecsarcade.core.ecs import Ecs
from ecsarcade.core.entity import Entity
from ecsarcade.core.roles import keeps
from ecsarcade.core.rule import Rule
from ecsarcade.schema import limits
from ecsarcade.schema.errors import ContentError

#: In place of a due tick: the owner's time stands still; or, it is due and awaits its turn.
FROZEN, RINGING = 1e300, 1e301
#: A time scale up to this counts as frozen, and a wait this much too short as over.
TOLERANCE = 1e-9
_FEW_RINGING = 8
_turn_of = attrgetter("rule.index", "serial")


@dataclass(slots=True)
class Rest:
    """What follows a `wait`: a rule, the number of the wait in it, and its bare names."""

    rule: Rule
    wait: int
    names: dict[str, Any]


@keeps(state=["rule", "owner", "rest", "due", "slack"], presentation=["serial"])
@dataclass(slots=True, eq=False)
class Timer:
    rule: Rule  # it gives the turn; after a reload, `rest` may still be in the old rule
    owner: Entity | None
    rest: Rest | None = None  # None for `every` and `after`
    due: float = FROZEN
    slack: float = 0.0
    serial: int = 0  # of two that share a rule and a tick, the lower goes first


@dataclass(slots=True)
class RunningTimers:
    """A record: an entity's `Timer`s."""

    timers: list[Timer] = field(default_factory=list)


def schedule(ticks: float, scale: float, now: int) -> tuple[float, float]:
    """The due tick and the slack of a wait of so many of its owner's ticks."""
    if scale <= TOLERANCE:
        return FROZEN, 0.0 - ticks
    span = math.ceil(ticks / scale - TOLERANCE)
    if span < 1:
        span = 1
    return float(now + span), span * scale - ticks


def ticks_left(due: float, slack: float, scale: float, now: int) -> float:
    return 0.0 - slack if due == FROZEN else (due - now) * scale - slack


@keeps(state=["unowned"], presentation=["serial"])
class Timers:
    """The timers of one level."""

    def __init__(self, columns: Columns, ecs: Ecs) -> None:
        self._columns, self._ecs = columns, ecs
        self.unowned = RunningTimers()
        self.serial = 0
        #: No timer in a column is due before this tick.
        self.next_due = 0.0
        self.by_tick: dict[float, dict[Timer, None]] = {}
        self._count = 0

    def reindex(self) -> None:
        """Find the timers again after a restore."""
        for running in (self.unowned, *(r for _, r in self._ecs.holders(RunningTimers))):
            self._count += len(running.timers)
            for timer in running.timers:
                self.by_tick.setdefault(timer.due, {})[timer] = None

    def start(self, rule: Rule, owner: Entity | None, ticks: float, now: int) -> None:
        """Begin the wait of `every` or `after`."""
        if owner is None or rule.column is None:
            self.add(Timer(rule, owner), ticks, now)
        else:
            self._set_column(owner, rule.column, ticks, owner.cells[TIME_SCALE][owner.row], now)

    def add(self, timer: Timer, ticks: float, now: int) -> None:
        self._count += 1
        if self._count > limits.WAITS:
            message = f"past the limit of {limits.WAITS:,} waits and timers at once"
            raise ContentError.at(timer.rule.place, message)
        running = self._running(timer.owner)
        if running is None:
            self._ecs.attach(timer.owner, running := RunningTimers())
        running.timers.append(timer)
        self._schedule(timer, ticks, _scale_of(timer.owner), now)

    def of(self, owner: Entity | None) -> list[Timer]:
        running = self._running(owner)
        return list(running.timers) if running else []

    def cancel(self, owner: Entity | None, timers: list[Timer]) -> None:
        if timers and self._drop(owner, timers):
            for timer in timers:
                self._unschedule(timer)

    def _drop(self, owner: Entity | None, timers: list[Timer]) -> bool:
        """Take some of its own from an owner, and tell whether it is still there."""
        if (running := self._running(owner)) is None:
            return False
        self._count -= len(timers)
        if len(timers) == len(running.timers):
            running.timers = []
        else:
            running.timers = [*filterfalse(set(timers).__contains__, running.timers)]
        return True

    def take_due(self, now: int) -> dict[Entity | None, list[Timer]]:
        """Remove the `Timer`s that are due, and give them by owner, each owner's in their turn."""
        due: dict[Entity | None, list[Timer]] = {}
        for timer in sorted(self.by_tick.pop(now, ()), key=_turn_of):
            due.setdefault(timer.owner, []).append(timer)
        for owner, timers in due.items():
            self._drop(owner, timers)
        return due

    def ring(self, now: int) -> list[int]:
        """Mark the timers in columns that are due, and give their rows. A row may come twice."""
        columns = self._columns
        columns.sweep()
        due = columns.data[len(columns.data) - columns.own.timers :].ravel()  # a view of them all
        found = (due == float(now)).nonzero()[0]
        due[found] = RINGING
        if len(found) > _FEW_RINGING:  # a crowd's timers keep ringing, so to look is a waste
            self.next_due = now + 1
        else:
            self.next_due = due.item(due.argmin()) if len(due) else NO_TIMER
        rows: list[int] = (found if columns.own.timers == 1 else found % len(columns.ids)).tolist()
        return rows

    def rescale(self, owner: Entity, old: float, new: float, now: int) -> None:
        """Follow a change of an entity's time scale."""
        for timer in self.of(owner):
            self._unschedule(timer)
            self._schedule(timer, ticks_left(timer.due, timer.slack, old, now), new, now)
        for rule, left in self._in_columns(owner, old, now):
            assert rule.column is not None
            self._set_column(owner, rule.column, left, new, now)

    def lengthen(self, timer: Timer, by_ticks: float, now: int) -> None:
        scale = _scale_of(timer.owner)
        self._unschedule(timer)
        self._schedule(timer, ticks_left(timer.due, timer.slack, scale, now) + by_ticks, scale, now)

    def move_out_of_columns(self, owner: Entity, now: int) -> None:
        """Make `Timer`s of an entity's timers, before an edit gives the columns other uses."""
        for rule, left in self._in_columns(owner, _scale_of(owner), now):
            owner.cells[rule.column][owner.row] = NO_TIMER
            self.add(Timer(rule, owner), left, now)

    def move_into_columns(self, owner: Entity, now: int) -> None:
        """Undo `move_out_of_columns`, for the rules that have a column now."""
        scale = _scale_of(owner)
        for timer in self.of(owner):
            if timer.rest is None and timer.rule.column is not None:
                self.cancel(owner, [timer])
                self.start(timer.rule, owner, ticks_left(timer.due, timer.slack, scale, now), now)

    def _in_columns(self, owner: Entity, scale: float, now: int) -> list[tuple[Rule, float]]:
        """Each rule whose timer runs in a column, with the ticks that it has left."""
        cells, row, slots = owner.cells, owner.row, self._columns.own.timers
        return [
            (rule, ticks_left(due, cells[rule.column - slots][row], scale, now))
            for rule in owner.prefab.in_state[cells[STATE][row]].timed
            if rule.column is not None and (due := cells[rule.column][row]) <= FROZEN
        ]

    def _set_column(self, owner: Entity, index: int, ticks: float, scale: float, now: int) -> None:
        due, slack = schedule(ticks, scale, now)
        owner.cells[index][owner.row] = due
        owner.cells[index - self._columns.own.timers][owner.row] = slack
        if due < self.next_due:
            self.next_due = due

    def _running(self, owner: Entity | None) -> RunningTimers | None:
        return self.unowned if owner is None else self._ecs.record(owner, RunningTimers)

    def _schedule(self, timer: Timer, ticks: float, scale: float, now: int) -> None:
        self.serial += 1
        (timer.due, timer.slack), timer.serial = schedule(ticks, scale, now), self.serial
        self.by_tick.setdefault(timer.due, {})[timer] = None

    def _unschedule(self, timer: Timer) -> None:
        due_then = self.by_tick[timer.due]
        del due_then[timer]
        if not due_then:
            del self.by_tick[timer.due]


def _scale_of(owner: Entity | None) -> float:
    return 1.0 if owner is None else float(owner.cells[TIME_SCALE][owner.row])
