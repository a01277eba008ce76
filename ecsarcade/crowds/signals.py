"""Sends a signal to all that listen."""

import numpy as np

from ecsarcade.core.columns import STATE, VISIT
from ecsarcade.core.world import World
from ecsarcade.crowds.turns import Queued, Types, by_type, hear, is_crowd, queue_wave


def send_signal(world: World, name: str) -> None:
    """Queue every rule that listens."""
    rules = world.rules
    for rule in world.level.rules.on("signal"):
        if rule.subject == name:
            rules.queue.append((rules.execute, rule, None))
    listeners = world.of_types(
        ("signal", name), lambda prefab: any(r.subject == name for r in prefab.rules.on("signal"))
    )
    world.spend(1 + 2 * listeners.count)
    if is_crowd(world, listeners.count):
        if wave := _wave(world, listeners.ordered_rows, name):
            queue_wave(world, wave)
        return
    for entity in listeners.entities:
        cells, row = entity.cells, entity.row
        for rule in entity.prefab.in_state[cells[STATE][row]].by_trigger.get("signal", ()):
            if rule.subject == name:
                visit = None if rule.state is None else cells[VISIT][row]
                rules.queue.append((hear, world, (rule, entity, visit)))


def _wave(world: World, rows: np.ndarray, name: str) -> list[Queued]:
    data, wave = world.columns.data, []
    for lanes in by_type(world, rows, np.arange(len(rows)), Types(world.columns.types[rows])):
        for rule in lanes.prefab.rules.on("signal"):
            some = lanes if rule.subject == name else None
            if some is not None and rule.state is not None:
                some = lanes.where(
                    data[STATE][lanes.rows] == lanes.prefab.state_numbers[rule.state]
                )
            if some is not None:
                visits = None if rule.state is None else data[VISIT][some.rows]
                wave.append(Queued(rule, world.by_row.many(some.rows), some.ranks, visits))
    return wave
