"""Carries timers, waits and the memory of `when` rules over to edited rules."""

from collections.abc import Callable
from functools import cache

from ecsarcade.core.clock import ticks
from ecsarcade.core.entity import Entity
from ecsarcade.core.rule import Rule, RuleBook
from ecsarcade.core.states import TrueWhens
from ecsarcade.core.timers import Timer
from ecsarcade.core.world import World
from ecsarcade.rules.systems import WhenSystem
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


def _true_whens(world: World, owner: Entity | None) -> TrueWhens | None:
    """The record that holds them, for the rules that have no column."""
    if owner is None:
        return next((s.true_whens for s in world.systems if isinstance(s, WhenSystem)), None)
    return world.record(owner, TrueWhens)


def _were_true(world: World, owner: Entity | None) -> list[Rule]:
    record = _true_whens(world, owner) or TrueWhens()
    return [
        rule
        for rule in _book(world, owner).on("when")
        if rule.index in record.indices
        or (owner is not None and rule.column is not None and owner.cells[rule.column][owner.row])
    ]


class ScheduleChange:
    """Made while the world has the old content, and applied once it has the new."""

    def __init__(self, appraiser: Appraiser, owners: list[Entity | None]) -> None:
        self._appraiser, self._world = appraiser, appraiser.world
        self._books = {owner: _book(self._world, owner) for owner in owners}
        self._successors = cache(_successors)
        self._were_true = {owner: _were_true(self._world, owner) for owner in owners}
        for entity in filter(None, owners):
            self._world.timers.move_out_of_columns(entity, self._world.tick)
        self._seconds = {
            timer: appraiser.value(timer.rule.measure, owner)
            for owner in owners
            for timer in self._world.timers.of(owner)
            if timer.rule.measure and not timer.rest
        }

    def carry(self, owner: Entity | None) -> None:
        world, old, new = self._world, self._books[owner], _book(self._world, owner)
        if not (old.all or new.all):
            return
        successors, running = self._successors(old, new), set()
        self._carry_whens(owner, [successors[r] for r in self._were_true[owner] if r in successors])
        for timer in world.timers.of(owner):
            if successor := successors.get(timer.rule):
                timer.rule = successor
            if timer.rest:
                timer.rest.rule.is_outdated = True
            elif successor:
                running.add(successor)
                self._retime(timer)
            else:
                world.timers.cancel(owner, [timer])
        for rule in new.on("every", "after"):
            applies = rule.state is None or (owner is not None and rule.state == owner.state)
            has_had_its_turn = rule.trigger == "after" and rule in successors.values()
            if applies and rule not in running and not has_had_its_turn:
                world.rules.start_timer(rule, owner)
        if owner is not None:
            world.timers.move_into_columns(owner, world.tick)

    def _carry_whens(self, owner: Entity | None, still_true: list[Rule]) -> None:
        indices = {rule.index for rule in still_true if rule.column is None}
        if record := _true_whens(self._world, owner):
            record.indices = indices
        elif indices:
            self._world.attach(owner, TrueWhens(indices))
        for rule in still_true:
            if owner is not None and rule.column is not None:
                owner.cells[rule.column][owner.row] = 1.0

    def _retime(self, timer: Timer) -> None:
        """The time that it has waited counts."""
        assert timer.rule.measure is not None
        old, new = self._seconds[timer], self._appraiser.value(timer.rule.measure, timer.owner)
        if old != new and UNKNOWN not in (old, new):
            self._world.timers.lengthen(timer, ticks(new) - ticks(old), self._world.tick)
