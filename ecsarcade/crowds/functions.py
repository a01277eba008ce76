"""The built-in functions for a crowd. Each gives what its declaration's `run` does."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from ecsarcade import maths as plain
from ecsarcade.core.columns import Floats, Rows, X, Y
from ecsarcade.core.controls import seated
from ecsarcade.core.entity import Entity
from ecsarcade.core.world import NO_RING
from ecsarcade.crowds import colors, reductions
from ecsarcade.crowds.batch import ALIVE, Batch, Context
from ecsarcade.crowds.members import entities_in, member, note_lives, rows_in_table
from ecsarcade.crowds.ragged import ragged_of
from ecsarcade.crowds.surroundings import FINDERS
from ecsarcade.crowds.values import (
    VARYING,
    Array,
    Lanes,
    Others,
    Ragged,
    Spread,
    finite,
    is_number,
    list_of,
    packed,
    repacked,
    vectors,
    widened,
)
from ecsarcade.maths import columns as maths
from ecsarcade.physics.nearest import nearest_rows
from ecsarcade.physics.ring import short
from ecsarcade.schema.declarations import Function
from ecsarcade.schema.operations import decimal_scale
from ecsarcade.schema.values import Frame

#: By name: a quicker way for a function of which only the truth is asked. Features add them.
QUICK_TRUTHS: dict[str, Callable[..., Any]] = {}


def call(context: Context, function: Function, *args: Any) -> Any:
    name = function.name
    if function.on_columns:
        result = function.on_columns(context, *args)
        return result.lists(context) if name in FINDERS else result
    if name in reductions.BY_NAME and len(args) == 1 and _is_worth_reducing(name, args[0]):
        result = reductions.BY_NAME[name](context, ragged_of(context, args[0]))
        if result is not reductions.UNSURE:
            return result
    if name in _OF_ANY_VALUES:
        return _OF_ANY_VALUES[name](context, function, *args)
    varies = not VARYING.isdisjoint(map(type, args))
    if varies and name in _OF_NUMBERS and all(map(is_number, args)):
        result = _OF_NUMBERS[name](*args)
        if result is not None:
            return result
    return _each_lane(context, function, *args)


def quick_truth_of(function: Function) -> Callable[..., Any] | None:
    return QUICK_TRUTHS.get(function.name) if function.is_built_in else None


def _is_worth_reducing(name: str, items: Any) -> bool:
    return type(items) is Ragged or (type(items) is Spread and name != "len")


def count_found(context: Context, finder: Function, *args: Any) -> Any:
    """How many one of the `FINDERS` gives, with no list made for each lane."""
    assert finder.on_columns
    return finder.on_columns(context, *args).counts(context)


def _plainly(context: Context, function: Function) -> Callable[..., Any]:
    """It takes the arguments of one lane."""
    run = function.run
    return partial(run, Frame(context.batch.world)) if function.needs_frame else run


def _each_lane(context: Context, function: Function, *args: Any) -> Any:
    return context.each_lane(_plainly(context, function), *args)


def polar(length: Any, degrees: Any) -> Any:
    x, y = maths.cos_sin(degrees) if type(degrees) is Array else plain.cos_sin(degrees)
    return list_of([length * x + 0.0, length * y + 0.0])


def _extreme(is_better: Callable[[Any, Any], Any], best: Any, *others: Any) -> Any:
    """Of equals the first, as in Python: 0 and -0 differ in a bit."""
    for other in others:
        best = np.where(is_better(other, best), other, best)
    return best


def _sqrt(x: Any) -> Any:
    return finite(np.sqrt(x))


def _round(x: Any, digits: Any = 0.0) -> Any:
    if type(digits) is Array:
        return None
    scale = decimal_scale(digits)
    return finite((np.floor(x * scale + 0.5) + 0.0) / scale)


def _pow(base: Any, exponent: Any) -> Any:
    is_square = type(exponent) is float and exponent == 2 and np.abs(base).max() < 1e150
    return base * base if is_square else None


_OF_NUMBERS: dict[str, Callable[..., Any]] = {
    "abs": np.abs,
    "floor": lambda x: np.floor(x) + 0.0,
    "ceil": lambda x: np.ceil(x) + 0.0,
    "sign": lambda x: np.sign(x) + 0.0,
    "min": partial(_extreme, np.less),
    "max": partial(_extreme, np.greater),
    "clamp": lambda x, low, high: _extreme(np.greater, low, _extreme(np.less, x, high)),
    "sqrt": _sqrt,
    "round": _round,
    "pow": _pow,
    "cos": lambda degrees: maths.cos_sin(degrees)[0] + 0.0,
    "sin": lambda degrees: maths.cos_sin(degrees)[1] + 0.0,
    "atan2": maths.atan2,
    "vector": polar,
}


def point(context: Context, value: Any) -> Any:
    """The x and y of an entity or a vector."""
    batch = context.batch
    if type(value) is Entity and value.cells is batch.columns.cells:
        batch.note_foreign(X, value.row)
        batch.note_foreign(Y, value.row)
        return value.position
    if type(value := repacked(value)) not in (tuple, Spread):
        value = member(context, value, "position", batch.world.game.registry.properties["position"])
    return vectors(value)


def shortened(batch: Batch, x: Any, y: Any) -> tuple[Any, Any]:
    """A way from one point to another, the short way round if the field is a ring."""
    if (ring := batch.world.ring) is NO_RING:
        return x, y
    return short(x, ring[0]), short(y, ring[1])


def length(x: Any, y: Any) -> Any:
    return finite(maths.hypot(x, y) if Array in (type(x), type(y)) else plain.hypot(x, y))


def direction(x: Any, y: Any) -> Any:
    if (type(x) is Array) != (type(y) is Array):
        x, y = np.broadcast_arrays(x, y)
    return finite(maths.atan2(y, x) if type(x) is Array else plain.atan2(y, x))


def unit(x: Any, y: Any, far: Any) -> tuple[Any, Any]:
    """The vector of length 1 along one whose length is `far`. With no length, it points right."""
    if type(far) is not Array:
        return (x / far, y / far) if far else (1.0, 0.0)
    if np.count_nonzero(far) < len(far):
        x, y, far = np.where(far, x, 1.0), np.where(far, y, 0.0), np.where(far, far, 1.0)
    return x / far, y / far


def _of_group(context: Context, function: Function, group: Any) -> Any:
    """`count`, `first`, `all` and `any`, of a kind or of a list."""
    batch = context.batch
    groups = batch.per_lane(group, context.size if type(group) in VARYING else 1)
    kinds = {each for each in groups if type(each) is str}
    items = [item for each in groups if type(each) is not str for item in each]
    batch.counted_kinds |= kinds
    note_lives(batch, items)
    if kinds or type(group) is not Array:
        return _each_lane(context, function, group)
    if function.name == "count" and all(items):  # so none is destroyed
        batch.world.spend(len(items) // 8)
        return np.fromiter(map(len, groups), np.float64, len(groups))
    run = _plainly(context, function)
    of_none = run(())  # what a crowd finds around it is mostly nothing
    return packed([run(each) if each else of_none for each in groups])


def _nearest(context: Context, _: Function, kind: Any, origin: Any = None) -> Any:
    batch, size = context.batch, context.size
    origin = context.lanes if origin is None else repacked(origin)
    if type(kind) is not str or (type(origin) is Array and None in origin.tolist()):
        context.refuse("nearest() looks through a list")
    xs, ys = (widened(each, size) for each in point(context, origin))
    if type(origin) in (Lanes, Others):
        excluded = origin.rows
    elif type(origin) in (tuple, Spread):
        excluded = np.full(size, -1)
    else:
        excluded = rows_in_table(batch, batch.per_lane(origin, size))
        if len(excluded) < size:
            context.refuse("nearest() starts from a destroyed entity")
    return entities_in(batch, nearest_to_points(context, kind, xs, ys, excluded))


def nearest_to_points(context: Context, kind: str, xs: Floats, ys: Floats, excluded: Rows) -> Rows:
    """`nearest_rows`, with a note of all that it reads."""
    batch, world = context.batch, context.batch.world
    batch.counted_kinds.add(kind)
    batch.has_searches = True
    for what in (X, Y, ALIVE):
        batch.note_foreign(what, world.of_kind(kind).rows)
    return nearest_rows(world, kind, xs, ys, excluded)


def _is_a(context: Context, function: Function, entity: Any, kind: Any) -> Any:
    if type(entity) is Lanes and type(kind) is str:
        return kind in entity.prefab.kinds
    return _each_lane(context, function, entity, kind)


def seats(context: Context) -> Any:
    lanes, batch = context.lanes, context.batch
    parts = list(map(batch.columns.parts.__getitem__, lanes.rows.tolist()))
    by_parts = {each: each.get("seat", 1.0) for each in set(parts)}
    if len(set(by_parts.values())) == 1:
        return by_parts[parts[0]]
    return np.array([by_parts[each] for each in parts])


def _held(context: Context, _: Function, control: Any) -> Any:
    held = context.batch.world.input.held
    return context.each_lane(
        lambda name, seat: seated(name, int(seat)) in held, control, seats(context)
    )


def _len(context: Context, function: Function, items: Any) -> Any:
    return float(len(items)) if type(items) is Spread else _each_lane(context, function, items)


def _color(context: Context, function: Function, *args: Any) -> Any:
    codes = colors.codes_of(function.name, *args)
    return _each_lane(context, function, *args) if codes is None else colors.texts_of(codes)


_OF_ANY_VALUES: dict[str, Callable[..., Any]] = {
    "count": _of_group,
    "first": _of_group,
    "all": _of_group,
    "any": _of_group,
    "all_true": _of_group,
    "nearest": _nearest,
    "is_a": _is_a,
    "held": _held,
    "len": _len,
    **dict.fromkeys(colors.FUNCTIONS, _color),
}
