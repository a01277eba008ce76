"""The functions of cells, for a crowd. Each gives what its declaration's `run` does."""

from typing import Any

import numpy as np

from ecsarcade.core.columns import HALF_SIZE, POSITION
from ecsarcade.crowds.batch import Context
from ecsarcade.crowds.functions import point
from ecsarcade.crowds.surroundings import Found, near_pairs, rows_of_kind
from ecsarcade.crowds.values import Array, finite, list_of, vectors, widened
from ecsarcade.gameplay.grid.cells import Grid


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


def _whole(number: Any) -> Any:
    """Rounded down, and never -0."""
    return finite(np.floor(number) if type(number) is Array else number // 1) + 0.0
