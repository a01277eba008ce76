"""The table of entities: a row for each entity, and a column for each thing that crowds have."""

import math
from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ecsarcade.core.rows import FreeRows, Span
from ecsarcade.core.rows import Rows as Rows

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
#: A view of each column: `cells[COLUMN][row]` is a Python float, quicker than from NumPy.
Cells = Any
_WIDEST_GAP = 4  # to fill so few unused columns is quicker than to skip them
_ALL_AWAKE = 1024  # up to so many rows, skipping the unused columns is not worth it
_FEW_LEAVING = 6  # up to so many, rows are freed sooner one by one
_MOST_SPARE = 8  # one row in so many may be left free, to keep those spawned together in blocks
_SMALL = 640  # up to here, NumPy is quicker on whole, unbroken columns than on the part in use
_row_of = attrgetter("row")


class ColumnInfo(NamedTuple):
    name: str
    default: float
    hashed: bool
    only_with: str | None


DECLARED: list[ColumnInfo] = []


def column(
    name: str, default: float = 0.0, *, hashed: bool = True, only_with: str | None = None
) -> int:
    """Declare a number that every entity has, at import. Returns the number of its column.

    One that is only seen, or is worked out from others, is not `hashed`.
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
GRAVITY = column("gravity")  # beside `RATE`, so that movement can watch both as one
#: The time scale once an entity has begun to take steps, and 0 in the tick of its spawn.
RATE = column("rate", hashed=False)
TICKS_LEFT = column("ticks_left", math.inf)
TIME_SCALE = column("time_scale", 1.0)
#: The heading that an entity keeps while it stands still.
RESTING_HEADING = column("resting_heading")


#: Its state's place among its type's states, from 1. With no states, 0.
STATE = column("state")
#: Counts its entries into states, so that a rule can tell whether its state was left.
VISIT = column("visit", hashed=False)
BORN = column("born", hashed=False)

#: A timer's column holds the tick at which it is due, or this.
NO_TIMER = math.inf
#: Components with a higher bit than these are left out of `Columns.flags`.
FLAG_BITS = (1 << 63) - 1


class OwnColumns(NamedTuple):
    """The columns that each type of a game uses in its own way. They count back from -1.

    First come the timers' due ticks, then as many columns of their slack, then the variables.
    """

    timers: int = 0
    variables: int = 0

    def due(self, slot: int) -> int:
        return -1 - slot

    def variable(self, slot: int) -> int:
        return -1 - 2 * self.timers - slot


class LastValues(dict[int, list[float]]):
    """The `cells` of some destroyed entities, once their rows have been freed."""

    __slots__ = ("data",)

    def __init__(self, data: Floats) -> None:
        self.data = data

    def __missing__(self, index: int) -> list[float]:
        values = self[index] = self.data[index].tolist()
        return values  # type: ignore[no-any-return]

    def of_row(self, row: int) -> list[float]:
        """A rule may still write to them, and that goes to the lists, not to `data`."""
        values: list[float] = self.data[:, row].tolist()
        for index, listed in self.items():
            values[index] = listed[row]
        return values


class Motion:
    """Views for work on every row, made once: slicing costs as much as a small sum does."""

    def __init__(self, data: Floats) -> None:
        self.geometry = data[: HALF_SIZE.stop]
        self.position, self.start, self.half_size = data[POSITION], data[START], data[HALF_SIZE]
        self.x, self.y, self.vx, self.vy = data[X], data[Y], data[VX], data[VY]
        self.rate, self.time_scale = data[RATE], data[TIME_SCALE]
        self.views: dict[tuple[int, ...], list[Floats]] = {}
        #: For anyone's passing results.
        self.scratch: Floats = np.empty((2, data.shape[1]))
        self.scratch_x, self.scratch_y = self.scratch


@lru_cache(maxsize=64)
def _layout(components: frozenset[str], declared: int, own: OwnColumns) -> tuple[Floats, list[int]]:
    """Each column's default, and the columns that these components use."""
    infos = DECLARED[:declared]
    defaults = [info.default for info in infos]
    defaults += [0.0] * (own.variables + own.timers) + [NO_TIMER] * own.timers
    asleep = {i for i, info in enumerate(infos) if info.only_with not in (None, *components)}
    return np.array(defaults), [index for index in range(len(defaults)) if index not in asleep]


