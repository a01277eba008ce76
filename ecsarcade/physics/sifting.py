"""Settles many near pairs at once: those that plainly overlap, or plainly did not meet."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ecsarcade.core.columns import Rows
from ecsarcade.core.entity import Entity
from ecsarcade.core.world import World
from ecsarcade.physics.broad_phase import too_many_pairs
from ecsarcade.physics.interests import WATCHED, Interests
from ecsarcade.physics.narrow_phase import SLACK, all_stayed_apart, gaps_between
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
    world: World, interests: Interests, rows: Rows, turners: Iterable[Entity]
) -> tuple[Overlaps, list[tuple[int, int]]]:
    """Gives the overlaps whose normal nothing reads, and the pairs of rows that need an exact test.

    The `turners` did not go straight. A pair may come twice.
    """
    columns = world.columns
    types = columns.types.take(rows)
    levels = interests.levels[types[0], types[1]]
    if len(levels) > limits.CONTACT_PAIRS and np.count_nonzero(levels) > limits.CONTACT_PAIRS:
        raise too_many_pairs()
    ids = columns.ids.take(rows)
    if 1 in (is_swapped := ids[0] > ids[1]).tobytes():
        rows, ids = np.where(is_swapped, rows[::-1], rows), np.where(is_swapped, ids[::-1], ids)
    levels *= ids[1] <= world.last_old_id
    pairs = Overlaps(rows, ids)
    if 0 in levels.tobytes():
        pairs, levels = pairs.some(kept := levels.nonzero()[0]), levels.take(kept)
    is_plain = (gaps_between(columns.data, pairs.rows[0], pairs.rows[1]) < -SLACK) & (
        levels == WATCHED
    )
    if 0 not in is_plain.tobytes():
        return pairs, []
    unsure = pairs.rows.take((~is_plain).nonzero()[0], 1)
    if unsure.shape[1] > _FEW:
        has_turned = np.zeros(len(columns.ids), bool)
        has_turned[[entity.row for entity in turners if entity.alive]] = True
        is_clear = all_stayed_apart(columns.data, *unsure) & ~has_turned.take(unsure).any(0)
        unsure = unsure[:, ~is_clear]
    return pairs.some(is_plain.nonzero()[0]), [*dict.fromkeys(zip(*unsure.tolist(), strict=True))]
