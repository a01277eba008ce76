"""The grid's functions and actions for a crowd. Each does what its declaration's `run` does."""

from typing import Any

import numpy as np

from ecsarcade.core.columns import HALF_SIZE, POSITION, RESTING_HEADING, Rows
from ecsarcade.crowds.batch import Context
from ecsarcade.crowds.functions import point
from ecsarcade.crowds.surroundings import Found, near_pairs, rows_of_kind
from ecsarcade.crowds.values import Array, finite, list_of, numbers, vectors, widened
from ecsarcade.gameplay.grid import targets, turns
from ecsarcade.gameplay.grid.cells import Grid, way_of, ways_of
from ecsarcade.gameplay.grid.columns import EVERY, manners_of


def cell_of(context: Context, where: Any) -> Any:
    grid, (x, y) = context.batch.world.resource(Grid), point(context, where)
    return list_of([_whole((x - grid.left) / grid.side), _whole((y - grid.top) / grid.side)])


def cell_centre(context: Context, cell: Any) -> Any:
    grid, (column, row) = context.batch.world.resource(Grid), map(_whole, vectors(cell))
    return list_of([finite(each) for each in grid.centre((column, row))])


def on_cell(context: Context, where: Any, kind: Any) -> Found:
    world, rows = context.batch.world, rows_of_kind(context, kind)
    data, grid = world.columns.data, world.resource(Grid)
    centre = cell_centre(context, cell_of(context, where))
    centres = np.array([widened(each, context.size) for each in centre])
    places = data[POSITION].take(rows, 1)
    reaches = np.maximum(data[HALF_SIZE].take(rows, 1), grid.side / 2)
    lanes, found = near_pairs(centres, 0.0, places, reaches)
    world.spend(10 * context.size + len(lanes) // 2)
    offsets, reaches = places.take(found, 1) - centres.take(lanes, 1), reaches.take(found, 1)
    is_on = ((-reaches <= offsets) & (offsets < reaches)).all(axis=0)
    return Found(lanes[is_on], rows.take(found[is_on]))


def can_step(context: Context, heading: Any) -> Any:
    world, rows = context.batch.world, _movers(context)
    for kinds, _ in targets.by_barriers(world, rows, np.ones(context.size, np.bool_)):
        for kind in kinds:
            rows_of_kind(context, kind)
    world.spend(10 * context.size)
    is_open = targets.can_step(world, rows, _ways(context, heading))
    if is_open is None:
        context.refuse("can_step() looks among very large shapes, or from very far away")
    return is_open


def turn(context: Context, heading: Any) -> None:
    batch, rows = context.batch, _movers(context)
    queues, facing = batch.arrays[turns.TURNS][rows], ways_of(batch.arrays[RESTING_HEADING][rows])
    manners = manners_of(batch.columns, rows)
    batch.write(turns.TURNS, rows, turns.ask_each(queues, manners, facing, _ways(context, heading)))


def _movers(context: Context) -> Rows:
    if not context.batch.read(EVERY, context.lanes).all():
        context.refuse("it fails")
    return context.lanes.rows


def _ways(context: Context, heading: Any) -> Rows:
    heading = numbers(heading)
    return ways_of(heading) if type(heading) is Array else np.full(context.size, way_of(heading))


def _whole(number: Any) -> Any:
    """Rounded down, and never -0."""
    return finite(np.floor(number) if type(number) is Array else number // 1) + 0.0
