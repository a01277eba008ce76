"""The transaction in which a crowd's rules run."""

from collections import deque
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple, NoReturn

import numpy as np

from ecsarcade.core.columns import Floats, Mask, Rows
from ecsarcade.core.entity import Entity
from ecsarcade.core.parts import FIELD_LAG, LAG, Parts
from ecsarcade.core.prefab import State
from ecsarcade.core.rule import Rule
from ecsarcade.core.templates import SpawnTemplate
from ecsarcade.core.world import World
from ecsarcade.crowds.values import (
    VARYING,
    Array,
    Lanes,
    OneByOne,
    Spread,
    SpreadRecord,
    packed,
)
from ecsarcade.schema.errors import Place

#: What can be read of an entity or written to it, beside a column's number and a variable's name.
ALIVE, PARTS, ANYTHING = ("alive",), ("parts",), ("anything",)


class Task(NamedTuple):
    """Something queued for some lanes: a rule, or the start of a state's timers."""

    what: Rule | State
    lanes: Lanes
    #: If given, it is only for those that live and are still on these visits to their states.
    visits: Floats | None = None


class Origin(NamedTuple):
    """Where something was asked for, to report a conflict or a failure there."""

    rule: Rule | None
    place: Place


class Late(NamedTuple):
    """Something to do for each of some lanes at the commit: `run(world, entity, value)`."""

    run: Callable[[World, Entity, Any], object]
    lanes: Lanes
    values: list[Any]
    origin: Origin


class Litter(NamedTuple):
    """A new entity for each of some parents."""

    template: SpawnTemplate
    parents: Lanes
    origin: Origin
    #: By the number of a column, and by "speed" and "heading".
    values: dict[Any, Any]


class Total(NamedTuple):
    """A `set` or an `add` of a variable of the game or the level."""

    is_add: bool
    value: Any
    ranks: Rows
    origin: Origin


