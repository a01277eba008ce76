"""The turns that a grid mover has yet to make."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ecsarcade.core.columns import Floats, Rows, column
from ecsarcade.core.controls import seated
from ecsarcade.core.entity import Entity
from ecsarcade.core.world import World
from ecsarcade.gameplay.grid.cells import Grid, facing, opposite
from ecsarcade.gameplay.grid.columns import ACTIVE, CRUISES, PATIENT, QUEUE_SHIFT, REVERSES

MOST_TURNS = 8
#: The queue as digits of base 5, the next turn lowest. As a column it is part of the hash.
TURNS = column("grid_turns", only_with="grid_mover")
_PLACE_VALUES = 5 ** np.arange(MOST_TURNS + 1)
_CONTROLS = ("right", "down", "left", "up")  # by way


def queued(entity: Entity) -> list[int]:
    ways, digits = [], int(entity.cells[TURNS][entity.row])
    while digits:
        digits, digit = divmod(digits, 5)
        ways.append(digit - 1)
    return ways


def _store(entity: Entity, ways: Sequence[int]) -> None:
    digits = 0
    for way in reversed(ways):
        digits = digits * 5 + way + 1
    entity.cells[TURNS][entity.row] = float(digits)


def ask(entity: Entity, way: int) -> bool:
    """Queue a turn if it is one that the mover may make after those before it."""
    mover = entity.parts_column[entity.row]["grid_mover"]
    keeps_one = mover["patient"] or not mover["active"]
    ways = [] if keeps_one else queued(entity)
    last = ways[-1] if ways else facing(entity)
    if len(ways) >= mover["queue"] or (way == opposite(last) and not mover["reverse"]):
        return False
    is_wanted = way != last or not mover["cruise"]
    _store(entity, [*ways, way] if is_wanted else ways)
    return is_wanted


def ask_each(queues: Floats, manners: Rows, facing: Rows, ways: Any) -> Floats:
    """The values of `TURNS` after each of some movers has been asked to turn."""
    kept = np.where(manners & (PATIENT | ACTIVE) == ACTIVE, queues.astype(np.intp), 0)
    lengths = _PLACE_VALUES.searchsorted(kept, "right")
    last = np.where(lengths, kept // _PLACE_VALUES.take(lengths - 1) - 1, facing)
    may = (lengths < manners >> QUEUE_SHIFT) & ((ways != last ^ 2) | (manners & REVERSES != 0))
    is_wanted = (ways != last) | (manners & CRUISES == 0)
    return np.where(may, kept + is_wanted * (ways + 1) * _PLACE_VALUES.take(lengths), queues)


def next_of_each(queues: Floats) -> tuple[Rows, Rows]:
    """For values of `TURNS` that are not empty: what is left without the next turn, and its way."""
    rests, digits = np.divmod(queues.astype(np.intp), 5)
    return rests, digits - 1


def _ways_in(controls: frozenset[str], entity: Entity) -> list[int]:
    return [way for way, name in enumerate(_CONTROLS) if seated(name, entity.seat) in controls]


def read_presses(world: World, entity: Entity) -> None:
    controls = world.input.held - world.previous_input.held
    if controls and (pressed := _ways_in(controls, entity)):
        # Of two presses in one tick, the sideways one goes first: the other may need it.
        last = [facing(entity), *queued(entity)][-1]
        for way in sorted(pressed, key=lambda way: (way - last) % 2 == 0):
            ask(entity, way)


def take_way(world: World, entity: Entity) -> int | None:
    """The way of the step that is due, or None if it stands still."""
    mover, ways, way = entity.parts["grid_mover"], queued(entity), facing(entity)
    if not ways and not mover["cruise"] and mover["controls"]:
        held = _ways_in(world.input.held, entity)
        ways = [way] if way in held else held[:1]
    if ways and (not mover["patient"] or can_step(world, entity, ways[0])):
        _store(entity, ways[1:])
        if mover["reverse"] or ways[0] != opposite(way):  # a rule may have set its heading
            return ways[0]
    return way if mover["cruise"] else None


def can_step(world: World, entity: Entity, way: int) -> bool:
    grid = world.resource(Grid)
    cell = grid.beside(grid.cell_of(entity.position), way)
    return grid.is_open(cell, entity.parts["grid_mover"]["blocked_by"])
