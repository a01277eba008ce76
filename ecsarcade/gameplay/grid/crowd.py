"""Waits and turns for many grid movers at once, exactly as `GridSystem` does for each."""

from itertools import repeat

import numpy as np

from ecsarcade.core.columns import RESTING_HEADING, Mask, Rows
from ecsarcade.core.entity import Entity
from ecsarcade.core.world import World
from ecsarcade.crowds.turns import is_crowd
from ecsarcade.crowds.values import any_of
from ecsarcade.gameplay.grid import crowd_round, turns
from ecsarcade.gameplay.grid.cells import ways_of
from ecsarcade.gameplay.grid.columns import (
    ACTIVE,
    CRUISES,
    DUE,
    HAS_CONTROLS,
    PATIENT,
    PROGRESS,
    READY,
    REVERSES,
    manners_of,
    paces_of,
)
from ecsarcade.gameplay.grid.lines import LINE_GLIDE, TOWS, Lines, glide_alone, lead
from ecsarcade.gameplay.grid.moves import Round
from ecsarcade.gameplay.grid.targets import can_step

#: What a mover's step costs one by one, in short rules.
_STEP_COST = 3
_STILL = -1  # in place of a way


def wait(world: World, rows: Rows, always_waits: bool) -> Rows:
    """Let a tick pass for movers in order of id. Gives those whose step is due."""
    columns, arrays = world.columns, world.columns.arrays
    manners, paces = manners_of(columns, rows), paces_of(columns, rows)
    if world.input.held - world.previous_input.held:
        for mover in world.by_row.many(rows[manners & HAS_CONTROLS != 0]):
            turns.read_presses(world, mover)
    lefts = arrays[LINE_GLIDE].take(rows)
    if len(some := lefts.nonzero()[0]):
        own, own_paces = rows.take(some), paces.take(some)
        lefts = np.maximum(lefts.take(some) - own_paces, 0.0)
        glide_alone(columns, own, lefts, own_paces)
        for at in arrays[TOWS].take(own).nonzero()[0].tolist():
            line = lead(world, world.by_row[own.item(at)])
            world.resource(Lines).glide(line, lefts.item(at), own_paces.item(at))
    before = arrays[PROGRESS].take(rows)
    after, is_due = before + paces, np.True_
    if any_of(manners & (ACTIVE | CRUISES) != ACTIVE | CRUISES):
        is_due = manners & ACTIVE != 0
        if not always_waits:
            is_told = manners & CRUISES == 0
            after = np.where(is_told & (before == READY), np.maximum(paces, READY), after)
            is_due &= ~is_told | (paces != 0.0)
        after = np.where(is_due, after, before)
    arrays[PROGRESS][rows] = after
    due: Rows = rows[is_due & (after >= DUE)]
    return due


def take_rounds(world: World, rows: Rows) -> list[Entity]:
    """Have movers step for as long as many are due. Gives those that are due after that."""
    columns = world.columns
    while len(rows) and is_crowd(world, _STEP_COST * len(rows)):
        ways = _take_ways(world, rows)
        if any_of(is_still := ways == _STILL):
            rows, ways = rows[~is_still], ways[~is_still]
        ids = columns.ids.take(rows)
        is_many = len(rows) and is_crowd(world, _STEP_COST * len(rows))
        if not (is_many and crowd_round.take(world, rows, ways)):
            Round(world).take(list(zip(world.by_row.many(rows), ways.tolist(), strict=True)))
        if any_of(is_due := columns.arrays[PROGRESS].take(rows) >= DUE):
            is_due &= (columns.ids.take(rows) == ids) & (manners_of(columns, rows) & ACTIVE != 0)
        rows = rows[is_due]
    return world.by_row.many(rows)


def _take_ways(world: World, rows: Rows) -> Rows:
    columns, arrays = world.columns, world.columns.arrays
    manners, facing = manners_of(columns, rows), ways_of(arrays[RESTING_HEADING].take(rows))
    ways = np.where(manners & CRUISES, facing, _STILL)
    queues = arrays[turns.TURNS].take(rows)
    if len(some := queues.nonzero()[0]):
        rests, asked = turns.next_of_each(queues.take(some))
        if any_of(waits := manners.take(some) & PATIENT != 0):
            waits[waits] = ~_can_step(world, rows.take(some[waits]), asked[waits])
            some, rests, asked = some[~waits], rests[~waits], asked[~waits]
        arrays[turns.TURNS][rows.take(some)] = rests
        may: Mask = (manners.take(some) & REVERSES != 0) | (asked != facing.take(some) ^ 2)
        ways[some[may]] = asked[may]
    if world.input.held:
        is_driven = (manners & (HAS_CONTROLS | CRUISES) == HAS_CONTROLS) & (queues == 0.0)
        for at in is_driven.nonzero()[0].tolist():
            way = turns.take_way(world, world.by_row[rows.item(at)])
            ways[at] = _STILL if way is None else way
    lefts = arrays[PROGRESS].take(rows) - 1.0
    if any_of(is_still := ways == _STILL):
        lefts = np.where(is_still, 1.0 - paces_of(columns, rows), lefts)
    arrays[PROGRESS][rows] = np.maximum(lefts, 0.0)
    return ways


def _can_step(world: World, rows: Rows, ways: Rows) -> Mask:
    if (is_open := can_step(world, rows, ways)) is not None:
        return is_open
    return np.array(
        list(map(turns.can_step, repeat(world), world.by_row.many(rows), ways.tolist()))
    )
