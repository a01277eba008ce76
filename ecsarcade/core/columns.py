"""Hot numbers, one NumPy row of `Columns.data` for each, indexed by an entity's `row`."""

import math
from functools import lru_cache
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Rows = NDArray[np.intp]
Mask = NDArray[np.bool_]
#: A view of each column: `cells[COLUMN][row]` is a Python float, quicker than from NumPy.
Cells = Any
_SMALL = 256  # up to here, NumPy is quicker on whole, unbroken columns than on the part in use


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


class Motion:
    """Views for work on every row, made once: slicing costs as much as a small sum does."""

    def __init__(self, data: Floats) -> None:
        self.geometry = data[: HALF_SIZE.stop]
        self.position, self.start, self.half_size = data[POSITION], data[START], data[HALF_SIZE]
        self.x, self.y, self.vx, self.vy = data[X], data[Y], data[VX], data[VY]
        self.rate, self.time_scale = data[RATE], data[TIME_SCALE]
        #: For anyone's passing results.
        self.scratch: Floats = np.empty((2, data.shape[1]))
        self.scratch_x, self.scratch_y = self.scratch


@lru_cache(maxsize=64)
def _layout(components: frozenset[str], declared: int) -> tuple[Floats, list[slice]]:
    """Each column's default, and the runs of columns that these components use."""
    infos = DECLARED[:declared]
    awake = {index for index, info in enumerate(infos) if info.only_with in (None, *components)}
    starts = sorted(index for index in awake if index - 1 not in awake)
    ends = sorted(index + 1 for index in awake if index + 1 not in awake)
    return np.array([info.default for info in infos]), list(map(slice, starts, ends))


class Columns:
    """Rows are reused, so their order means nothing. Those below `count` may be in use."""

    def __init__(self, components: frozenset[str]) -> None:
        self._served = components
        #: `runs` are the columns that this game uses. The rest are never touched, so they get no
        #: real memory.
        self.defaults, self.runs = _layout(components, len(DECLARED))
        self.count = 0
        #: Grows whenever a rule or `Entity.jump` writes a position, a rotation or a shape.
        self.jumps = 0
        self.data: Floats = np.empty((len(self.defaults), 0))
        self.ids: NDArray[np.int64] = np.zeros(0, np.int64)  # 0 in a free row
        self.types: Rows = np.zeros(0, np.intp)  # `Prefab.index`; 0 in a free row
        self.flags: NDArray[np.int64] = np.zeros(0, np.int64)  # a bit for each component
        self.cells: Cells = None
        self._leaving: list[int] = []
        self._destroyed_views: list[Occupant] = []  # those of them that keep their last values
        self._free: list[int] = []
        self._motion: Motion | None = None
        self._grow(64)

    def serve(self, components: frozenset[str]) -> None:
        """Bring the columns of further components into use."""
        added = components - self._served
        if not added:
            return
        self._served |= added
        self.runs = _layout(self._served, len(self.defaults))[1]
        for index, info in enumerate(DECLARED[: len(self.defaults)]):
            if info.only_with in added:
                self.data[index] = info.default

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

    def copy_geometry(self, rows: Rows) -> Floats:
        """Some rows' position, start, velocity and half size, under the usual column numbers."""
        return self.data[:FORM].take(rows, axis=1)

    @property
    def used(self) -> Floats:
        """The columns of every row that may be in use. Free rows hold the defaults."""
        if self._leaving:
            self.sweep()
        return self.data[:, : self.count]

    @property
    def motion(self) -> Motion:
        """Like `used`, but it may hold some more free rows."""
        if self._leaving:
            self.sweep()
        if self._motion is None:
            self._motion = Motion(self.data if len(self.ids) <= _SMALL else self.used)
        return self._motion

    def take(self, wanted: int) -> list[int]:
        kept = max(0, len(self._free) - wanted)
        rows = self._free[kept:]
        del self._free[kept:]
        if missing := wanted - len(rows):
            rows += range(self.count, self.count + missing)
            self.count += missing
            self._motion = None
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
        (row,) = rows
        self.id_of[row], self._type_of[row], self._flags_of[row] = first_id, type_, flags
        for run in self.runs:
            self.data[run, row] = values[run]

    def release(self, occupant: Occupant) -> None:
        """Its row is in no group from now on. The numbers go at the next sweep, in bulk."""
        row = occupant.row
        self.id_of[row] = self._type_of[row] = self._flags_of[row] = 0
        self._leaving.append(row)
        self._destroyed_views.append(occupant)

    def vacate(self, rows: list[int]) -> None:
        """`release`, for rows whose last values nobody can ask for."""
        id_of, type_of, flags_of = self.id_of, self._type_of, self._flags_of
        for row in rows:
            id_of[row] = type_of[row] = flags_of[row] = 0
        self._leaving += rows

    def sweep(self) -> None:
        """Free the released rows. Their occupants keep a copy of their last values."""
        if not self._leaving:
            return
        index = np.array(self._leaving)
        if destroyed := self._destroyed_views:
            kept = index if len(destroyed) == len(index) else np.array([o.row for o in destroyed])
            last_values = self.copy_of(kept).tolist()
            for row, occupant in enumerate(destroyed):
                occupant.cells, occupant.row = last_values, row
        self.fill(index, self.defaults)
        self._free += self._leaving
        self._leaving, self._destroyed_views = [], []

    def _grow(self, capacity: int) -> None:
        self.sweep()
        old = len(self.ids)
        data = np.zeros((len(self.defaults), capacity))
        for run in self.runs:
            data[run, :old] = self.data[run]
        self.data, self.cells = data, [memoryview(each.data) for each in data]
        self.fill(slice(old, None), self.defaults)
        self.ids, self.types, self.flags = (
            np.concatenate([labels, np.zeros(capacity - old, labels.dtype)])
            for labels in (self.ids, self.types, self.flags)
        )
        self.id_of, self._type_of, self._flags_of = (
            memoryview(labels.data) for labels in (self.ids, self.types, self.flags)
        )
