"""Hot numbers, one NumPy row of `Columns.data` for each, indexed by an entity's `row`."""

import math
from collections.abc import Set
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Rows = NDArray[np.intp]
Mask = NDArray[np.bool_]
Cells = Any  # a 2-D memoryview: `cells[COLUMN, row]` is a Python float, several times quicker


class ColumnInfo(NamedTuple):
    name: str
    default: float
    hashed: bool
    only_with: str | None


DECLARED: list[ColumnInfo] = []


def column(
    name: str, default: float = 0.0, *, hashed: bool = True, only_with: str | None = None
) -> int:
    """Declare a number that every entity has, at import. Looks are not `hashed`.

    In a game with no component `only_with`, it costs no time or memory, and must not be written.
    """
    info = ColumnInfo(name, default, hashed, only_with)
    if info not in DECLARED:
        DECLARED.append(info)
    return DECLARED.index(info)


# Pairs lie side by side, so that one NumPy call serves both axes.
X, Y = column("x"), column("y")
START_X, START_Y = column("start_x", hashed=False), column("start_y", hashed=False)
VX, VY = column("vx"), column("vy")
HALF_WIDTH, HALF_HEIGHT = column("half_width"), column("half_height")
POSITION, START = slice(X, Y + 1), slice(START_X, START_Y + 1)
VELOCITY, HALF_SIZE = slice(VX, VY + 1), slice(HALF_WIDTH, HALF_HEIGHT + 1)

FORM = column("form")
NO_SHAPE, CIRCLE, BOX, POLYGON = 0.0, 1.0, 2.0, 3.0  # lines and rotated boxes are polygons
ROTATION = column("rotation")
GRAVITY = column("gravity")
TICKS_LEFT = column("ticks_left", math.inf)
TIME_SCALE = column("time_scale", 1.0)
#: The time scale once an entity has begun to take steps, and 0 in the tick of its spawn.
RATE = column("rate", hashed=False)
#: The heading that an entity keeps while it stands still.
RESTING_HEADING = column("resting_heading")


class Occupant(Protocol):
    cells: Cells
    row: int


class Columns:
    """Rows are reused, so their order means nothing. Those below `count` may be in use."""

    def __init__(self, components: Set[str]) -> None:
        self.defaults: Floats = np.array([info.default for info in DECLARED])
        self.count = 0
        self.data: Floats = np.empty((len(self.defaults), 0))
        self.ids: NDArray[np.int64] = np.zeros(0, np.int64)  # 0 in a free row
        self.types: Rows = np.zeros(0, np.intp)  # `Prefab.index`; 0 in a free row
        self.flags: NDArray[np.int64] = np.zeros(0, np.int64)  # a bit for each component
        self.cells: Cells = None
        self._free: list[int] = []
        self._leaving: list[Occupant] = []
        self._awake: set[int] = set()
        #: The columns that this game uses. The rest are never touched, so they get no real memory.
        self.runs: list[slice] = []
        self.serve(components)
        self._grow(64)

    def serve(self, components: Set[str]) -> None:
        """Bring the columns of these components into use."""
        for index, info in enumerate(DECLARED[: len(self.defaults)]):
            if index not in self._awake and info.only_with in (None, *components):
                self._awake.add(index)
                self.data[index] = info.default
        starts = sorted(index for index in self._awake if index - 1 not in self._awake)
        ends = sorted(index + 1 for index in self._awake if index + 1 not in self._awake)
        self.runs = [slice(start, end) for start, end in zip(starts, ends, strict=True)]

    def fill(self, rows: Rows | slice, values: Floats) -> None:
        """Give each of some rows the same value in each column."""
        for run in self.runs:
            self.data[run, rows] = values[run, None]

    def copy_of(self, rows: Rows) -> Floats:
        copy = np.empty((len(self.defaults), len(rows)))
        copy[:] = self.defaults[:, None]
        for run in self.runs:
            self.data[run].take(rows, axis=1, out=copy[run], mode="clip")
        return copy

    @property
    def used(self) -> Floats:
        """The columns of every row that may be in use. Free rows hold the defaults."""
        if self._leaving:
            self.sweep()
        return self.data[:, : self.count]

    def take(self, wanted: int) -> list[int]:
        kept = max(0, len(self._free) - wanted)
        rows = self._free[kept:]
        del self._free[kept:]
        if missing := wanted - len(rows):
            rows += range(self.count, self.count + missing)
            self.count += missing
            if self.count > len(self.ids):
                self._grow(self.count + self.count // 4)
        return rows

    def occupy(
        self, rows: list[int], first_id: int, type_: int, flags: int, values: Floats
    ) -> None:
        """Give some taken rows to entities that are alike, and whose ids follow each other."""
        if len(rows) > 1:
            index = np.array(rows)
            self.fill(index, values)
            self.ids[index] = np.arange(first_id, first_id + len(rows))
            self.types[index], self.flags[index] = type_, flags
            return
        (row,), (ids, types, all_flags) = rows, self._labels
        ids[row], types[row], all_flags[row] = first_id, type_, flags
        for run in self.runs:
            self.data[run, row] = values[run]

    def release(self, occupant: Occupant) -> None:
        """Its row is in no group from now on. The numbers go at the next sweep, in bulk."""
        row, (ids, types, flags) = occupant.row, self._labels
        ids[row] = types[row] = flags[row] = 0
        self._leaving.append(occupant)

    def sweep(self) -> None:
        """Free the released rows. Their occupants keep a copy of their last values."""
        leaving, self._leaving = self._leaving, []
        rows = [occupant.row for occupant in leaving]
        if not rows:
            return
        index = np.array(rows)
        last_values = memoryview(self.copy_of(index).data)
        self.fill(index, self.defaults)
        self._free += rows
        for row, occupant in enumerate(leaving):
            occupant.cells, occupant.row = last_values, row

    def _grow(self, capacity: int) -> None:
        self.sweep()
        old = len(self.ids)
        data = np.zeros((len(self.defaults), capacity))
        for run in self.runs:
            data[run, :old] = self.data[run]
        self.data, self.cells = data, memoryview(data.data)
        self.fill(slice(old, None), self.defaults)
        self.ids, self.types, self.flags = (
            np.concatenate([labels, np.zeros(capacity - old, labels.dtype)])
            for labels in (self.ids, self.types, self.flags)
        )
        self._labels = [memoryview(labels.data) for labels in (self.ids, self.types, self.flags)]
