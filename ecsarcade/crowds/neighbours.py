"""Spares a loop that begins `if distance(self, item) < reach` the items that are out of reach."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from ecsarcade.core.columns import POSITION, X, Y
from ecsarcade.core.world import NO_RING
from ecsarcade.crowds.batch import Context
from ecsarcade.crowds.ragged import ragged_of
from ecsarcade.crowds.surroundings import near_pairs
from ecsarcade.crowds.values import Others, Ragged, numbers
from ecsarcade.schema import statements as s
from ecsarcade.schema import tree as t
from ecsarcade.schema.types import NUMBER

_FEW = 8  # so many items are quicker to measure
_FARTHEST = 1e9  # pixels; within it, rounding is far less than the margin of `near_pairs`
_PLAIN = t.Constant, t.Located, t.Arithmetic, t.Shared, t.Local, t.Member, t.Me


def reach_in_test(test: t.Tree, key: str) -> t.Tree | None:
    """How far from self the item with this key can be, if a test is to be true."""
    test = t.bare(test)
    parts = test.parts if type(test) is t.Logic and test.is_and else [test]
    for part in map(t.bare, parts):
        if type(part) is not t.Comparison or len(part.signs) > 1:
            return None
        (sign,), (left, right) = part.signs, map(t.bare, part.operands)
        if sign != "!=" or not _are_self_and_item([left, right], key):
            ends = left.branches() if t.is_built_in_call(left, "distance") else []
            is_bound = sign in ("<", "<=") and right.type == NUMBER and _is_steady(right, {key})
            return right if is_bound and _are_self_and_item(ends, key) else None
    return None


def reach_in_loop(loop: s.Each) -> t.Tree | None:
    """`reach_in_test`, for a loop that is one `if`, and changes nothing that its test reads."""
    if len(loop.body) != 1 or type(choice := loop.body[0]) is not s.If or choice.otherwise:
        return None
    changed = set()
    for statement in s.all_in(choice.then):
        if type(statement) is s.Assign:
            changed.add(statement.key)
        elif type(statement) is s.Change and type(whole := statement.target.whole) is t.Member:
            changed.add(whole.name)
    reach = reach_in_test(choice.test, loop.key)
    stays = changed.isdisjoint(("x", "y", "position"))
    return reach if reach and stays and _is_steady(reach, changed) else None


def _are_self_and_item(trees: Iterable[t.Tree], key: str) -> bool:
    bare = list(map(t.bare, trees))
    return any(map(t.is_me, bare)) and any(type(e) is t.Local and e.key == key for e in bare)


def _is_steady(tree: t.Tree, changed: set[str]) -> bool:
    """Whether it is only arithmetic on variables and bare names, and on none of these."""
    return all(
        type(each) in _PLAIN
        and not (type(each) is t.Local and each.key in changed)
        and not (type(each) is t.Member and (each.property or each.name in changed))
        for each in t.walk(tree)
    )


def within(context: Context, items: Any, reach: Any, cost: int) -> Any:
    """For each lane, at least the items that are within reach. The rest cost their work here."""
    batch, world = context.batch, context.batch.world
    if type(items) is not tuple or len(items) <= _FEW or world.ring is not NO_RING:
        return items
    if type(entities := ragged_of(context, items).values) is not Others:
        return items
    data, reach = world.columns.data, np.maximum(numbers(reach), 0.0)
    centres, places = (data[POSITION].take(each.rows, 1) for each in (context.lanes, entities))
    if max(np.abs(each).max() for each in (centres, places, reach)) > _FARTHEST:
        return items
    world.spend(len(items) * context.size * cost)
    for axis in (X, Y):
        batch.note_foreign(axis, entities.rows)
    lanes, found = near_pairs(centres, reach, places, np.zeros(1))
    world.spend(-len(lanes) * cost)  # the loop itself spends that
    found = np.sort(lanes * len(items) + found) % len(items)
    return Ragged.of(np.bincount(lanes, minlength=context.size), Others(entities.rows.take(found)))
