"""Runs a crowd's `tick` rules and due timers on columns, as `TimerSystem` does for each."""

from collections.abc import Set
from dataclasses import dataclass
from typing import Any

import numpy as np

from ecsarcade.core.columns import NO_TIMER, RATE, VISIT
from ecsarcade.core.entity import Entity
from ecsarcade.core.rule import Rule
from ecsarcade.core.timers import RINGING, Timer
from ecsarcade.crowds import statements, states
from ecsarcade.crowds.batch import Batch
from ecsarcade.crowds.values import Lanes, OneByOne, packed


@dataclass(slots=True)
class DueTimers:
    """Those of entities, in one tick."""

    by_owner: dict[Any, list[Timer]]
    #: Each of those owners' visit to its state, as the step began.
    visits: dict[Entity, float]
    #: Of those owners, and of each entity that has a timer `RINGING` in a column.
    rows: Set[int]
    any_in_columns: bool


NONE_DUE = DueTimers({}, {}, frozenset(), False)


def take_turns_together(batch: Batch, lanes: Lanes, due: DueTimers, rates: Any) -> None:
    """`rates` is a copy of that column from the step's start, or None if it has not changed."""
    turn, prefab = states.Turn(batch, lanes), lanes.prefab
    world, is_ticking = batch.world, None
    if world.time_scales or world.last_id > world.last_old_id:  # or else no rate is 0
        rates = batch.arrays[RATE] if rates is None else np.frombuffer(rates)
        is_ticking = rates[lanes.rows] != 0.0
    by_rule = _due_among(batch, lanes, due) if due.by_owner else {}
    for rule in prefab.rules.all if by_rule else prefab.rules.on("tick", "every", "after"):
        for wait, (index, timers) in by_rule.get(rule, {}).items():
            owners = lanes.subset(np.array(index))
            if wait:
                _resume(batch, rule, wait, owners, timers)
                continue
            visits = np.array([due.visits[t.owner] for t in timers if t.owner is not None])
            if (some := states.staying(batch, owners, visits if rule.state else None)) is not None:
                _ring(batch, rule, some)
        if rule.trigger == "tick":
            if (some := turn.applying(rule, is_ticking)) is not None:
                statements.execute(batch, rule, some)
                statements.drain(batch)
        elif due.any_in_columns and rule.column is not None and rule.trigger != "when":
            some = lanes.where(batch.read(rule.column, lanes) == RINGING)
            if some is not None and (some := states.in_state(batch, some, rule)) is not None:
                batch.write(rule.column, some.rows, NO_TIMER)
                _ring(batch, rule, some)


def _due_among(
    batch: Batch, lanes: Lanes, due: DueTimers
) -> dict[Rule, dict[int, tuple[list[int], list[Timer]]]]:
    """By rule and by the number of the wait, or 0 for none: the lanes, and their `Timer`s."""
    found: dict[Rule, dict[int, tuple[list[int], list[Timer]]]] = {}
    by_row = {entity.row: timers for entity, timers in due.by_owner.items() if entity.alive}
    is_due = np.zeros(batch.columns.count, bool)
    is_due[list(by_row)] = True
    for lane in is_due[lanes.rows].nonzero()[0].tolist():
        last = None
        for timer in by_row[lanes.rows.item(lane)]:  # in the order of their rules
            rule, rest = timer.rule, timer.rest
            if rule is last or is_outdated(timer):
                raise OneByOne("two of its waits end at once", lanes.ranks[lane : lane + 1])
            last = rule
            by_wait = found.setdefault(rule, {})
            index, alike = by_wait.setdefault(rest.wait if rest else 0, ([], []))
            index.append(lane)
            alike.append(timer)
    return found


def is_outdated(timer: Timer) -> bool:
    """Whether it is from before an edit of the game."""
    return timer.rule.is_outdated or (timer.rest is not None and timer.rest.rule is not timer.rule)


def _resume(batch: Batch, rule: Rule, wait: int, lanes: Lanes, timers: list[Timer]) -> None:
    index = batch.alive(lanes).nonzero()[0]
    if saved := [rest.names for at in index.tolist() if (rest := timers[at].rest)]:
        names = {key: packed([each[key] for each in saved]) for key in saved[0]}
        statements.execute(batch, rule, lanes.subset(index), wait, names)
        statements.drain(batch)


def _ring(batch: Batch, rule: Rule, lanes: Lanes) -> None:
    visits = batch.read(VISIT, lanes) if rule.state else None
    statements.execute(batch, rule, lanes)
    statements.drain(batch)
    if rule.trigger == "every" and (some := states.staying(batch, lanes, visits)) is not None:
        states.start_timer(batch, rule, some)
