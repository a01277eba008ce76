"""Settles many near pairs at once: those that plainly overlap, or plainly did not meet."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from ecsarcade.core.columns import Rows
from ecsarcade.core.entity import Entity
from ecsarcade.core.world import World
from ecsarcade.physics.broad_phase import too_many_pairs
from ecsarcade.physics.interests import WATCHED, Interests
from ecsarcade.physics.narrow_phase import SLACK, all_stayed_apart, gaps_between, stayed_apart
from ecsarcade.schema import limits

_FEW = 12  # up to here, plain Python beats NumPy's cost for each call


@dataclass(slots=True)
class Overlaps:
    """Pairs as two lines of numbers: one for those with the lower id, and one for the others."""

    rows: Rows
    ids: Any

    def some(self, index: Rows | list[int]) -> "Overlaps":
        return Overlaps(self.rows.take(index, 1), self.ids.take(index, 1))


def sift(
    world: World, interests: Interests, rows: Rows, turners: Collection[Entity]
) -> tuple[Overlaps, list[list[int]]]:
    """Gives the overlaps whose normal nothing reads, and the pairs that need an exact test.

    Each of those is two ids, two rows, and whether they are apart now. `turners` made detours.
    """
    columns = world.columns
    types, ids = columns.types.take(rows), columns.ids.take(rows)
    levels = interests.levels[types[0], types[1]]
    if len(levels) > limits.CONTACT_PAIRS and np.count_nonzero(levels) > limits.CONTACT_PAIRS:
        raise too_many_pairs()
    if may_repeat := 1 in (is_swapped := ids[0] > ids[1]).tobytes():
        rows, ids = np.where(is_swapped, rows[::-1], rows), np.where(is_swapped, ids[::-1], ids)
    levels *= ids[1] <= world.last_old_id
    pairs = Overlaps(rows, ids)
    if may_repeat or 0 in levels.tobytes():
        kept = _once_each(rows, levels.nonzero()[0], len(columns.ids))
        pairs, levels = pairs.some(kept), levels.take(kept)
    gaps = gaps_between(columns.data, pairs.rows[0], pairs.rows[1])
    is_plain = (gaps < -SLACK) & (levels == WATCHED)
    if 0 not in is_plain.tobytes():
        return pairs, []
    unsure = (~is_plain).nonzero()[0]
    rows = pairs.rows.take(unsure, 1)
    if len(unsure) > _FEW:
        has_turned = np.zeros(len(columns.ids), bool)
        has_turned[[entity.row for entity in turners if entity.alive]] = True
        unsure = unsure[has_turned.take(rows).any(0) | ~all_stayed_apart(columns.data, *rows)]
    elif not turners and all(map(partial(stayed_apart, columns.cells), *rows.tolist())):
        return pairs.some(is_plain.nonzero()[0]), []
    table = np.concatenate([pairs.ids, pairs.rows, [gaps > 0]]).take(unsure, 1)
    return pairs.some(is_plain.nonzero()[0]), table.T.tolist()


def _once_each(rows: Rows, index: Rows, row_count: int) -> Rows:
    """The places of some pairs, in no useful order. Two that seek each other come twice."""
    keys = rows[0].take(index).astype(np.int64) * row_count + rows[1].take(index)
    keys, is_first = keys.take(order := keys.argsort()), np.ones(len(index), bool)
    is_first[1:] = keys[1:] != keys[:-1]
    kept: Rows = index.take(order.compress(is_first))
    return kept
