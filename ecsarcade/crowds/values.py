"""The values of an expression for many entities at once.

One that is the same for all is a plain value. Otherwise it is an array (of numbers, of flags or of
objects), a `Spread`, a `SpreadRecord`, or the `Lanes` themselves, which stand for `self`.
"""

from typing import Any

import numpy as np

from ecsarcade.core.columns import Rows
from ecsarcade.core.prefab import Prefab

Array = np.ndarray
_LONGEST_DOT = 8192


class OneByOne(Exception):
    """This cannot run on columns. With `ranks`, it can if those entities take their turns apart."""

    def __init__(self, reason: str, ranks: Rows | None = None) -> None:
        self.reason, self.ranks = reason, ranks


class Lanes:
    """Some entities of one type, in order of rank."""

    __slots__ = ("_index", "_ranks", "is_new", "owners", "prefab", "rows")

    def __init__(
        self,
        prefab: Prefab,
        rows: Rows,
        ranks: Rows,
        owners: "Lanes | None" = None,  # for those spawned in this batch
        index: Rows | None = None,  # if given, only these of `ranks` are theirs
    ) -> None:
        self.prefab, self.rows, self.owners, self.is_new = prefab, rows, owners, owners is not None
        self._ranks, self._index = ranks, index

    @property
    def ranks(self) -> Rows:
        """Picked out only when asked for, since most subsets never need them."""
        if self._index is not None:
            self._ranks, self._index = self._ranks[self._index], None
        return self._ranks

    def __len__(self) -> int:
        return len(self.rows)

    def subset(self, index: Rows) -> "Lanes":
        owners = None if self.owners is None else self.owners.subset(index)
        return Lanes(self.prefab, self.rows[index], self.ranks, owners, index)

    def where(self, mask: Any) -> "Lanes | None":
        index = mask.nonzero()[0]
        return self if len(index) == len(self.rows) else self.subset(index) if len(index) else None


class Spread(tuple[Any, ...]):
    """A list of one length for all, in which some items vary."""

    __slots__ = ()


class SpreadRecord(dict[str, Any]):
    """A record in which some fields vary."""

    __slots__ = ()


VARYING = frozenset({Array, Spread, SpreadRecord, Lanes})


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
    return value.subset(index) if kind is Lanes else value


def packed(values: list[Any]) -> Any:
    """One value from the plain value of each lane."""
    first, kinds = values[0], set(map(type, values))
    if kinds == {float} or kinds == {bool}:
        return np.array(values)
    if len(set(map(id, values))) == 1:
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
    return packed(value.tolist()) if type(value) is Array and value.dtype.kind == "O" else value


def numbers(value: Any) -> Any:
    if is_number(value) or is_number(value := repacked(value)):
        return value
    raise OneByOne("it fails")


def vectors(value: Any) -> Any:
    value = repacked(value)
    if type(value) not in (tuple, Spread) or len(value) != 2:
        raise OneByOne("it fails")
    return numbers(value[0]), numbers(value[1])


def finite(value: Any) -> Any:
    total = value
    if type(value) is Array:  # a dot product is quickest, but a long one would start threads
        total = value.dot(value) if len(value) <= _LONGEST_DOT else np.add.reduce(value)
    if total - total:
        raise OneByOne("it fails")
    return value


def same_in_all(value: Any) -> Any:
    """An array of numbers or flags as one plain value, if its lanes agree."""
    if type(value) is not Array or not len(value) or value.dtype.kind == "O":
        return value
    whole, size = value.tobytes(), value.itemsize
    return value.item(0) if whole[size:] == whole[:-size] else value


def widened(value: Any, size: int) -> Any:
    """A number as an array."""
    return value if type(value) is Array else np.full(size, value)
