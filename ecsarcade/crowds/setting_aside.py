"""Batches a crowd without the few that cannot go on columns, where their order cannot matter."""

from collections.abc import Callable, Sequence

import numpy as np

from ecsarcade.core.columns import Rows
from ecsarcade.core.entity import Entity
from ecsarcade.core.world import World
from ecsarcade.crowds import statements
from ecsarcade.crowds.batch import Batch
from ecsarcade.crowds.plans import Types, by_type
from ecsarcade.crowds.turns import MOST_TRIES, run_batch
from ecsarcade.crowds.values import Lanes


def take_turns_setting_aside(
    world: World,
    rows: Rows,
    turn: Callable[[Batch, Lanes], None],
    one_by_one: Callable[[Sequence[Entity]], None],
) -> bool:
    """Like `take_turns`, but the few that cannot go on columns go last, out of their order.

    If that does not serve, it does nothing and gives False.
    """
    types, is_aside = Types(world.columns.types.take(rows)), np.zeros(len(rows), bool)

    def together(batch: Batch) -> None:
        ranks = (~is_aside).nonzero()[0]
        for lanes in by_type(world, rows.take(ranks), ranks, types):
            turn(batch, lanes)
            statements.drain(batch)

    for _ in range(MOST_TRIES):
        aside = world.by_row.many(rows.compress(is_aside))
        if (setback := run_batch(world, together)) is None:
            if aside:
                one_by_one(aside)
            return True
        if setback.ranks is None or 2 * (len(aside) + len(setback.ranks)) > len(rows):
            break
        is_aside[setback.ranks] = True
    return False