def _runs_of(indices: list[int]) -> list[slice]:
    """Stretches of columns that cover these."""
    runs: list[slice] = []
    for index in indices:
        is_near = runs and index - runs[-1].stop <= _WIDEST_GAP
        runs.append(slice(runs.pop().start if is_near else index, index + 1))
    return runs


class Columns:
    """Rows are reused, so their order means nothing. Those below `count` may be in use."""

    def __init__(self, components: frozenset[str], own: OwnColumns) -> None:
        self.count = 0
        self.ids: NDArray[np.int64] = np.zeros(0, np.int64)  # 0 in a free row
        self.types: Rows = np.zeros(0, np.intp)  # `Prefab.index`; 0 in a free row
        self.flags: NDArray[np.int64] = np.zeros(0, np.int64)  # a bit for each component
        #: The columns of objects: the components' values, the owner, and the variables that are
        #: not in columns of numbers. A free row keeps stale ones.
        self.parts: list[Any] = []
        self.owners: list[Any] = []
        self.stored: list[dict[str, Any]] = []
        #: Rows in whose `stored` something was set since `crowds.mirrors` last looked.
        self.rewritten: set[int] = set()
        #: Each row's `Entity`, if something has asked for it. Most of a volley never gets one.
        self.views: list[Any] = []
        #: It stays the same list when the columns grow.
        self.cells: Cells = []
        self.arrays: list[Floats] = []  # likewise: the same columns, for NumPy
        #: Grows when a rule moves, turns or reshapes an entity, so an index can tell it is stale.
        self.jumps = 0
        #: While this is true, no released row is freed.
        self.is_held = False
        self.free = FreeRows()
        #: The released rows, and those of them that have an `Entity`.
        self.leaving: list[int | Span] = []
        self._leaving_views: list[Any] = []
        self._motion: Motion | None = None
        self.own, self._components = own, components
        self.declared = len(DECLARED)  # the types' own columns come after so many
        #: Only the `awake` columns are ever touched in a large table, so the rest take no memory.
        self.defaults, self.awake = _layout(components, self.declared, own)
        self.data: Floats = np.empty((len(self.defaults), 0))
        self._resize(64, self.awake)

    def serve(self, components: frozenset[str], own: OwnColumns) -> None:
        """Follow an edit of the game. The types' own columns start afresh."""
        self.sweep()
        kept = [index for index in self.awake if index < self.declared]
        self.own, self._components = own, self._components | components
        self.defaults, self.awake = _layout(self._components, self.declared, own)
        self._resize(len(self.ids), kept)

    def fill(self, rows: int | Span, values: Floats) -> None:
        """Give each of some rows the same value in each column."""
        for run, by_row in self._runs:
            by_row[rows] = values[run]

    def copy_of(self, rows: Rows) -> Floats:
        if len(self.ids) <= _ALL_AWAKE:
            return self.data.take(rows, axis=1)
        copy = np.empty((len(self.defaults), len(rows)))
        copy[:] = self.defaults[:, None]
        for run, _ in self._runs:
            self.data[run].take(rows, axis=1, out=copy[run], mode="clip")
        return copy

    def copy_geometry(self, rows: Rows) -> Floats:
        """Some rows' position, start, velocity and half size, under the usual column numbers."""
        return self.data[:FORM].take(rows, axis=1)

    @property
    def used(self) -> Floats:
        """The columns of every row that may be in use. Free rows hold the defaults."""
        if self.leaving:
            self.sweep()
        return self.data[:, : self.count]

    @property
    def motion(self) -> Motion:
        """Like `used`, but it may hold some more free rows."""
        if self.leaving:
            self.sweep()
        if self._motion is None:
            self._motion = Motion(self.data if len(self.ids) <= _SMALL else self.used)
        return self._motion

    def views_of(self, indices: tuple[int, ...]) -> list[Floats]:
        """Some columns of the rows that `motion` has."""
        kept = self.motion.views
        if indices not in kept:
            kept[indices] = [self.arrays[index][: len(self.motion.x)] for index in indices]
        return kept[indices]

    def make_room(self, wanted: int) -> None:
        """See that so many rows are free."""
        if (missing := wanted - self.free.count) > 0:
            self._add_rows(missing)

    def take_rows(self, count: int) -> Span:
        """A block of free rows, unless the table would grow much larger for it."""
        if block := self.free.take_block(count):
            return block
        if (self.free.count + count) * _MOST_SPARE <= self.count:
            self._add_rows(count)
        else:
            self.make_room(count)
        return self.free.take_block(count) or self.free.take_scattered(count)

    def _add_rows(self, missing: int) -> None:
        self.count += missing
        self.free.add_new(missing)
        self._motion = None
        for objects in (self.parts, self.owners, self.stored, self.views):
            objects += [None] * missing
        if self.count > len(self.ids):
            self.sweep()
            self._resize(self.count + self.count // 4, self.awake)

    def label(self, row: int, id_: int, type_: int, flags: int) -> None:
        self.id_of[row], self.type_of[row], self.flags_of[row] = id_, type_, flags & FLAG_BITS

    def release(self, spans: list[Span], views: list[Any]) -> None:
        """They are in no group from now on. Their numbers go at the next sweep.

        `views` must have the `Entity` of each that has one.
        """
        for span in spans:
            self.ids[span] = self.types[span] = self.flags[span] = 0
        self.leaving += spans
        self._leaving_views += views

    def release_one(self, view: Any) -> None:
        row = view.row
        self.id_of[row] = self.type_of[row] = self.flags_of[row] = 0
        self.leaving.append(row)
        self._leaving_views.append(view)

    def sweep(self) -> None:
        """Free the released rows. An `Entity` of one gets a copy of its last values."""
        if not self.leaving or self.is_held:
            return
        if views := self._leaving_views:
            rows = list(map(_row_of, views))
            last_values = LastValues(self.copy_of(np.array(rows)))
            last_parts, made = list(map(self.parts.__getitem__, rows)), self.views
            for index, view in enumerate(views):
                made[view.row] = None
                view.cells, view.row, view.parts_column = last_values, index, last_parts
        leaving = self.leaving
        if len(leaving) > _FEW_LEAVING:
            spans = [rows for rows in leaving if type(rows) is not int]
            singles = [rows for rows in leaving if type(rows) is int] if spans else leaving
            leaving = [np.array(singles, np.intp), *spans]
        for span in leaving:
            self.free_now(span)
        self.leaving, self._leaving_views = [], []

    def free_now(self, rows: int | Span) -> None:
        """Nothing may refer to them."""
        self.fill(rows, self.defaults)
        self.free.give_back(rows)

    def _resize(self, capacity: int, kept: list[int]) -> None:
        old, old_data = len(self.ids), self.data
        self.data, self._motion = np.zeros((len(self.defaults), capacity)), None
        runs = _runs_of(self.awake) if capacity > _ALL_AWAKE else [slice(None)]
        self._runs = [(run, self.data[run].T) for run in runs]
        self.fill(slice(None), self.defaults)
        for index in kept if old else ():
            self.data[index, :old] = old_data[index]
        self.arrays[:] = self.data
        #: Both axes as one view, which copies sooner than an array does.
        self.position_cells, self.start_cells = (
            self.data[pair].reshape(-1).data for pair in (POSITION, START)
        )
        self.cells[:] = [each.data for each in self.arrays]
        self.ids, self.types, self.flags = (
            np.concatenate([labels, np.zeros(capacity - old, labels.dtype)])
            for labels in (self.ids, self.types, self.flags)
        )
        self.id_of, self.type_of, self.flags_of = self.ids.data, self.types.data, self.flags.data
