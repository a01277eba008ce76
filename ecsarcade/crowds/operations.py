"""What a crowd's compiled expressions call when a value is not known to be a number."""

import operator
from collections.abc import Callable
from functools import partial
from itertools import repeat
from types import NoneType
from typing import Any

import numpy as np

from ecsarcade.core.columns import Rows
from ecsarcade.core.entity import Entity
from ecsarcade.crowds.batch import ALIVE, Batch, Context
from ecsarcade.crowds.members import note_lives
from ecsarcade.crowds.merging import holds_objects, interleaved
from ecsarcade.crowds.values import (
    LISTS,
    VARYING,
    Array,
    Lanes,
    OneByOne,
    Others,
    Ragged,
    Spread,
    any_of,
    finite,
    is_flag,
    is_number,
    is_vector,
    list_of,
    nested,
    numbers,
    packed,
    repacked,
    subset,
)
from ecsarcade.maths.ranges import total
from ecsarcade.schema import lists, operations
from ecsarcade.schema.types import RecordValue, Type
from ecsarcade.schema.variables import HOMES

_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}
_BY_ROW = (Lanes, Others)


#: Some of the lanes and their index. The index is None if they are all, and both if they are none.
Picked = tuple[Lanes | None, Rows | None]


def pick(lanes: Lanes, flags: Any, wanted: bool) -> Picked:
    if type(flags) is not Array:
        return lanes if flags == wanted else None, None
    index = (flags if wanted else ~flags).nonzero()[0]
    if 0 < len(index) < len(flags):
        return lanes.subset(index), index
    return lanes if len(index) else None, None


def truth(context: Context, value: Any) -> Any:
    kind = type(value)
    if kind is Array and value.dtype.kind != "O":
        return value if value.dtype.kind == "b" else value != 0.0
    if kind is Ragged:
        return value.counts > 0
    if kind is Lanes:
        return context.batch.alive(value)
    if kind is Others:
        context.batch.note_foreign(ALIVE, value.rows)
        return True
    if kind is Array:
        items = value.tolist()
        if set(map(type, items)) == {Entity, NoneType} and all(found := [*{*items} - {None}]):
            note_lives(context.batch, found)
            return np.fromiter(map(operator.is_not, items, repeat(None)), bool, len(items))
        note_lives(context.batch, items)
        return np.array([each.alive if type(each) is Entity else bool(each) for each in items])
    if kind is Entity:
        note_lives(context.batch, [value])
    return bool(value)


def merged(context: Context, some: Picked, first: Any, others: Picked, second: Any) -> Any:
    """One value from those of two parts of the lanes."""
    if some[1] is None or others[1] is None:
        return second if some[0] is None else first
    return interleaved(context, (some[1], others[1]), first, second)


def overlaid(context: Context, value: Any, some: Picked, new: Any) -> Any:
    """A value, with a new one in some of the lanes."""
    lanes, index = some
    if index is None:
        return value if lanes is None else new
    if is_flag(value) and is_flag(new):
        flags = value.copy()
        flags[index] = new
        return flags
    rest = np.delete(np.arange(context.size), index)
    return interleaved(context, (index, rest), new, subset(value, rest))


def assigned(batch: Batch, lanes: Lanes, old: Any, picks: list[Rows | None], new: Any) -> Any:
    """A bare name's value for `lanes`, once it is set in those that `picks` lead to."""
    if (index := nested(picks)) is None:
        return new
    if is_number(old) and is_number(new):
        merged = np.full(len(lanes), old)
        merged[index] = new
        return merged
    rest = np.delete(np.arange(len(lanes)), index)
    return interleaved(Context(batch, lanes), (index, rest), new, subset(old, rest))


def arithmetic(context: Context, sign: str, left: Any, right: Any) -> Any:
    left, right = repacked(left), repacked(right)
    if is_number(left) and is_number(right):
        return finite(operations.ARITHMETIC[sign](left, right))
    if is_vector(left) and (is_vector(right) if sign in "+-" else is_number(right)):
        sides = zip(left, right if sign in "+-" else (right, right), strict=True)
        return list_of([finite(operations.ARITHMETIC[sign](a, b)) for a, b in sides])
    if sign == "*" and is_number(left) and is_vector(right):
        return list_of([finite(left * each) for each in right])
    if is_flag(left) or is_flag(right):
        left, right = (1.0 * side if is_flag(side) else side for side in (left, right))
        return arithmetic(context, sign, left, right)
    return context.each_lane(partial(operations.arithmetic, context.batch.world, sign), left, right)


