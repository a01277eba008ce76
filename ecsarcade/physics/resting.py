"""Keeps balls that lie or roll on a flat, still floor out of the slow path."""

import numpy as np

from ecsarcade.core.columns import (
    BOX,
    FORM,
    HALF_HEIGHT,
    HALF_WIDTH,
    POSITION,
    START,
    START_Y,
    VY,
    Mask,
    Rows,
    X,
    Y,
)
from ecsarcade.core.world import World
from ecsarcade.physics.columns import FLOORED
from ecsarcade.physics.contacts import Contacts

FLUSH = 1e-6


def settle(world: World, rows: Rows, lying: Mask, flies: Mask, balls: Rows, solids: Rows) -> None:
    """Undo this tick's fall for the balls that only their floor stops, and mark the rest to fly.

    `lying`, `flies` and `balls` go by position in `rows`. `flies` comes in marking the balls at an
    edge, and each of `balls` crosses the solid whose row stands beside it in `solids`.
    """
    data, (left, _, right, bottom) = world.columns.used, world.field
    x, feet = data[X][rows], data[START_Y][rows] + data[HALF_HEIGHT][rows]
    radius = data[HALF_WIDTH][rows]
    held = lying & (data[FLOORED][rows] > 0) & (np.abs(feet - bottom) < FLUSH)
    held &= (x - radius > left) & (x + radius < right)
    if world.listening("edge").count:  # only a flight tells them of the edge
        held &= ~np.isin(rows, world.listening("edge").rows)
    flies &= ~held

    floor = data[: FORM + 1].take(solids, axis=1)
    on_top = lying[balls] & (floor[FORM] == BOX) & (floor[POSITION] == floor[START]).all(axis=0)
    on_top &= np.abs(feet[balls] - floor[Y] + floor[HALF_HEIGHT]) < FLUSH
    beneath = on_top & (np.abs(x[balls] - floor[X]) <= floor[HALF_WIDTH])
    held[balls[beneath]] = True
    flies[balls[~(on_top & held[balls])]] = True

    settled = rows[held & ~flies]
    data[Y, settled], data[VY, settled] = data[START_Y, settled], 0.0
    contacts, types = world.resource(Contacts), world.columns.types
    is_watched = contacts.interests.watched[types[rows[balls]], types[solids]]
    noticed = beneath & ~flies[balls] & is_watched
    for ball, solid in zip(rows[balls[noticed]].tolist(), solids[noticed].tolist(), strict=True):
        contacts.report(world.by_row[ball], world.by_row[solid], (0.0, -1.0))
