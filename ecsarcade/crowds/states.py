"""What `core.states` and the dispatcher's timers do, for a crowd."""

from typing import Any

import numpy as np

from ecsarcade.core import clock
from ecsarcade.core.columns import STATE, TIME_SCALE, VISIT
from ecsarcade.core.prefab import State
from ecsarcade.core.rule import Rule
from ecsarcade.core.states import forget_state_records
from ecsarcade.core.timers import FROZEN, TOLERANCE, Timer, schedule
from ecsarcade.crowds import components
from ecsarcade.crowds.batch import Batch, Context, Origin
from ecsarcade.crowds.expressions import evaluate
from ecsarcade.crowds.values import Array, Lanes, OneByOne, numbers, same_in_all
from ecsarcade.maths.distinct import distinct


def by_state(batch: Batch, lanes: Lanes) -> list[tuple[State, Lanes]]:
    prefab = lanes.prefab
    if not prefab.states:
        return [(prefab.in_state[0.0], lanes)]
    states = batch.read(STATE, lanes)
    if type(state := same_in_all(states)) is float:
        return [(prefab.in_state[state], lanes)]
    present = distinct(states).tolist()
    return [(prefab.in_state[n], lanes.subset((states == n).nonzero()[0])) for n in present]


def post(batch: Batch, lanes: Lanes, trigger: str) -> None:
    if lanes.prefab.rules.on(trigger):
        for state, some in by_state(batch, lanes):
            for rule in state.by_trigger.get(trigger, ()):
                batch.queue.append((rule, some, None))


def change_state(batch: Batch, lanes: Lanes, name: str) -> None:
    prefab = lanes.prefab
    if name not in prefab.state_numbers:
        raise OneByOne("it fails")
    batch.world.spend(prefab.cost * len(lanes.rows))
    if (living := batch.living(lanes)) is not None:
        for state, some in by_state(batch, living):
            _leave(batch, some, state)
        enter(batch, living, prefab.in_state[prefab.state_numbers[name]])


def _leave(batch: Batch, lanes: Lanes, state: State) -> None:
    restore = batch.world.changes.restore
    for rule in state.by_trigger.get("exit", ()):
        batch.queue.append((rule, lanes, None))
    for name in state.overlay:
        components.change(batch, lanes, name, [], lambda parts, _: restore(parts, name))  # noqa: B023
    for index, value in state.resets:
        batch.write(index, lanes.rows, value)
    if state.has_records:
        batch.later(forget_state_records, lanes, state)


def enter(batch: Batch, lanes: Lanes, state: State) -> None:
    visits = batch.read(VISIT, lanes) + 1.0
    batch.changed_state.append(lanes.rows)
    batch.write(STATE, lanes.rows, state.number)
    batch.write(VISIT, lanes.rows, visits)
    if state.overlay:
        components.lay_over(batch, lanes, state.overlay, is_state=True)
    for rule in state.by_trigger.get("enter", ()):
        batch.queue.append((rule, lanes, None))
    if state.timers:
        batch.queue.append((state, lanes, visits))


def staying(batch: Batch, lanes: Lanes, visits: Any) -> Lanes | None:
    """Those that live, and are still on these visits to their states. None is any visit."""
    if visits is None:
        return batch.living(lanes)
    now = batch.read(VISIT, lanes)
    some = lanes if now.tobytes() == visits.tobytes() else lanes.where(now == visits)
    return None if some is None else batch.living(some)


class Turn:
    """Some lanes as their turn begins. A state's rule is for those that stay in it until then."""

    def __init__(self, batch: Batch, lanes: Lanes) -> None:
        self._batch, self._lanes = batch, lanes
        if lanes.prefab.states:
            self._states, self._changes = batch.read(STATE, lanes), len(batch.changed_state)

    def applying(self, rule: Rule, among: Any = None) -> Lanes | None:
        batch, lanes = self._batch, self._lanes
        if rule.state is not None:
            applies = self._states == lanes.prefab.state_numbers[rule.state]
            if changed := batch.changed_state[self._changes :]:
                has_stayed = np.ones(batch.columns.count, bool)
                has_stayed[np.concatenate(changed)] = False
                applies &= has_stayed[lanes.rows]
            among = applies if among is None else among & applies
        some = lanes if among is None else lanes.where(among)
        return None if some is None else batch.living(some)


def in_state(batch: Batch, lanes: Lanes, rule: Rule) -> Lanes | None:
    """Those that live and are in a rule's state now."""
    some: Lanes | None = lanes
    if rule.state is not None:
        some = lanes.where(batch.read(STATE, lanes) == lanes.prefab.state_numbers[rule.state])
    return None if some is None else batch.living(some)


def ticks(seconds: Any) -> Any:
    if type(seconds) is not Array:
        return float(clock.ticks(seconds))
    return clock.ticks_of_column(seconds)


def start_timer(batch: Batch, rule: Rule, lanes: Lanes) -> None:
    assert rule.measure is not None
    world, batch.origin = batch.world, Origin(rule, rule.place)
    waits: Any = float(rule.fixed_ticks or 0)
    waits = waits or ticks(numbers(evaluate(rule.measure.tree, Context(batch, lanes), rule)))
    if rule.column is None:
        batch.later(lambda w, e, wait: w.timers.add(Timer(rule, e), wait, w.tick), lanes, waits)
        return
    due: Any
    slack: Any
    if type(waits) is Array or world.time_scales:
        scales = batch.read(TIME_SCALE, lanes)
        spans = np.maximum(1.0, np.ceil(waits / scales - TOLERANCE))
        is_frozen = scales <= TOLERANCE
        due = np.where(is_frozen, FROZEN, world.tick + spans)
        slack, soonest = np.where(is_frozen, 0.0 - waits, spans * scales - waits), due.min()
    else:
        due, slack = schedule(waits, 1.0, world.tick)
        soonest = due
    batch.write(rule.column, lanes.rows, due)
    batch.write(rule.column - batch.columns.own.timers, lanes.rows, slack)
    world.timers.next_due = min(world.timers.next_due, float(soonest))
