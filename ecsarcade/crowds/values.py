"""The values of an expression for many entities at once.

One that is the same for all is a plain value. Otherwise it is an array (of numbers, of flags or of
objects), a `Spread`, `Ragged`, a `SpreadRecord`, `Others`, or the `Lanes`, which stand for `self`.
"""

from dataclasses import dataclass
from itertools import repeat
from operator import is_
from typing import Any

import numpy as np

from ecsarcade.core.columns import Rows
from ecsarcade.core.prefab import Prefab
from ecsarcade.maths.ranges import total, unrolled

Array = np.ndarray
ZERO = np.array(0.0)  # NumPy takes an array sooner than a float
EXACT = 2.0**52  # whole numbers below this add up exactly, in any order
_MOST_ITEMS = 1_000_000  # of all the lanes' lists together
_PACKABLE = frozenset({float, bool, tuple})


class OneByOne(Exception):
    """This cannot run on columns. With `ranks`, it can if those entities take their turns apart."""

    def __init__(self, reason: str, ranks: Rows | None = None) -> None:
        self.reason, self.ranks = reason, ranks


class Lanes:
    """Some entities of one type, in order of rank."""

    __slots__ = ("_index", "_ranks", "_whole", "is_new", "owners", "prefab", "rows")

    #: For a subset: the lanes that it was picked from, and its place among them.
    _whole: "Lanes"
    _index: Rows

    def __init__(
        self,
        prefab: Prefab,
        rows: Rows,
        ranks: Rows | None,  # None for a subset, since most never need theirs
        owners: "Lanes | None" = None,  # for those spawned in this batch
    ) -> None:
        self.prefab, self.rows, self.owners, self.is_new = prefab, rows, owners, owners is not None
        self._ranks = ranks

    @property
    def ranks(self) -> Rows:
        if self._ranks is None:
            whole, index = self._whole, self._index
            while whole._ranks is None:
                whole, index = whole._whole, whole._index[index]
            self._ranks = whole._ranks[index]
        return self._ranks

    def __len__(self) -> int:
        return len(self.rows)

    def subset(self, index: Rows) -> "Lanes":
        owners = None if self.owners is None else self.owners.subset(index)
        some = Lanes(self.prefab, self.rows[index], None, owners)
        some._whole, some._index = self, index
        return some

    def is_among(self, others: "Lanes") -> bool:
        """Whether these are those, or were picked from them."""
        return self is others or (hasattr(self, "_whole") and self._whole.is_among(others))

    def union(self, subsets: list["Lanes"]) -> "Lanes":
        """Of some subsets of these, at any remove, that share no lane."""
        if len(subsets) == 1:
            return subsets[0]
        indices = []
        for some in subsets:
            whole, index = some._whole, some._index
            while whole is not self:
                whole, index = whole._whole, whole._index[index]
            indices.append(index)
        index = np.concatenate(indices)
        index.sort()
        return self.subset(index)

    def where(self, mask: Any) -> "Lanes | None":
        index = mask.nonzero()[0]
        return self if len(index) == len(self.rows) else self.subset(index) if len(index) else None


@dataclass(slots=True, eq=False)
class Others:
    """An entity for each lane, by its row. Each of them lived as the batch began."""

    rows: Rows


class Spread(tuple[Any, ...]):
    """A list of one length for all, in which some items vary."""

    __slots__ = ()


@dataclass(slots=True, eq=False)
class Ragged:
    """A list of its own length in each lane. `values` has a lane for each item of any of them."""

    starts: Rows
    counts: Rows
    values: Any

    @staticmethod
    def of(counts: Rows, values: Any) -> "Ragged":
        """Of lists whose items come one after another."""
        return Ragged(counts.cumsum() - counts, counts, values)

    @staticmethod
    def refuse_too_many(counts: Rows) -> None:
        if total(counts) > _MOST_ITEMS:
            raise OneByOne("the crowd's lists are too long")

    @property
    def parts(self) -> tuple[Rows, Rows, Any]:
        return self.starts, self.counts, self.values

    def flat(self) -> tuple[Rows, Any]:
        """The items of each list in turn, after the lane that each belongs to."""
        self.refuse_too_many(self.counts)
        lanes, places = unrolled(self.starts, self.counts)
        return lanes, subset(self.values, places)


