"""Loops of a crowd's rules, over lists that may have another length in each lane.

A loop goes in *rounds*. In the usual kind, each lane that has a third item gets it in the third
round. A comprehension may instead be *flat*: it has a lane for each item of each entity.
"""

from collections.abc import Iterator
from itertools import chain, pairwise
from typing import Any

import numpy as np

from ecsarcade.core.columns import Rows
from ecsarcade.core.entity import Entity
from ecsarcade.crowds.batch import Batch, Context
from ecsarcade.crowds.members import rows_in_table
from ecsarcade.crowds.values import (
    LISTS,
    Array,
    Lanes,
    OneByOne,
    Others,
    Ragged,
    Spread,
    in_turn,
    is_flag,
    is_number,
    joined,
    list_of,
    nested,
    packed,
    repacked,
    subset,
    widened,
)
from ecsarcade.maths.ranges import total, unrolled

_LONGEST_LOOP = 128
#: A round costs as much as so many items do one by one.
_ROUND_COST = 16
_SURELY_WORTH = 4  # rounds
_MOST_FLAT = 16_384  # lanes in one flat round, so that its arrays stay in the processor's cache

#: Some lanes, their index among those outside the loop, and their item. With no index, all of them.
Round = tuple[Lanes, Rows | None, Any]


def ragged_of(context: Context, items: Any) -> Ragged:
    """Any list."""
    batch, size = context.batch, context.size
    if type(items) is Ragged:
        return items
    if type(items) is tuple:
        return Ragged(np.zeros(size, np.intp), np.full(size, len(items)), _as_one(batch, [*items]))
    if type(items) is Spread:
        by_lane = np.arange(size * len(items)).reshape(-1, size).T.ravel()
        values = subset(_concatenated(batch, [*items], [size] * len(items)), by_lane)
        return Ragged.of(np.full(size, len(items)), values)
    lists = items.tolist() if type(items) is Array else [items]
    if set(map(type, lists)) != {tuple}:
        raise OneByOne("it fails")
    counts = np.fromiter(map(len, lists), np.intp, size)
    Ragged.refuse_too_many(counts)
    return Ragged.of(counts, _as_one(batch, [*chain.from_iterable(lists)]))


def _as_one(batch: Batch, items: list[Any]) -> Any:
    if items and all(type(each) is Entity and each.alive for each in items):
        return Others(rows_in_table(batch, items))
    return packed(items) if items else None


def _concatenated(batch: Batch, values: list[Any], sizes: list[int]) -> Any:
    """One value for the lanes of several, one after another."""
    if len(values) == 1:
        return values[0]
    if all(map(is_number, values)) or all(map(is_flag, values)):
        return np.concatenate(list(map(widened, values, sizes)))
    if all(type(each) is Others for each in values):
        return Others(np.concatenate([each.rows for each in values]))
    if all(type(each) in LISTS and len(each) == 2 for each in values):
        return list_of([_concatenated(batch, [v[at] for v in values], sizes) for at in (0, 1)])
    return _as_one(batch, [*chain.from_iterable(map(batch.per_lane, values, sizes))])


def rounds(context: Context, items: Any, cost: int) -> Iterator[Round]:
    lanes, size, world = context.lanes, context.size, context.batch.world
    if type(items := repacked(items)) in LISTS:
        if len(items) > max(_LONGEST_LOOP, 2 * size):
            context.refuse("it goes through a list that is far longer than the crowd")
        world.spend(len(items) * cost * size)
        yield from ((lanes, None, item) for item in items)
        return
    starts, counts, values = ragged_of(context, items).parts
    in_all, longest = total(counts), int(counts.max())
    if longest > (most := max(_SURELY_WORTH, max(in_all, size) // _ROUND_COST)):
        raise OneByOne("its list is far longer for a few entities", lanes.ranks[counts > most])
    world.spend(in_all * cost)
    for at in range(longest):
        index = (counts > at).nonzero()[0]
        yield lanes.subset(index), index, subset(values, starts.take(index) + at)


def flat_rounds(context: Context, items: Any, cost: int) -> Iterator[Round]:
    starts, counts, values = ragged_of(context, repacked(items)).parts
    context.batch.world.spend(total(counts) * cost)
    ends = counts.cumsum()
    cuts = ends.searchsorted(range(_MOST_FLAT, ends.item(-1), _MOST_FLAT)).tolist()
    for first, end in pairwise([0, *cuts, context.size]):
        index, places = unrolled(starts[first:end], counts[first:end])
        if len(index):
            index += first
            yield context.lanes.subset(index), index, subset(values, places)


def gathered(context: Context, found: list[tuple[list[Rows | None], Any]]) -> Any:
    """A comprehension's list. Each element comes with the indices that picked its lanes."""
    indices, values = [nested(picks) for picks, _ in found], [value for _, value in found]
    if all(index is None for index in indices):
        return list_of(values)
    lanes = [np.arange(context.size) if index is None else index for index in indices]
    items = _concatenated(context.batch, values, list(map(len, lanes)))
    if any(before.item(-1) > after.item(0) for before, after in pairwise(lanes)):
        items = subset(items, in_turn(lanes))
    return Ragged.of(np.bincount(joined(lanes), minlength=context.size), items)
