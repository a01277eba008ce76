"""Runs the rules of many at the edges of the field, exactly as `Crossings` would in turn."""

from collections.abc import Callable, Sequence

import numpy as np

from ecsarcade.core.columns import Rows
from ecsarcade.core.entity import Entity
from ecsarcade.core.world import SIDES, World
from ecsarcade.crowds import statements
from ecsarcade.crowds.actions import destroy
from ecsarcade.crowds.batch import Batch, Origin
from ecsarcade.crowds.states import Turn
from ecsarcade.crowds.turns import take_turns
from ecsarcade.crowds.values import Lanes, OneByOne, any_of
from ecsarcade.maths.distinct import distinct
from ecsarcade.physics.columns import ARRIVED, EXITS

SIDE_BITS = {side: 1 << index for index, side in enumerate(SIDES)}
SIDES_IN = [[side for side in SIDES if bits & SIDE_BITS[side]] for bits in range(1 << len(SIDES))]

OneAfterAnother = Callable[[Sequence[Entity]], None]


def take_edge_turns(world: World, rows: Rows, bits: Rows, one_by_one: OneAfterAnother) -> None:
    """For living entities in order of id, each with the bits of the sides that act on it."""
    prefabs = [world.by_row.prefabs[i] for i in distinct(world.columns.types.take(rows)).tolist()]
    if all(prefab.rules.all for prefab in prefabs):
        take_turns(world, rows, "edges", lambda b, lanes: _turn(b, lanes, bits), one_by_one)
        return
    # One with no rules is destroyed late, after the turn of the next that has some.
    one_by_one(world.by_row.many(rows))
    if observer := world.observer:
        for rule in (rule for prefab in prefabs for rule in prefab.rules.on("edge")):
            observer.left_columns(rule, rule.place, "things with no rules leave in the same tick")


def _turn(batch: Batch, lanes: Lanes, all_bits: Rows) -> None:
    rules, bits = lanes.prefab.rules.on("edge"), all_bits.take(lanes.ranks)
    exits, arrived = (batch.read(index, lanes).astype(np.intp) for index in (EXITS, ARRIVED))
    is_doomed, is_news = exits >> len(SIDES) & bits != 0, arrived & bits == 0
    if any_of(is_apart := (bits & bits - 1 != 0) | ((exits & bits != 0) > is_doomed)):
        batch.origin = Origin(rules[0], rules[0].place) if rules else batch.origin
        raise OneByOne("it wraps, or meets two edges at once", lanes.ranks[is_apart])
    if rules:
        batch.write(ARRIVED, lanes.rows, arrived + bits * (is_news > is_doomed))
    turn = Turn(batch, lanes)
    for rule in rules:
        is_heard = is_news & (bits == SIDE_BITS[rule.subject]) if rule.subject else is_news
        if (some := turn.applying(rule, is_heard)) is not None:
            statements.execute(batch, rule, some)
            statements.drain(batch)
    if (doomed := lanes.where(is_doomed)) is not None:
        destroy(batch, doomed)
