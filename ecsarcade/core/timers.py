"""Waits that end in a later tick: `every`, `after` and the `wait` action."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from ecsarcade.core.clock import ticks
from ecsarcade.core.columns import TIME_SCALE
from ecsarcade.core.entity import Entity
from ecsarcade.core.game import Rule
from ecsarcade.schema import limits
from ecsarcade.schema.errors import ContentError
from ecsarcade.schema.values import Frame


@dataclass(eq=False, slots=True)
class Timer:
    rule: Rule
    owner: Entity | None
    #: The actions that a `wait` interrupted, and their frame. None for `every` and `after`.
    rest: tuple[Iterator[float], Frame] | None = None
    due: int | None = None  # None while its owner is frozen
    remaining: float = 0.0  # in its owner's ticks, as of `since`
    since: int = 0
    scale: float = 1.0


class Timers:
    def __init__(self) -> None:
        self.by_tick: dict[int, dict[Timer, None]] = {}
        self._count = 0

    def start(self, timer: Timer, seconds: float, now: int) -> None:
        self._count += 1
        if self._count > limits.WAITS:
            message = f"past the limit of {limits.WAITS:,} waits and timers at once"
            raise ContentError.at(timer.rule.place, message)
        timer.remaining = ticks(seconds)
        if timer.owner is not None:
            timer.owner.remember().timers[timer] = None
        self._schedule(timer, now)

    def take_due(self, now: int) -> list[Timer]:
        due = list(self.by_tick.get(now, ()))
        for timer in due:
            self.cancel(timer)
        return due

    def cancel(self, timer: Timer) -> None:
        self._count -= 1
        self._unschedule(timer)
        if timer.owner is not None:
            del timer.owner.remember().timers[timer]

    def lengthen(self, timer: Timer, by_ticks: float, now: int) -> None:
        self._unschedule(timer)
        timer.remaining += by_ticks - (now - timer.since) * timer.scale
        self._schedule(timer, now)

    def rescale(self, owner: Entity, now: int) -> None:
        """Follow a change of an entity's time scale."""
        for timer in owner.memory.timers if owner.memory else ():
            self._unschedule(timer)
            timer.remaining -= (now - timer.since) * timer.scale
            self._schedule(timer, now)

    def _schedule(self, timer: Timer, now: int) -> None:
        owner = timer.owner
        timer.since = now
        timer.scale = 1.0 if owner is None else owner.cells[TIME_SCALE][owner.row]
        if timer.scale > 1e-9:
            timer.due = now + max(1, math.ceil(timer.remaining / timer.scale - 1e-9))
            self.by_tick.setdefault(timer.due, {})[timer] = None

    def _unschedule(self, timer: Timer) -> None:
        if timer.due is not None:
            due_then = self.by_tick[timer.due]
            del due_then[timer]
            if not due_then:
                del self.by_tick[timer.due]
            timer.due = None