class SpreadRecord(dict[str, Any]):
    """A record in which some fields vary."""

    __slots__ = ()


VARYING = frozenset({Array, Spread, Ragged, SpreadRecord, Others, Lanes})
#: The lists that have one length in all lanes.
LISTS = tuple, Spread


def list_of(items: list[Any]) -> tuple[Any, ...]:
    return tuple(items) if VARYING.isdisjoint(map(type, items)) else Spread(items)


def record_of(fixed: dict[str, Any], given: dict[str, Any]) -> dict[str, Any]:
    record = fixed | given
    return record if VARYING.isdisjoint(map(type, given.values())) else SpreadRecord(record)


def subset(value: Any, index: Rows | None) -> Any:
    """With no index, all of it."""
    if index is None:
        return value
    kind = type(value)
    if kind is Array:
        return value[index]
    if kind is Spread:
        return Spread([subset(item, index) for item in value])
    if kind is SpreadRecord:
        return SpreadRecord({key: subset(item, index) for key, item in value.items()})
    if kind is Others:
        return Others(value.rows[index])
    if kind is Ragged:
        return Ragged(value.starts[index], value.counts[index], value.values)
    return value.subset(index) if kind is Lanes else value


def nested(picks: list[Rows | None]) -> Rows | None:
    """One index for several, of which each picks from what the one before it has picked."""
    index = None
    for inner in picks:
        if inner is not None:
            index = inner if index is None else index[inner]
    return index


def packed(values: list[Any]) -> Any:
    """One value from the plain value of each lane."""
    first = values[0]
    kinds = set(map(type, values)) if type(first) in _PACKABLE else None
    if kinds in ({float}, {bool}):
        return np.array(values)
    if all(map(is_, values, repeat(first))):
        return first
    if kinds == {tuple} and set(map(len, values)) == {2}:
        return list_of([packed([value[axis] for value in values]) for axis in (0, 1)])
    return np.fromiter(values, object, len(values))


def is_number(value: Any) -> bool:
    """Whether it is a number in every lane, and held as such."""
    return type(value) is float or (type(value) is Array and value.dtype.kind == "f")


def is_flag(value: Any) -> bool:
    return type(value) is bool or (type(value) is Array and value.dtype.kind == "b")


def is_vector(value: Any) -> bool:
    is_pair = type(value) in (tuple, Spread) and len(value) == 2
    return is_pair and is_number(value[0]) and is_number(value[1])


def repacked(value: Any) -> Any:
    """An array of objects as plainly as it can be held. A subset may be of one type."""
    if type(value) is not Array or value.dtype.kind != "O":
        return value
    may_pack = type(value[0]) in _PACKABLE or value[0] is value[-1]
    return packed(value.tolist()) if may_pack else value


def numbers(value: Any) -> Any:
    if type(value) is float or is_number(value) or is_number(value := repacked(value)):
        return value
    raise OneByOne("it fails")


def vectors(value: Any) -> Any:
    value = repacked(value)
    if type(value) not in (tuple, Spread) or len(value) != 2:
        raise OneByOne("it fails")
    return numbers(value[0]), numbers(value[1])


def finite(value: Any) -> Any:
    largest = value
    if type(value) is Array:  # to `argmax`, nothing is larger than NaN
        largest = value.item(np.abs(value).argmax())
    if largest - largest:
        raise OneByOne("it fails")
    return value


def same_in_all(value: Any) -> Any:
    """An array of numbers or flags as one plain value, if its lanes agree."""
    if type(value) is not Array or not len(value) or value.dtype.kind == "O":
        return value
    if value.item(0) != value.item(-1):
        return value
    whole, size = value.tobytes(), value.itemsize
    return value.item(0) if whole[size:] == whole[:-size] else value


def any_of(flags: Any) -> bool:
    """Several times quicker than NumPy's own ways."""
    return 1 in flags.tobytes()


def widened(value: Any, size: int) -> Any:
    """A number as an array."""
    return value if type(value) is Array else np.full(size, value)


def in_turn(ranks: list[Rows]) -> Rows:
    """The order of some logs' entries: by rank, and for one rank as they were logged."""
    order: Rows = joined(ranks).argsort(kind="stable")
    return order


def joined(arrays: list[Any]) -> Any:
    return arrays[0] if len(arrays) == 1 else np.concatenate(arrays)
