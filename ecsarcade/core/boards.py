"""The boards of a level, and the questions about their cells that take no entity."""

import math
from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ecsarcade.core.columns import Mask, Rows
from ecsarcade.core.roles import keeps
from ecsarcade.core.world import World
from ecsarcade.schema.boards import MOST_VALUES, SECTION, Layout
from ecsarcade.schema.operations import check_length, finite
from ecsarcade.schema.types import Point

Cells = tuple[Point, ...]
Values = str | tuple[str, ...]
#: The first column and row, and those after the last.
Window = tuple[int, int, int, int]

_MOST_KEPT_CELLS = 20_000  # up to so many, each cell's [column, row] is made only once


class Board:
    """A view of one of `World.board_codes`. It keeps nothing that depends on them."""

    def __init__(self, world: World, name: str, layout: Layout) -> None:
        self._world, self.name, self.layout = world, name, layout
        self.codes = world.board_codes[name]
        #: The same bytes, by row and column.
        self.grid: NDArray[np.uint8] = np.frombuffer(self.codes, np.uint8).reshape(layout.rows, -1)

    def cell_at(self, point: Point) -> Point:
        (left, top), (width, height) = self.layout.origin, self.layout.cell
        return finite((point[0] - left) // width) + 0.0, finite((point[1] - top) // height) + 0.0

    def point_at(self, cell: Point) -> Point:
        (left, top), (width, height) = self.layout.origin, self.layout.cell
        x, y = left + (cell[0] // 1 + 0.5) * width, top + (cell[1] // 1 + 0.5) * height
        return finite(x), finite(y)

    def is_solid_at(self, point: Point) -> bool:
        index = self.layout.index(self.cell_at(point))
        return index is not None and bool(self.layout.solid_table[self.codes[index]])

    def window(self, box: tuple[float, float, float, float]) -> Window:
        """The cells that a box's left, top, right and bottom reach into."""
        layout = self.layout
        (x, y), (width, height), columns, rows = layout.origin, layout.cell, *self.grid.shape[::-1]
        return (
            int(min(max((box[0] - x) / width, 0), columns)),
            int(min(max((box[1] - y) / height, 0), rows)),
            int(min(max((box[2] - x) / width + 1, 0), columns)),
            int(min(max((box[3] - y) / height + 1, 0), rows)),
        )

    def solids_in(self, window: Window) -> Mask | None:
        """By row and column of the window. None if no cell in it is solid."""
        left, top, right, bottom = window
        flags = self.grid[top:bottom, left:right].tobytes().translate(self.layout.solid_table)
        self._world.spend(2 + len(flags) // 256)
        return np.frombuffer(flags, np.bool_).reshape(bottom - top, -1) if 1 in flags else None

    def first_solid(self, start: Point, end: Point) -> float | None:
        """The fraction of a segment at which it enters a solid cell; 0 if it starts in one."""
        layout, solid = self.layout, self.layout.solid_table
        counts = layout.columns, layout.rows
        at = [(start[axis] - layout.origin[axis]) / layout.cell[axis] for axis in (0, 1)]
        way = [finite((end[axis] - start[axis]) / layout.cell[axis]) for axis in (0, 1)]
        fraction, last = 0.0, 1.0
        for axis in (0, 1):
            if way[axis]:
                near, far = sorted((-at[axis] / way[axis], (counts[axis] - at[axis]) / way[axis]))
                fraction, last = max(fraction, near), min(last, far)
            elif not 0 <= at[axis] < counts[axis]:
                return None
        if fraction >= last:
            return None
        cell = [_entered(at[a] + way[a] * fraction, way[a], counts[a]) for a in (0, 1)]
        self._world.spend(4 + int((abs(way[0]) + abs(way[1])) * (last - fraction)))
        while 0 <= cell[0] < counts[0] and 0 <= cell[1] < counts[1] and fraction <= 1:
            if solid[self.codes[cell[1] * counts[0] + cell[0]]]:
                return fraction
            across = (cell[0] + (way[0] > 0) - at[0]) / way[0] if way[0] else math.inf
            down = (cell[1] + (way[1] > 0) - at[1]) / way[1] if way[1] else math.inf
            # One axis at a time, so that nothing slips between two cells that meet at a corner.
            axis, fraction = (0, across) if across <= down else (1, down)
            cell[axis] += 1 if way[axis] > 0 else -1
        return None

    def cells_of(self, values: Values) -> Cells:
        return self._cells(self.indices_of(values))

    def indices_of(self, values: Values) -> Rows:
        """In reading order."""
        indices = np.frombuffer(self._holding(values), np.bool_).nonzero()[0]
        self._world.spend(len(indices) // 16)
        return indices

    def flood(self, start: Point, values: Values) -> Cells:
        """The cells of these values that join one by their sides, nearest first."""
        layout, holding = self.layout, self._holding(values)
        if (index := layout.index(start)) is None:
            return ()
        # A closed column and two closed rows lie round it, so that no step needs a test.
        stride = layout.columns + 1
        is_open = bytearray(stride * (layout.rows + 2))
        inner = np.frombuffer(is_open, np.uint8).reshape(-1, stride)[1:-1, :-1]
        inner[...] = np.frombuffer(holding, np.uint8).reshape(self.grid.shape)
        first = index + index // layout.columns + stride
        found, skipped, is_open[first] = [first], 1 - is_open[first], 0
        for here in found:  # it grows meanwhile
            for beside in (here + 1, here + stride, here - 1, here - stride):
                if is_open[beside]:
                    is_open[beside] = 0
                    found.append(beside)
        self._world.spend(30 + len(found))
        padded = np.array(found[skipped:], np.intp) - stride
        return self._cells(padded - padded // stride)

    def paint_cells(self, cells: Iterable[Point], value: str) -> None:
        code = self.layout.code(value)
        for index in map(self.layout.index, cells):
            if index is not None:
                self.codes[index] = code

    def paint_shape(self, at: Point, half: Point, is_round: bool, value: str) -> None:
        """The cells whose centres lie in a circle or a box."""
        (x, y), layout = at, self.layout
        left, top, right, bottom = self.window((x - half[0], y - half[1], x + half[0], y + half[1]))
        self._world.spend(20 + (right - left) * (bottom - top) // 128)
        across = layout.origin[0] + (np.arange(left, right) + 0.5) * layout.cell[0] - x
        down = layout.origin[1] + (np.arange(top, bottom)[:, None] + 0.5) * layout.cell[1] - y
        if is_round:
            is_inside = across * across + down * down < half[0] * half[0]
        else:
            is_inside = (across >= -half[0]) & (across < half[0])
            is_inside = is_inside & (down >= -half[1]) & (down < half[1])
        self.grid[top:bottom, left:right][is_inside] = layout.code(value)

    def _holding(self, values: Values) -> bytearray:
        """For each cell, 1 if it holds one of these."""
        table = bytearray(MOST_VALUES)
        values = (values,) if isinstance(values, str) else values
        for value in values:
            table[self.layout.code(value)] = 1
        self._world.spend(4 + len(values) // 4 + len(self.codes) // 256)
        return self.codes.translate(table)

    def _cells(self, indices: Rows) -> Cells:
        check_length(3 * len(indices))  # a cell is a list, with two items
        if len(self.codes) > _MOST_KEPT_CELLS:
            self._world.allocate(len(indices))
            return self._new_cells(indices)
        self._world.allocate(len(indices) // 4)
        return tuple(self._every_cell.take(indices).tolist())

    def _new_cells(self, indices: Rows) -> Cells:
        rows, columns = np.divmod(indices, self.layout.columns)
        return tuple(zip(columns.astype(float).tolist(), rows.astype(float).tolist(), strict=True))

    @cached_property
    def _every_cell(self) -> NDArray[Any]:
        return np.fromiter(self._new_cells(np.arange(len(self.codes))), object)


def _entered(at: float, way: float, count: int) -> int:
    """The column or row that a way goes on in. On a border, that is the one ahead."""
    return min(max(math.ceil(at) - 1 if way < 0 else math.floor(at), 0), count - 1)


@keeps()
class Boards:
    """A resource of the world."""

    def __init__(self, world: World) -> None:
        self._world = world
        self.learn_content()

    def learn_content(self) -> None:
        world, sections = self._world, self._world.game.sections
        self.by_name = {n: Board(world, n, each.fixed) for n, each in sections[SECTION].items()}

    @property
    def in_play(self) -> list[Board]:
        """A screen neither shows its game's boards nor has anything stopped by them."""
        world = self._world
        if not self.by_name or world.game.sections["screens"].get(world.level.name) is world.level:
            return []
        return list(self.by_name.values())

    @property
    def solid(self) -> list[Board]:
        """Those in play that have a solid value."""
        return [board for board in self.in_play if board.layout.solids]