class Batch:
    """Writes go straight into the columns, and can be undone. `commit` does the rest."""

    def __init__(self, world: World) -> None:
        self.world, self.columns = world, world.columns
        self.arrays = world.columns.arrays
        self.origin = Origin(None, world.level.place)  # of what is being worked out
        self.queue: deque[Task] = deque()
        self.changed_state: list[Rows] = []
        self.shows_positions = False  # something late will read where its entity is
        self.has_jumps = self.has_new_shapes = False
        #: The logs that `commit` carries out.
        self.totals: dict[tuple[str, str], list[Total]] = {}
        self.births: list[tuple[Lanes, Origin, Parts]] = []
        self.litters: list[Litter] = []  # births that have no rows yet
        self.deaths: list[tuple[Lanes, Origin]] = []
        self.toggles: list[tuple[str, Rows, int]] = []
        self.late: list[Late] = []
        #: Each is a rule, for how many it ran, and for how many it fired.
        self.runs: list[list[Any]] = []
        #: What was read that another lane might change, and what was written.
        self.shared_reads: set[tuple[str, str]] = set()
        self.counted_kinds: set[str] = set()
        self.foreign_reads: list[tuple[Hashable, Rows | int, Origin]] = []
        self.writes: list[tuple[Hashable, Rows]] = []
        self._dead: Mask | None = None
        self._undo: list[tuple[int, Any, Floats]] = []
        self._undo_stored: list[tuple[dict[str, Any], str, Any]] = []
        self._saved_columns: set[int] = set()
        self._undo_parts: list[tuple[list[int], list[Any]]] = []
        self._work_left, self._rows_before = world.work_left, self.columns.count

    def read(self, index: int, lanes: Lanes) -> Floats:
        return self.arrays[index][lanes.rows]

    def write(self, index: int, rows: Rows, values: Any) -> None:
        column = self.arrays[index]
        self.writes.append((index, rows))
        if len(rows) * 16 < self._rows_before:
            self._undo.append((index, rows, column[rows]))
        elif index not in self._saved_columns:
            self._saved_columns.add(index)
            self._undo.append((index, slice(self._rows_before), column[: self._rows_before].copy()))
        column[rows] = values

    def store(self, lanes: Lanes, name: str, values: list[Any]) -> None:
        """Set a variable that has no column."""
        self.writes.append((name, lanes.rows))
        for row, value in zip(lanes.rows.tolist(), values, strict=True):
            stored = self.columns.stored[row]
            self._undo_stored.append((stored, name, stored.get(name, stored)))
            stored[name] = value

    def will_change_parts(self, rows: Rows) -> tuple[list[int], list[Any]]:
        """Save some rows' `Parts`, and give the rows and those."""
        listed = rows.tolist()
        saved = listed, list(map(self.columns.parts.__getitem__, listed))
        self.writes.append((PARTS, rows))
        self._undo_parts.append(saved)
        return saved

    def note_foreign(self, what: Hashable, rows: Rows | int) -> None:
        """Something has been read of entities other than self."""
        self.foreign_reads.append((what, rows, self.origin))

    def later(self, run: Callable[[World, Entity, Any], object], lanes: Lanes, value: Any) -> None:
        self.late.append(Late(run, lanes, self.per_lane(value, len(lanes)), self.origin))

    def mark_dead(self, rows: Rows) -> None:
        self._dead_rows()[rows] = True

    def alive(self, lanes: Lanes) -> Mask:
        return ~self._dead_rows()[lanes.rows]

    def living(self, lanes: Lanes) -> Lanes | None:
        return lanes if self._dead is None else lanes.where(self.alive(lanes))

    def _dead_rows(self) -> Mask:
        if self._dead is None or len(self._dead) < self.columns.count:
            old, self._dead = self._dead, np.zeros(len(self.columns.ids), bool)
            if old is not None:
                self._dead[: len(old)] = old
        return self._dead

    def per_lane(self, value: Any, size: int) -> list[Any]:
        """The plain value of each lane."""
        kind = type(value)
        if kind not in VARYING:
            return [value] * size
        if kind is Array:
            return value.tolist()  # type: ignore[no-any-return]
        if kind is Spread:
            return list(zip(*[self.per_lane(item, size) for item in value], strict=True))
        if kind is SpreadRecord:
            items = zip(*[self.per_lane(item, size) for item in value.values()], strict=True)
            return [dict(zip(value, each, strict=True)) for each in items]
        if value.is_new:
            raise OneByOne("it uses a new entity as a value", value.ranks)
        return list(map(self.world.by_row.__getitem__, value.rows.tolist()))

    def undo(self) -> None:
        columns = self.columns
        for index, rows, values in reversed(self._undo):
            columns.data[index][rows] = values
        for stored, name, value in reversed(self._undo_stored):
            if value is stored:  # it had none yet
                del stored[name]
            else:
                stored[name] = value
        for listed, parts in reversed(self._undo_parts):
            for row, each in zip(listed, parts, strict=True):
                columns.parts[row] = each
        for what, rows in self.writes:
            if what is PARTS:  # they may have caught up with a field that is now undone
                columns.data[LAG][rows] = FIELD_LAG
        for lanes, _, _ in reversed(self.births):
            columns.fill(lanes.rows, columns.defaults)
            columns.free += lanes.rows.tolist()
        self.world.work_left = self._work_left


class Context:
    """A batch, and the lanes that are self."""

    __slots__ = ("batch", "lanes", "size")

    def __init__(self, batch: Batch, lanes: Lanes) -> None:
        self.batch, self.lanes, self.size = batch, lanes, len(lanes.rows)

    def each_lane(self, run: Callable[..., Any], *args: Any) -> Any:
        """A plain function, for each lane; or just once, if no argument varies."""
        if VARYING.isdisjoint(map(type, args)):
            world = self.batch.world
            before, result = world.work_left, run(*args)
            if world.work_left != before:
                world.spend((before - world.work_left) * (self.size - 1))
            return result
        return packed(list(map(run, *[self.batch.per_lane(arg, self.size) for arg in args])))

    def refuse(self, reason: str) -> NoReturn:
        raise OneByOne(reason, self.lanes.ranks)
