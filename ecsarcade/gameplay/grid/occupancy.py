"""Finds the entities on a cell, through an index once many cells are asked about in one tick."""

from bisect import bisect_left, bisect_right
from typing import Any

import numpy as np

from ecsarcade.core.columns import HALF_HEIGHT, HALF_SIZE, HALF_WIDTH, POSITION, Rows, X, Y
from ecsarcade.core.world import World
from ecsarcade.physics.shape_index import ShapeIndex
from ecsarcade.schema.types import Point

#: Up to so many rows, a loop is quicker than NumPy.
FEW = 32
#: The index is made after so many searches in a tick. With no more rows than `MANY`, it is made
#: only if nothing moves meanwhile, and dropped when something does.
SEARCHES_BEFORE_INDEX, MANY = 16, 512
_MOST_CHANGED = 256  # rows, before the index is dropped
_WATCHED = X, Y, HALF_WIDTH, HALF_HEIGHT
_ROW_LENGTH = float(1 << 24)  # cells this far apart may share a key, which costs only a test
_ROUNDING = 1e-6  # of a cell


class Occupancy:
    """The index, and the searches that do without it.

    Unless its stamp shows that nothing has moved, a use of the index first compares the columns
    with a copy. Rows that have changed are tested separately from then on.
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

    def _near(self, cell: tuple[int, int], centre: Point) -> list[int]:
        world = self._world
        if (stamp := self._shapes.stamp()) is None or stamp != self._stamp:
            self._stamp = stamp
            if world.columns.count <= MANY:
                self._keys, self._searches = None, 0
            elif self._keys is not None:
                self._notice_changes()
        if self._keys is None:
            self._searches = self._searches + 1 if self._tick == world.tick else 1
            self._tick = world.tick
            if self._searches <= SEARCHES_BEFORE_INDEX:
                return self._thin(None, centre)
            self._index()
        key = cell[1] * _ROW_LENGTH + cell[0] if max(map(abs, cell)) < _ROW_LENGTH else np.inf
        first = bisect_left(self._keys, key)
        listed: list[int] = self._rows[first : bisect_right(self._keys, key, first)].tolist()
        if not len(others := self._others):
            return listed
        near = others.tolist() if len(others) <= FEW else self._thin(others, centre)
        return list({*listed, *near})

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
        self._copies = [bytearray(columns.cells[column]) for column in _WATCHED]
        data = columns.data
        at = (data[POSITION] - np.array(self._origin)[:, None]) / self._side - 0.5
        reach = np.maximum(data[HALF_SIZE] / self._side, 0.5) + _ROUNDING
        first, last = np.ceil(at - reach), np.floor(at + reach)
        is_small = ((last - first < 2) & (np.abs(at) < _ROW_LENGTH / 2)).all(axis=0)
        is_used = columns.ids != 0
        self._others = (is_used & ~is_small).nonzero()[0]
        # A free row may be given to an entity whose numbers are just those that it holds.
        self._is_unlisted, self._version = ~is_used, self._world.version
        keys, rows = [], []
        for corner in ((0, 0), (0, 1), (1, 0), (1, 1)):
            cell = first + np.array(corner)[:, None]
            rows.append((is_used & is_small & (cell <= last).all(axis=0)).nonzero()[0])
            keys.append((cell[1] * _ROW_LENGTH + cell[0])[rows[-1]])
        order = np.concatenate(keys).argsort()
        self._keys, self._rows = np.concatenate(keys)[order].data, np.concatenate(rows)[order].data
        self._changed = 0

    def _notice_changes(self) -> None:
        columns = self._world.columns
        if len(columns.ids) != len(self._is_unlisted):
            self._keys, self._searches = None, 0
            return
        changes = []
        for column, copy in zip(_WATCHED, self._copies, strict=True):
            if not copy.startswith(columns.cells[column]):
                changes.append((columns.data[column] != np.frombuffer(copy)).nonzero()[0])
                memoryview(copy)[:] = columns.cells[column].cast("B")
        if self._version != self._world.version:
            self._version = self._world.version
            changes.append((self._is_unlisted & (columns.ids != 0)).nonzero()[0])
            self._is_unlisted[changes[-1]] = False
        self._changed += sum(map(len, changes))
        if self._changed > _MOST_CHANGED:
            self._keys, self._searches = None, 0
        elif changes:
            self._others = np.concatenate([self._others, *changes])
