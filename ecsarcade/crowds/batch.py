"""The transaction in which a crowd's rules run."""

from collections import deque
from collections.abc import Callable, Container, Hashable, Iterable
from dataclasses import dataclass, field
from itertools import islice, repeat
from typing import Any, NamedTuple, NoReturn

import numpy as np

from ecsarcade.core.columns import Floats, Mask, Rows
from ecsarcade.core.entity import Entity
from ecsarcade.core.parts import FIELD_LAG, LAG
from ecsarcade.core.prefab import State
from ecsarcade.core.rows import Span
from ecsarcade.core.rule import Rule
from ecsarcade.core.templates import SpawnTemplate
from ecsarcade.core.world import World
from ecsarcade.crowds.dice import Dice, Forecast, Rehearsal
from ecsarcade.crowds.mirrors import Mirrors
from ecsarcade.crowds.values import (
    VARYING,
    Array,
    Lanes,
    OneByOne,
    Ragged,
    Spread,
    SpreadRecord,
    is_vector,
    packed,
)
from ecsarcade.schema.errors import Place

#: What can be read of an entity or written to it, beside a column's number and a variable's name.
ALIVE, PARTS, ANYTHING = ("alive",), ("parts",), ("anything",)
_UNSET = object()

#: Something queued for some lanes: a rule, or the start of a state's timers. If visits are given,
#: it is only for those that live and are still on these visits to their states.
Task = tuple[Rule | State, Lanes, Floats | None]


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


@dataclass(slots=True)
class Birth:
    """New entities of one template, which come to life at the commit."""

    template: SpawnTemplate
    parents: Lanes
    origin: Origin
    #: Each is one more for every parent: its numbers, by column.
    litters: list[dict[int, Any]]
    #: The litters give a speed in place of `VX`, and a `RESTING_HEADING`.
    is_aimed: bool = False
    span: Span = field(init=False)  # their rows, by parent and then by litter


class Transfer(NamedTuple):
    """Some lanes each add an amount to a variable of the entity in a row."""

    name: str
    rows: Rows
    amounts: Floats
    ranks: Rows
    origin: Origin


#: A `set` or an `add` of a variable of the game or the level: whether it adds, and the value.
Total = tuple[bool, Any, Lanes, Origin]


