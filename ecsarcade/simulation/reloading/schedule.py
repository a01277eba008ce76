"""Carries timers, waits and the memory of `when` rules over to edited rules."""

from collections.abc import Callable, Iterator
from functools import cache

from ecsarcade.core.clock import ticks
from ecsarcade.core.entity import Entity
from ecsarcade.core.game import Rule, RuleBook
from ecsarcade.core.timers import Timer
from ecsarcade.core.world import World
from ecsarcade.rules.triggers import WhenSystem
from ecsarcade.simulation.reloading.comparing import UNKNOWN, Appraiser

#: Rules have no lasting identity, so they are paired by less and less of what they share.
_LIKENESSES: tuple[Callable[[Rule], object], ...] = (
    lambda rule: (rule.name, rule.on, rule.cost),
    lambda rule: rule.name or rule.on,
    lambda rule: (rule.name, rule.cost),
    lambda rule: rule.name,
)


def _successors(old: RuleBook, new: RuleBook) -> dict[Rule, Rule]:
    found: dict[Rule, Rule] = {}
    for likeness in _LIKENESSES:
        free: dict[object, list[Rule]] = {}
        taken = set(found.values())
        for rule in new.all:
            if rule not in taken:
                free.setdefault((rule.state, rule.trigger, likeness(rule)), []).append(rule)
        for rule in old.all:
            alike = free.get((rule.state, rule.trigger, likeness(rule)))
            if alike and rule not in found:
                found[rule] = alike.pop(0)
    return found


def _book(world: World, owner: Entity | None) -> RuleBook:
    return world.level.rules if owner is None else owner.prefab.rules


def _timers(world: World, owner: Entity | None) -> list[Timer]:
    if owner is not None:
        return list(owner.memory.timers) if owner.memory else []
    due = world.rules.timers.by_tick.values()
    return [timer for timers in due for timer in timers if timer.owner is None]


class ScheduleChange:
    """Made while the world has the old content, and applied once it has the new."""

    def __init__(self, appraiser: Appraiser, owners: list[Entity | None]) -> None:
        self._appraiser, self._world = appraiser, appraiser.world
        self._books = {owner: _book(self._world, owner) for owner in owners}
        self._successors = cache(_successors)
        self._seconds = {
            timer: appraiser.value(timer.rule.measure, owner)
            for owner in owners
            for timer in _timers(self._world, owner)
            if timer.rule.measure and not timer.rest
        }

    def carry(self, owner: Entity | None) -> None:
        world, old, new = self._world, self._books[owner], _book(self._world, owner)
        if not (old.all or new.all):
            return
        successors, running = self._successors(old, new), set()
        self._carry_whens(owner, {was.index: now.index for was, now in successors.items()})
        for timer in _timers(world, owner):
            if successor := successors.get(timer.rule):
                timer.rule = successor
            if timer.rest:
                timer.rest = _while_possible(timer.rest[0]), timer.rest[1]
            elif successor:
                running.add(successor)
                self._retime(timer)
            else:
                world.rules.timers.cancel(timer)
        for rule in new.on("every", "after"):
            applies = rule.state is None or (owner is not None and rule.state == owner.state)
            has_had_its_turn = rule.trigger == "after" and rule in successors.values()
            if applies and rule not in running and not has_had_its_turn:
                world.rules.start_timer(rule, owner)

    def _carry_whens(self, owner: Entity | None, indices: dict[int, int]) -> None:
        if owner is None:
            were_true = next(s for s in self._world.systems if isinstance(s, WhenSystem)).true_whens
        else:
            were_true = owner.memory.true_whens if owner.memory else set()
        still_true = {indices[index] for index in were_true if index in indices}
        were_true.clear()
        were_true.update(still_true)

    def _retime(self, timer: Timer) -> None:
        """The time that it has waited counts."""
        assert timer.rule.measure is not None
        old, new = self._seconds[timer], self._appraiser.value(timer.rule.measure, timer.owner)
        if old != new and UNKNOWN not in (old, new):
            self._world.rules.timers.lengthen(timer, ticks(new) - ticks(old), self._world.tick)


def _while_possible(rest: Iterator[float]) -> Iterator[float]:
    """Actions after a `wait` are still the old ones, and may name something that is gone."""
    try:
        yield from rest
    except LookupError:
        return
