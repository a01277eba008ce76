"""The functions that make one value of a list, for a `Ragged` one.

Each gives what its declaration's `run` does, or `UNSURE` if that is not quickly told.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from ecsarcade.core.columns import Rows
from ecsarcade.crowds.batch import ALIVE, Context
from ecsarcade.crowds.operations import overlaid, pick, truth
from ecsarcade.crowds.values import (
    LISTS,
    Others,
    Ragged,
    Spread,
    finite,
    is_flag,
    is_number,
    is_vector,
    subset,
    widened,
)
from ecsarcade.maths import ranges

UNSURE = object()


def _spend(context: Context, items: Ragged, per_step: int) -> None:
    context.batch.world.spend(ranges.total(items.counts // per_step))


def _are_all_living(context: Context, items: Ragged) -> bool:
    """Whether it is sure that no item is a destroyed entity."""
    if type(values := items.values) is Others:
        context.batch.note_foreign(ALIVE, values.rows)
    return type(values) in (Others, *LISTS) or is_number(values) or is_flag(values)


def _len(_: Context, items: Ragged) -> Any:
    return items.counts.astype(np.float64)


def _count(context: Context, items: Ragged) -> Any:
    if not _are_all_living(context, items):
        return UNSURE
    _spend(context, items, 8)
    return _len(context, items)


def _first(context: Context, items: Ragged) -> Any:
    if not _are_all_living(context, items):
        return UNSURE
    _spend(context, items, 8)
    return _or_none(context, items, subset(items.values, items.starts[items.counts > 0]))


def _or_none(context: Context, items: Ragged, found: Any) -> Any:
    """`found` is for the lanes whose lists are not empty."""
    return overlaid(context, None, pick(context.lanes, items.counts > 0, True), found)


def _count_true(context: Context, items: Ragged) -> Rows:
    _spend(context, items, 16)
    lanes, values = items.flat()
    if not len(lanes):
        return items.counts
    flags = truth(Context(context.batch, context.lanes.subset(lanes)), values)
    return np.bincount(lanes[widened(flags, len(lanes))], minlength=context.size)


def _sum(context: Context, items: Ragged) -> Any:
    is_of_vectors = is_vector(items.values) and items.counts.all()
    if not (is_of_vectors or is_number(items.values) or is_flag(items.values)):
        return UNSURE
    _spend(context, items, 1)
    lanes, values = items.flat()

    def total(numbers: Any, start: float) -> Any:
        totals = np.full(context.size, start)
        np.add.at(totals, lanes, numbers * 1.0)  # which adds in order
        return finite(totals)

    # Vectors are added to the first of them, and to add a number to -0 changes no bit of it.
    return Spread([total(each, -0.0) for each in values]) if is_of_vectors else total(values, 0.0)


def _best_places(extreme: np.ufunc, counts: Rows, lanes: Rows, keys: Any) -> Rows:
    """Where the first of each list's best keys is, for the lists that are not empty."""
    keys, filled = widened(keys, len(lanes)), counts[counts > 0]
    starts = filled.cumsum() - filled
    places = (keys == extreme.reduceat(keys, starts).repeat(filled)).nonzero()[0]
    firsts: Rows = places.take(places.searchsorted(starts))
    return firsts


def _extreme(extreme: np.ufunc, context: Context, items: Ragged) -> Any:
    if not (is_number(items.values) and items.counts.all()):
        return UNSURE
    _spend(context, items, 4)
    lanes, values = items.flat()
    return subset(values, _best_places(extreme, items.counts, lanes, values))


def _by_key(extreme: np.ufunc, context: Context, pairs: Ragged) -> Any:
    if not (type(pairs.values) in LISTS and is_number(pairs.values[0]) and pairs.counts.any()):
        return UNSURE
    lanes, (keys, items) = pairs.flat()
    return _or_none(context, pairs, subset(items, _best_places(extreme, pairs.counts, lanes, keys)))


BY_NAME: dict[str, Callable[[Context, Ragged], Any]] = {
    "len": _len,
    "count": _count,
    "first": _first,
    "any": lambda context, items: _count_true(context, items) > 0,
    "all_true": lambda context, items: _count_true(context, items) == items.counts,
    "sum": _sum,
    "min": partial(_extreme, np.minimum),
    "max": partial(_extreme, np.maximum),
    "least": partial(_by_key, np.minimum),
    "most": partial(_by_key, np.maximum),
}
