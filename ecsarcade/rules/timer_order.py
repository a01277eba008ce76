"""Finds out which turns of the timer system may leave their order, with no one able to tell.

A few turns that must go one by one would cut a crowd into stretches too short for columns. So the
timers that are due may all run before the crowd's `tick` rules, or after; and those whose `tick`
rules come to an obstacle may go last.
"""

from enum import Flag, auto
from itertools import product
from typing import NamedTuple

import numpy as np

from ecsarcade.core.columns import STATE, VISIT, Rows
from ecsarcade.core.entity import Entity
from ecsarcade.core.prefab import Prefab
from ecsarcade.core.rule import Rule
from ecsarcade.core.timers import RINGING
from ecsarcade.core.world import World
from ecsarcade.crowds.footprints import Footprint, Verdict
from ecsarcade.crowds.obstacles import obstacles_in
from ecsarcade.crowds.plans import Types
from ecsarcade.crowds.rule_footprints import footprint_of
from ecsarcade.rules.timer_crowds import DueTimers, is_outdated

#: A rule that is due, and whether it goes on after a `wait`.
_Step = tuple[Rule, bool]
_MOST_PAIRS = 64  # of footprints to compare in a tick


class Passes(NamedTuple):
    #: The rows of those that have `tick` rules.
    ticking: Rows
    #: Each that has a timer due, with those that ring in columns and its visit to its state.
    timers: list[tuple[Entity, list[Rule], float]]
    are_timers_first: bool
    #: Some `tick` rule has an obstacle, and those that come to it may go last.
    may_set_aside: bool


class _Side(Flag):
    """Of the `tick` rules."""

    NEITHER = 0
    BEFORE = auto()
    AFTER = auto()


class TimerOrder:
    """It serves until the level or the content changes."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._has_ticks = world.type_table(("tick",), lambda prefab: bool(prefab.rules.ticking))
        self._verdicts: dict[tuple[tuple[Rule, ...], Prefab, bool], Verdict] = {}

    def passes(self, rows: Rows, due: DueTimers) -> Passes | None:
        """For some rows in order of id. None if their turns must stay whole."""
        world, columns = self._world, self._world.columns
        is_due = np.zeros(columns.count, bool)
        is_due[list(due.rows)] = True
        timers, steps = [], set[_Step]()
        for entity in world.by_row.many(rows.compress(is_due.take(rows))):
            cells, row = entity.cells, entity.row
            timed = entity.prefab.in_state[cells[STATE][row]].timed
            ringing = [rule for rule in timed if rule.column and cells[rule.column][row] == RINGING]
            timers.append((entity, ringing, cells[VISIT][row]))
            steps.update([(rule, False) for rule in ringing])
            for timer in due.by_owner.get(entity, ()):
                if is_outdated(timer):
                    return None
                steps.add((timer.rule, timer.rest is not None))
        rows = rows.compress(self._has_ticks.take(columns.types.take(rows)))
        ticking = [world.by_row.prefabs[i] for i in Types(columns.types.take(rows)).counts]
        if len(ticking) * (len(ticking) + len(steps)) > _MOST_PAIRS:
            return None
        sides = _Side.BEFORE | _Side.AFTER
        for (rule, is_rest), prefab in product(steps, ticking):
            alone, _, do_clash = self._verdict((rule,), prefab, on_columns=False)
            sides &= _Side.NEITHER if do_clash else _own_sides(rule, is_rest, alone)
            if not sides:
                return None
        may_set_aside = any(map(self._has_obstacle, ticking)) and not any(
            self._verdict(alone.rules.ticking, together, on_columns=True).do_clash
            for alone, together in product(ticking, repeat=2)
        )
        return Passes(rows, timers, _Side.AFTER not in sides, may_set_aside)

    def _has_obstacle(self, prefab: Prefab) -> bool:
        obstacles = (each for rule in prefab.rules.ticking for each in obstacles_in(rule))
        return self._world.game.derive((TimerOrder, prefab), lambda _: any(obstacles))

    def _verdict(self, rules: tuple[Rule, ...], ticking: Prefab, *, on_columns: bool) -> Verdict:
        """On some rules of one entity, against the `tick` rules of another."""
        world, known = self._world, self._verdicts.get(key := (rules, ticking, on_columns))
        if not (known and known.still_holds(world)):
            alone = footprint_of(world, rules)
            together = footprint_of(world, ticking.rules.ticking, on_columns=on_columns)
            known = self._verdicts[key] = Verdict.on(alone, together)
        return known


def _own_sides(rule: Rule, is_rest: bool, footprint: Footprint) -> _Side:
    """Where it comes in its own entity's turn. A wait may end in any state."""
    state, ticking = None if is_rest else rule.state, rule.prefab.rules.ticking
    beside = [each for each in ticking if state is None or each.state in (None, state)]
    sides = _Side.AFTER if all(each.index < rule.index for each in beside) else _Side.NEITHER
    # A state's `tick` rules are for those that were in it as their turn began.
    may_mislead = footprint.may_change_own_state and any(each.state for each in ticking)
    if all(rule.index <= each.index for each in beside) and not may_mislead:
        sides |= _Side.BEFORE
    return sides
