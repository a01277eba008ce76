"""Sends a signal to all that listen, or to some."""

from collections.abc import Iterable

import numpy as np

from ecsarcade.core.columns import STATE, VISIT, Rows
from ecsarcade.core.entity import Entity
from ecsarcade.core.game import Game
from ecsarcade.core.roles import keeps
from ecsarcade.core.rule import Names
from ecsarcade.core.world import World
from ecsarcade.crowds.plans import Types, by_type
from ecsarcade.crowds.turns import Queued, hear, is_crowd, queue_wave, queued

_MOST_KEPT = 16  # waves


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
        if wave := world.resource(_Waves).to(listeners.ordered_rows, name):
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


@keeps()
class _Waves:
    """A resource of the world. Where no state decides who hears a signal, it keeps the wave."""

    def __init__(self, world: World) -> None:
        self._world = world
        self.learn_content()

    def learn_content(self) -> None:
        self._kept: dict[str, tuple[Rows, list[Queued]]] = {}

    def to(self, rows: Rows, name: str) -> list[Queued]:
        if name in self._kept and self._kept[name][0] is rows:
            return self._kept[name][1]
        wave, game = _wave(self._world, rows, name), self._world.game
        if name not in game.derive(_heard_in_states, _heard_in_states):
            if len(self._kept) >= _MOST_KEPT:
                self._kept.clear()
            self._kept[name] = rows, wave
        return wave


def _heard_in_states(game: Game) -> frozenset[str | None]:
    rules = (rule for prefab in game.prefabs.values() for rule in prefab.rules.on("signal"))
    return frozenset(rule.subject for rule in rules if rule.state is not None)


def _wave(world: World, rows: Rows, name: str) -> list[Queued]:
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
