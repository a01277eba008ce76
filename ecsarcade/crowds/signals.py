"""Sends a signal to all that listen, or to some."""

from collections.abc import Iterable

import numpy as np

from ecsarcade.core.columns import STATE, VISIT
from ecsarcade.core.entity import Entity
from ecsarcade.core.rule import Names
from ecsarcade.core.world import World
from ecsarcade.crowds.plans import Types, by_type
from ecsarcade.crowds.turns import Queued, hear, is_crowd, queue_wave, queued


def send_signal(world: World, name: str, names: Names) -> None:
    """Queue every rule that listens."""
    rules = world.rules
    for rule in world.level.rules.on("signal"):
        if rule.subject == name:
            rules.queue.append((hear, world, (rule, None, None, names)))
    listeners = world.of_types(
        ("signal", name), lambda prefab: any(r.subject == name for r in prefab.rules.on("signal"))
    )
    world.spend(1 + 2 * listeners.count)
    if is_crowd(world, listeners.count):
        if wave := _wave(world, listeners.ordered_rows, name):
            queue_wave(world, wave, names)
        return
    _queue_for(world, name, names, listeners.entities)


def send_signal_to(world: World, name: str, names: Names, entities: list[Entity]) -> None:
    world.spend(1 + 2 * len(entities))
    _queue_for(world, name, names, [entity for entity in entities if entity.alive])


def _queue_for(world: World, name: str, names: Names, entities: Iterable[Entity]) -> None:
    queue = world.rules.queue
    for entity in entities:
        cells, row = entity.cells, entity.row
        for rule in entity.prefab.in_state[cells[STATE][row]].by_trigger.get("signal", ()):
            if rule.subject == name:
                visit = None if rule.state is None else cells[VISIT][row]
                queue.append((hear, world, (rule, entity, visit, names)))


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
                wave.append(queued(world, rule, some, visits))
    return wave