def compare(context: Context, sign: str, left: Any, right: Any) -> Any:
    if (is_number(left) or is_flag(left)) and (is_number(right) or is_flag(right)):
        return _COMPARISONS[sign](left, right)
    if sign in ("==", "!=") and (type(left) in _BY_ROW or type(right) in _BY_ROW):
        rows, others = (_rows_in(context.batch, side) for side in (left, right))
        if rows is not None and others is not None:
            return _COMPARISONS[sign](rows, others)
    if sign in ("==", "!=") and type(left) is Array and holds_objects(left) and type(right) is str:
        return _COMPARISONS[sign](left, right)
    return context.each_lane(_COMPARISONS[sign], left, right)


def _rows_in(batch: Batch, value: Any) -> Any:
    """An entity's row, or -1 for what has none. None if that is not quickly told."""
    if type(value) in VARYING:
        return value.rows if type(value) in _BY_ROW else None
    return value.row if type(value) is Entity and value.cells is batch.columns.cells else -1


def shared(batch: Batch, owner: str, name: str, is_copied: bool) -> Any:
    """A variable of the game or the level. A list that is not copied may be a `ListBuffer`."""
    world = batch.world
    stored = getattr(world, HOMES[owner]).stored
    if name not in stored:
        raise OneByOne("it fails")
    batch.shared_reads.add((owner, name))
    return lists.frozen(stored[name], world) if is_copied else stored[name]


def item(context: Context, items: Any, index: Any) -> Any:
    if type(items) is Ragged:
        index = numbers(index)
        places = np.where(index < 0, index + items.counts, index)
        if any_of((places % 1 != 0) | (places < 0) | (places >= items.counts)):
            raise OneByOne("it fails")
        return subset(items.values, items.starts + places.astype(np.intp))
    if type(items) is Spread and type(index) is float:
        return items[lists.position_in(tuple(items), index)]
    if type(items) in VARYING or type(index) is not Array:
        return context.each_lane(lambda *args: lists.frozen(lists.item(*args)), items, index)
    index = numbers(index)
    if type(items) in (tuple, lists.ListBuffer) and 0 < len(items) <= 2 * len(index):
        which = index.astype(np.intp)
        if any_of((which != index) | (which >= len(items)) | (which < -len(items))):
            raise OneByOne("it fails")
        return subset(packed(list(lists.frozen(items))), which)
    distinct, which = np.unique(index, return_inverse=True)
    return subset(packed([lists.frozen(lists.item(items, at)) for at in distinct.tolist()]), which)


def contains(context: Context, items: Any, wanted: Any) -> Any:
    if type(items) is tuple and type(wanted) is Array:
        context.batch.world.spend(operations.weigh(items) // 4 * context.size)
        return np.fromiter(map(items.__contains__, wanted.tolist()), bool, context.size)
    return context.each_lane(partial(lists.contains, context.batch.world), items, wanted)


def metered(context: Context, value: Any) -> Any:
    if type(value) is Ragged and (weight := _weight_of_item(value.values)):
        operations.check_length(weight * value.counts.max())
        inner = value.counts if weight > 1 else 0
        context.batch.world.allocate(total(value.counts * weight // 4 + inner))
        return value
    may_be_list = type(value) in (*LISTS, Ragged, RecordValue) or (
        type(value) is Array and value.dtype.kind == "O"
    )
    if may_be_list and not is_vector(value):
        context.each_lane(partial(operations.metered, context.batch.world), value)
    return value


def _weight_of_item(value: Any, depth: int = 0) -> int:
    """Itself and the items in it. 0 if that may vary."""
    if type(value) in LISTS and len(value) == 2 and depth < 2:
        first, second = (_weight_of_item(each, depth + 1) for each in value)
        return first and second and 1 + first + second
    return int(type(value) in _BY_ROW or is_number(value) or is_flag(value))


def conformed(context: Context, value: Any, expected: Type, conform: Callable[..., Any]) -> Any:
    for option in expected.options or [expected]:
        if option.base in _PLAINLY_FITS and _PLAINLY_FITS[option.base](value):
            return value
    return _once_for_each_text(context, lambda each: conform(each, expected), value)


def checked(context: Context, value: Any, check: Callable[[Any], Any], is_range: bool) -> Any:
    if is_range and type(value) is Array and is_number(value):
        check(float(value.min())), check(float(value.max()))
    elif is_range and type(value) is Spread and is_vector(value):
        for extreme in (np.minimum, np.maximum):
            check(tuple([float(extreme.reduce(part, None)) for part in value]))
    else:
        return _once_for_each_text(context, check, value)
    return value


def _once_for_each_text(context: Context, check: Callable[[Any], Any], value: Any) -> Any:
    """A crowd's colours and names are few."""
    if type(value) is Array and value.dtype.kind == "O":
        listed = value.tolist()
        if set(map(type, listed)) == {str} and all(check(each) is each for each in set(listed)):
            return value
    return context.each_lane(check, value)


_PLAINLY_FITS: dict[str, Callable[[Any], bool]] = {
    "number": is_number,
    "boolean": is_flag,
    "vector": is_vector,
    "entity": lambda value: type(value) in _BY_ROW,
}
