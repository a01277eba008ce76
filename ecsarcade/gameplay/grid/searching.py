"""Functions that look over the grid: free cells, room and the shortest way."""

from typing import Any

import numpy as np

from ecsarcade.core.entity import Entity, point_of
from ecsarcade.gameplay.grid import on_columns, turns
from ecsarcade.gameplay.grid.cells import Grid, degrees_of, facing, way_of
from ecsarcade.gameplay.grid.flood import Flood, Floods
from ecsarcade.schema.declarations import Function
from ecsarcade.schema.errors import Fault
from ecsarcade.schema.operations import finite
from ecsarcade.schema.types import (
    BOOLEAN,
    ENTITY,
    NUMBER,
    VECTOR,
    Type,
    either,
    list_of,
    name_of,
)
from ecsarcade.schema.values import Frame


def mover_of(frame: Frame) -> Entity:
    me: Entity = frame.me
    if "grid_mover" not in me.parts:
        raise Fault(f"{me.type} has no grid_mover now")
    return me


def _surroundings(frame: Frame) -> tuple[Flood, list[int]]:
    """Where self may go, and the cell on each side of it."""
    me, grid = mover_of(frame), frame.world.resource(Grid)
    flood = frame.world.resource(Floods).around(me.parts["grid_mover"]["blocked_by"])
    here = grid.cell_of(me.position)
    return flood, [flood.bit(grid.beside(here, way)) for way in range(4)]


def _room(frame: Frame, heading: float) -> float:
    flood, sides = _surroundings(frame)
    return float(sum(map(int.bit_count, flood.fronts(sides[way_of(heading)] & flood.open))))


def _way_to(frame: Frame, goal: Any) -> float:
    (flood, sides), me = _surroundings(frame), frame.me
    ahead, grid = facing(me), frame.world.resource(Grid)
    ways = [(ahead + turn) % 4 for turn in (0, 1, 3, 2)[: 3 + me.parts["grid_mover"]["reverse"]]]
    own = flood.bit(grid.cell_of(me.position))
    start = 0 if goal is None else flood.bit(grid.cell_of(point_of(goal)))
    # The way to the nearest side cannot lead through self's own cell, so all may share its search.
    nearest = flood.first_reaching(start, sides[0] | sides[1] | sides[2] | sides[3])
    is_settled = nearest is not None and (not nearest or any(nearest & sides[way] for way in ways))
    fronts = [nearest or 0] if is_settled else flood.fronts(start, closed=own)
    arrivals = (way for front in fronts for way in ways if front & sides[way])
    any_open = (way for way in ways if sides[way] & flood.open & ~own)
    return degrees_of(next(arrivals, next(any_open, ahead)))


def _free_cell(frame: Frame, *kinds: str) -> tuple[float, ...]:
    grid: Grid = frame.world.resource(Grid)
    free = np.flatnonzero(~grid.taken(kinds))
    if not len(free):
        return ()
    row, column = divmod(int(free[frame.world.random.randrange(len(free))]), grid.columns)
    return grid.centre((column, row))


def _on_cell(frame: Frame, where: Any, kind: str) -> tuple[Entity, ...]:
    grid = frame.world.resource(Grid)
    return tuple(grid.occupants_of_kind(grid.cell_of(point_of(where)), kind))


def _cell_of(frame: Frame, where: Any) -> tuple[float, ...]:
    column, row = frame.world.resource(Grid).cell_of(point_of(where))
    return float(column), float(row)


def _cell_centre(frame: Frame, cell: tuple[float, float]) -> tuple[float, float]:
    grid: Grid = frame.world.resource(Grid)
    x, y = grid.centre((int(cell[0] // 1), int(cell[1] // 1)))
    return finite(x), finite(y)


def _can_step(frame: Frame, heading: float) -> bool:
    return turns.can_step(frame.world, mover_of(frame), way_of(heading))


def _function(
    run: Any, params: dict[str, Type], returns: Type, doc: str, **options: Any
) -> Function:
    return Function(run.__name__[1:], params, returns, run, doc, needs_frame=True, **options)


_KIND, _POINT = name_of("kind"), either(ENTITY, VECTOR)

FUNCTIONS = [
    _function(
        _free_cell,
        {"kind": _KIND},
        list_of(NUMBER),
        "The centre of a random cell that holds none of these kinds. "
        "With no such cell, an empty list, which is false.",
        repeats=True,
        random=True,
    ),
    _function(
        _on_cell,
        {"where": _POINT, "kind": _KIND},
        list_of(ENTITY),
        "The entities of a kind on the cell of an entity or a position.",
        on_columns=on_columns.on_cell,
    ),
    _function(
        _cell_of,
        {"where": _POINT},
        VECTOR,
        "The column and row there, counted from 0.",
        on_columns=on_columns.cell_of,
    ),
    _function(
        _cell_centre,
        {"cell": VECTOR},
        VECTOR,
        "The position of a [column, row].",
        on_columns=on_columns.cell_centre,
    ),
    _function(
        _can_step,
        {"heading": NUMBER},
        BOOLEAN,
        "Whether the cell on that side of self is on the grid and holds nothing that blocks it.",
        needs_self=True,
        on_columns=on_columns.can_step,
    ),
    _function(
        _room,
        {"heading": NUMBER},
        NUMBER,
        "How many open cells self could reach by a step that way; 0 if it is blocked.",
        needs_self=True,
    ),
    _function(
        _way_to,
        {"goal": _POINT},
        NUMBER,
        "The heading of self's first step on a shortest way there; with no way, an open one.",
        needs_self=True,
    ),
]
