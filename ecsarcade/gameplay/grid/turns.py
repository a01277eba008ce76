"""The turns that a grid mover has yet to make."""

from collections.abc import Sequence

from ecsarcade.core.columns import column
from ecsarcade.core.controls import seated
from ecsarcade.core.entity import Entity
from ecsarcade.core.world import World
from ecsarcade.gameplay.grid.cells import Grid, facing, opposite

MOST_TURNS = 8
#: The queue as digits of base 5, the next turn lowest. As a column it is part of the hash.
TURNS = column("grid_turns", only_with="grid_mover")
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
    mover = entity.parts["grid_mover"]
    keeps_one = mover["patient"] or not mover["active"]
    ways = [] if keeps_one else queued(entity)
    last = ways[-1] if ways else facing(entity)
    if len(ways) >= mover["queue"] or (way == opposite(last) and not mover["reverse"]):
        return False
    is_wanted = way != last or not mover["cruise"]
    _store(entity, [*ways, way] if is_wanted else ways)
    return is_wanted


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
