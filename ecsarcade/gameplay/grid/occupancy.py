"""Finds the entities on a cell, through an index once a few cells are asked about in one tick."""

from bisect import bisect_left, bisect_right
from math import ceil, floor
from typing import Any

import numpy as np

from ecsarcade.core.columns import (
    HALF_HEIGHT,
    HALF_SIZE,
    HALF_WIDTH,
    POSITION,
    Floats,
    Rows,
    X,
    Y,
)
from ecsarcade.core.world import World
from ecsarcade.physics.shape_index import ShapeIndex
from ecsarcade.schema.types import Point

#: Up to so many rows, a loop is quicker than NumPy.
FEW = 32
#: The index is made after so many searches in a tick, which take about as long as that does.
SEARCHES_BEFORE_INDEX = 3
#: To list one row again takes as long as to make the index of so many.
_ROWS_A_CHANGE = 64
_ROW_LENGTH = float(1 << 24)  # cells this far apart may share a key, which costs only a test
_ROUNDING = 1e-6  # of a cell
_AXES = (X, HALF_WIDTH), (Y, HALF_HEIGHT)
_OTHER_CORNERS = np.array([[0.0, 1.0], [1.0, 0.0], [1.0, 1.0]])[:, :, None]


def cells_spanned(
    places: Floats, halves: Floats, corner: Floats, side: float
) -> tuple[Floats, Floats]:
    """The first and the last cell that each may be on. If they are the same, it surely is."""
    at, reach = (places - corner) / side - 0.5, np.maximum(halves / side, 0.5)
    reach += _ROUNDING
    return np.ceil(at - reach), np.floor(at + reach)


class Occupancy:
    """The index, and the searches that do without it.

    Unless its stamp shows that nothing has moved, a use of the index first compares the columns
    with a copy. A few rows that have changed are listed again; more drop the index.
    """

    def __init__(self, world: World, origin: Point, side: float) -> None:
        self._world, self._origin, self._side = world, origin, side
        self._keys: Any = None  # a view, which gives Python floats
        self._tick = self._searches = 0
        self._shapes = world.resource(ShapeIndex)
        self._stamp: object = None

    def rows_at(self, cell: tuple[int, int], centre: Point) -> list[int]:
        """Those whose position is in the cell, or whose box covers its centre."""
        columns = self._world.columns
        cells, id_of, half, (x, y) = columns.cells, columns.id_of, self._side / 2, centre
        xs, ys, widths, heights = cells[X], cells[Y], cells[HALF_WIDTH], cells[HALF_HEIGHT]
        found = []
        for row in range(columns.count) if columns.count <= FEW else self._near(cell, centre):
            if (reach := widths[row]) < half:
                reach = half
            if -reach <= xs[row] - x < reach and id_of[row]:
                reach = heights[row] if heights[row] > half else half
                if -reach <= ys[row] - y < reach:
                    found.append(row)
        return found

    def _near(self, cell: tuple[int, int], centre: Point) -> Any:
        """At least those rows, each once."""
        world, (column, row) = self._world, cell
        if (stamp := self._shapes.stamp()) is None or stamp != self._stamp:
            self._stamp = stamp
            if self._keys is not None:
                self._notice_changes()
        if self._keys is None:
            self._searches = self._searches + 1 if self._tick == world.tick else 1
            self._tick = world.tick
            if self._searches <= SEARCHES_BEFORE_INDEX:
                return self._thin(None, centre)
            self._index()
        is_listed = abs(column) < _ROW_LENGTH > abs(row)
        key = row * _ROW_LENGTH + column if is_listed else np.inf
        first = bisect_left(self._keys, key)
        listed = self._rows[first : bisect_right(self._keys, key, first)]
        if not (self._large or key in self._moved):
            return listed
        large = self._large if len(self._large) <= FEW else self._thin(self._large_rows(), centre)
        return {*listed, *self._moved.get(key, ()), *large}

    def _large_rows(self) -> Rows:
        if len(self._large_array) != len(self._large):
            self._large_array: Rows = np.fromiter(self._large, np.intp)
        return self._large_array

    def _thin(self, rows: Rows | None, centre: Point) -> list[int]:
        """Those of some rows, or of all, that are on the cell or at its border."""
        columns = self._world.columns
        data = columns.data[:, : columns.count] if rows is None else columns.copy_geometry(rows)
        offsets = np.abs(data[POSITION] - np.array(centre)[:, None])
        is_near = offsets <= np.maximum(data[HALF_SIZE], self._side / 2)
        near = (is_near[0] & is_near[1]).nonzero()[0]
        found: list[int] = (near if rows is None else rows[near]).tolist()
        return found

    def _index(self) -> None:
        columns = self._world.columns
        data, rows = columns.data, columns.ids.nonzero()[0]
        self._watched = [data[POSITION].reshape(-1), data[HALF_SIZE].reshape(-1), columns.ids]
        self._copies = [each.tobytes() for each in self._watched]
        places, halves = data[POSITION].take(rows, 1), data[HALF_SIZE].take(rows, 1)
        first, last = cells_spanned(places, halves, np.array(self._origin)[:, None], self._side)
        fits = (last - first < 2) & (np.abs(first) < _ROW_LENGTH / 2)
        is_small = fits[0] & fits[1]
        #: Those that are too large or too far off to be listed, and those listed since, by key.
        self._large: set[int] = set(rows.compress(~is_small).tolist())
        self._moved: dict[float, list[int]] = {}
        self._large_array, self._changes = rows[:0], 0
        if self._large:
            rows, first, last = (each.compress(is_small, -1) for each in (rows, first, last))
        if np.count_nonzero(first != last):
            cells = first + _OTHER_CORNERS
            corner, more = (cells <= last).all(axis=1).nonzero()
            first, rows = np.hstack([first, cells[corner, :, more].T]), np.append(rows, rows[more])
        keys = first[1] * _ROW_LENGTH + first[0]
        order = keys.argsort()
        self._keys, self._rows = keys.take(order).data, rows.take(order).data

    def _notice_changes(self) -> None:
        columns = self._world.columns
        if columns.ids is not self._watched[-1]:  # the table has grown
            self._keys, self._searches = None, 0
            return
        changed, most = set[int](), FEW // 2 + columns.count // _ROWS_A_CHANGE
        for at, (now, copy) in enumerate(zip(self._watched, self._copies, strict=True)):
            if not copy.startswith(now.data):
                places = (now != np.frombuffer(copy, now.dtype)).nonzero()[0]
                self._changes += len(places)
                # What is listed again stays in its old place too, so that is not done for ever.
                if len(places) > most or self._changes > columns.count:
                    self._keys, self._searches = None, 0
                    return
                self._copies[at] = now.tobytes()
                changed.update([place % len(columns.ids) for place in places.tolist()])
        for row in filter(columns.id_of.__getitem__, changed):
            self._list_again(row)

    def _list_again(self, row: int) -> None:
        """`cells_spanned`, for one."""
        cells, side, spans = self._world.columns.cells, self._side, []
        for (place, half), origin in zip(_AXES, self._origin, strict=True):
            at = (cells[place][row] - origin) / side - 0.5
            reach = max(cells[half][row] / side, 0.5) + _ROUNDING
            if not (reach < 1 and abs(at) < _ROW_LENGTH / 2):
                self._large.add(row)
                return
            spans.append(range(ceil(at - reach), floor(at + reach) + 1))
        for down in spans[1]:
            for across in spans[0]:
                self._moved.setdefault(down * _ROW_LENGTH + across, []).append(row)