class Batch:
    """Writes go straight into the columns, and can be undone. `commit` does the rest."""

    def __init__(self, world: World, forecast: Forecast | None = None) -> None:
        self.world, self.columns, self.forecast = world, world.columns, forecast
        self.arrays = world.columns.arrays
        self.origin = Origin(None, world.level.place)  # of what is being worked out
        self.queue: deque[Task] = deque()
        self.changed_state: list[Rows] = []
        self.shows_positions = False  # something late will read where its entity is
        self.has_jumps = self.has_new_shapes = self.has_searches = False
        self.dice: Dice | Rehearsal | None = None
        #: The logs that `commit` carries out.
        self.totals: dict[tuple[str, str], list[Total]] = {}
        self.transfers: dict[int, list[Transfer]] = {}  # by column
        self.births: list[Birth] = []
        self.born = 0
        self.put_off: Birth | None = None  # it has no rows yet
        self.deaths: list[tuple[Lanes, Origin]] = []
        self.toggles: list[tuple[str, Rows, int]] = []
        self.late: list[Late] = []
        #: Each is a rule, for how many it ran, and for how many it fired.
        self.runs: list[list[Any]] = []
        #: What was read that another lane might change, and what was written.
        self.shared_reads: set[tuple[str, str]] = set()
        self.counted_kinds: set[str] = set()
        self.foreign_reads: list[tuple[Hashable, Rows | int, Origin]] = []
        self.own_reads: list[tuple[Container[int], Rows]] = []  # of variables, by column
        self.writes: list[tuple[Hashable, Rows]] = []
        #: The rows of those that were dead as it began, and of its `deaths`.
        self.dead: list[Rows] = []
        self._is_alive: Mask | None = None
        self._marked = 0  # so many of `dead` are marked in that
        self._undo: list[tuple[int, Any, Floats]] = []
        self._undo_stored: list[tuple[str, list[int], list[Any]]] = []
        self._saved_columns: set[int] = set()
        self._undo_parts: list[tuple[Iterable[int], Iterable[Any]]] = []
        self._work_left, self._rows_before = world.work_left, self.columns.count

    def read(self, index: int, lanes: Lanes) -> Floats:
        return self.arrays[index][lanes.rows]

    def write(self, index: int, rows: Rows, values: Any) -> None:
        column = self.arrays[index]
        self.writes.append((index, rows))
        if index in self._saved_columns:
            pass
        elif len(rows) * 16 < self._rows_before:
            self._undo.append((index, rows, column[rows]))
        else:
            self._saved_columns.add(index)
            self._undo.append((index, slice(self._rows_before), column[: self._rows_before].copy()))
        column[rows] = values

    def store(self, lanes: Lanes, name: str, value: Any) -> None:
        """Set a variable that has no column."""
        values, rows = self.per_lane(value, len(lanes)), lanes.rows.tolist()
        stores = list(map(self.columns.stored.__getitem__, rows))
        before = list(map(dict.get, stores, repeat(name), repeat(_UNSET)))
        self._undo_stored.append((name, rows, before))
        self.writes.append((name, lanes.rows))
        for stored, each in zip(stores, values, strict=True):
            stored[name] = each
        vector = value if is_vector(value) else None
        self.world.resource(Mirrors).note_change(name, lanes.rows, vector)

    def will_change_parts(self, rows: Rows) -> tuple[list[int], list[Any]]:
        """Save some rows' `Parts`, and give the rows and those."""
        listed = rows.tolist()
        saved = listed, list(map(self.columns.parts.__getitem__, listed))
        self.writes.append((PARTS, rows))
        self._undo_parts.append(saved)
        return saved

    def may_change_parts(self, rows: Rows) -> None:
        """`will_change_parts`, where few if any will, and the caller has no use for them."""
        if len(rows) * 16 < self._rows_before:
            self.will_change_parts(rows)
            return
        self.writes.append((PARTS, rows))
        everyones = self.columns.parts.copy()  # far sooner done than picking theirs out
        self._undo_parts.append((rows, map(everyones.__getitem__, rows)))

    def note_foreign(self, what: Hashable, rows: Rows | int) -> None:
        """Something has been read of entities other than self."""
        self.foreign_reads.append((what, rows, self.origin))

    def later(self, run: Callable[[World, Entity, Any], object], lanes: Lanes, value: Any) -> None:
        self.late.append(Late(run, lanes, self.per_lane(value, len(lanes)), self.origin))

    def alive(self, lanes: Lanes) -> Mask:
        if self._is_alive is None or len(self._is_alive) < self.columns.count:
            self._is_alive, self._marked = np.ones(len(self.columns.ids), bool), 0
        for rows in self.dead[self._marked :]:
            self._is_alive[rows] = False
        self._marked = len(self.dead)
        return self._is_alive[lanes.rows]

    def living(self, lanes: Lanes) -> Lanes | None:
        return lanes.where(self.alive(lanes)) if self.dead else lanes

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
        if kind is Ragged:
            lanes, items = value.flat()
            listed = iter(self.per_lane(items, len(lanes)))
            return [tuple(islice(listed, n)) if n else () for n in value.counts.tolist()]
        if kind is Lanes and value.is_new:
            raise OneByOne("it uses a new entity as a value", value.ranks)
        return self.world.by_row.many(value.rows)

    def undo(self) -> None:
        columns = self.columns
        for index, rows, values in reversed(self._undo):
            columns.data[index][rows] = values
        for name, listed, values in reversed(self._undo_stored):
            columns.rewritten.update(listed)
            for row, value in zip(listed, values, strict=True):
                columns.stored[row][name] = value
                if value is _UNSET:
                    del columns.stored[row][name]
        for rows, parts in reversed(self._undo_parts):
            for row, each in zip(rows, parts, strict=True):
                columns.parts[row] = each
        for what, rows in self.writes:
            if what is PARTS:  # they may have caught up with a field that is now undone
                columns.data[LAG][rows] = FIELD_LAG
        for birth in self.births:
            columns.free_now(birth.span)
        if self.dice:
            self.dice.undo()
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
