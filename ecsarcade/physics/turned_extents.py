"""`shapes.shape_columns` for many entities at once, to the last bit."""

from collections import defaultdict

import numpy as np

from ecsarcade.core.columns import (
    BOX,
    CIRCLE,
    FORM,
    HALF_HEIGHT,
    HALF_WIDTH,
    POLYGON,
    ROTATION,
    Columns,
    Floats,
    Rows,
)
from ecsarcade.core.leading import LED
from ecsarcade.maths.columns import cos_sin
from ecsarcade.physics import shapes
from ecsarcade.revisions import columns_match_numbers

EXTENTS = FORM, HALF_WIDTH, HALF_HEIGHT
#: Up to so many of one shape are quicker one by one. Tests set it to force a way.
FEW = 8


def turned_extents(columns: Columns, rows: Rows) -> Floats:
    """A row for each of `EXTENTS`."""
    extents, turns = np.empty((len(EXTENTS), len(rows))), columns.arrays[ROTATION][rows]
    _catch_up_boxes(columns, rows)
    alike: dict[int, list[int]] = defaultdict(list)
    own = [columns.parts[row].get("shape") for row in rows.tolist()]
    for index, shape in enumerate(own):
        alike[id(shape)].append(index)
    for indices in alike.values():
        shape = own[indices[0]]
        if len(indices) > FEW and shape and shape["circle"] is None and columns_match_numbers():
            some = np.array(indices)
            extents[:, some] = _of_one_shape(shape, turns[some])
            continue
        for index in indices:
            found = shapes.shape_columns(shape, turns.item(index))
            extents[:, index] = [found[column] for column in EXTENTS]
    return extents


def refresh_turned(columns: Columns, rows: Rows) -> bool:
    """`shapes.refresh`, for many that have turned. Tells whether any has corners."""
    if not len(cornered := rows[columns.arrays[FORM].take(rows) > CIRCLE]):
        return False
    columns.data[np.array(EXTENTS)[:, None], cornered] = turned_extents(columns, cornered)
    return True


def _catch_up_boxes(columns: Columns, rows: Rows) -> None:
    """A crowd may have set their sizes in the very columns that a turn overwrites."""
    if len(led := rows[columns.arrays[LED].take(rows) != 0.0]):
        for row in led[columns.arrays[FORM].take(led) == BOX].tolist():
            columns.parts[row] = columns.parts[row].caught_up(columns.cells, row)


def _of_one_shape(shape: shapes.Shape, turns: Floats) -> Floats:
    (cos, sin), (xs, ys) = cos_sin(turns), np.array(shapes.outline(shape)).T[:, :, None]
    extents = np.full((len(EXTENTS), len(turns)), POLYGON)
    extents[1] = np.abs(xs * cos - ys * sin).max(axis=0)
    extents[2] = np.abs(xs * sin + ys * cos).max(axis=0)
    if shape["box"] is not None:
        extents[:, turns % 180 == 0] = [[BOX], [shape["box"][0] / 2], [shape["box"][1] / 2]]
    return extents
