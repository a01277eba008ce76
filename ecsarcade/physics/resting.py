"""Balls that lie or roll on a flat, still floor need no flight: their fall is undone."""

import numpy as np

from ecsarcade.core.clock import DT
from ecsarcade.core.columns import (
    BOX,
    FORM,
    GRAVITY,
    HALF_HEIGHT,
    HALF_WIDTH,
    POSITION,
    RATE,
    START,
    START_X,
    START_Y,
    VY,
    Mask,
    Rows,
    X,
    Y,
)
from ecsarcade.core.entity import Entity
from ecsarcade.core.world import SIDES, World
from ecsarcade.physics.columns import CAN_REST, WALLED
from ecsarcade.physics.contacts import Contacts
from ecsarcade.physics.edge_screen import FLUSH
from ecsarcade.physics.ring import edges_of

_FLOOR_BIT = 1 << SIDES.index("bottom")
_UP = (0.0, -1.0)


def settle(world: World, ball: Entity, is_at_wall: bool, crossed: list[int]) -> bool:
    """Undo this tick's fall if only a floor stops the ball, and tell whether that was so.

    `crossed` are the rows of the solids whose swept boxes overlap its own.
    """
    cells, row = ball.cells, ball.row
    if not (0 < cells[VY][row] == cells[GRAVITY][row] * cells[RATE][row] * DT):
        return False
    left, _, right, bottom = edges_of(world)
    x, radius = cells[X][row], cells[HALF_WIDTH][row]
    feet = cells[START_Y][row] + cells[HALF_HEIGHT][row]
    if not cells[CAN_REST][row] or (
        is_at_wall
        and not (
            int(cells[WALLED][row]) & _FLOOR_BIT
            and abs(feet - bottom) < FLUSH
            and x - radius > left
            and x + radius < right
            and not ball.prefab.rules.on("edge")
        )
    ):
        return False
    beneath = []
    for solid in crossed:
        solid_x, solid_y = cells[X][solid], cells[Y][solid]
        is_still = solid_x == cells[START_X][solid] and solid_y == cells[START_Y][solid]
        is_level = abs(feet - solid_y + cells[HALF_HEIGHT][solid]) < FLUSH
        if not (is_still and is_level and cells[FORM][solid] == BOX):
            return False
        if abs(x - solid_x) <= cells[HALF_WIDTH][solid]:
            beneath.append(solid)
    if not (is_at_wall or beneath):
        return False
    cells[Y][row], cells[VY][row] = cells[START_Y][row], 0.0
    for solid in beneath:
        world.resource(Contacts).report(ball, world.by_row[solid], _UP)
    return True


def settle_together(
    world: World, rows: Rows, lying: Mask, flies: Mask, balls: Rows, solids: Rows
) -> None:
    """`settle` for a crowd. It marks in `flies` the balls that still need a flight.

    `lying`, `flies` and `balls` go by position in `rows`. `flies` comes in marking the balls at an
    edge, and each of `balls` crosses the solid whose row stands beside it in `solids`.
    """
    data, (left, _, right, bottom) = world.columns.used, edges_of(world)
    x, feet = data[X][rows], data[START_Y][rows] + data[HALF_HEIGHT][rows]
    radius = data[HALF_WIDTH][rows]
    held = lying & flies & (data[WALLED][rows].astype(np.intp) & _FLOOR_BIT > 0)
    held &= np.abs(feet - bottom) < FLUSH
    held &= (x - radius > left) & (x + radius < right)
    if world.listening("edge").count:  # only a flight tells them of the edge
        held &= ~np.isin(rows, world.listening("edge").rows)
    flies &= ~held
    if len(balls):
        _settle_on_solids(world, rows, lying, held, flies, balls, solids)
    settled = rows[held & ~flies]
    data[Y][settled], data[VY][settled] = data[START_Y][settled], 0.0


def _settle_on_solids(
    world: World, rows: Rows, lying: Mask, held: Mask, flies: Mask, balls: Rows, solids: Rows
) -> None:
    data, ball_rows = world.columns.data, rows[balls]
    x, feet = data[X][ball_rows], data[START_Y][ball_rows] + data[HALF_HEIGHT][ball_rows]
    floor = data[: FORM + 1].take(solids, axis=1)
    on_top = lying[balls] & (floor[FORM] == BOX) & (floor[POSITION] == floor[START]).all(axis=0)
    on_top &= np.abs(feet - floor[Y] + floor[HALF_HEIGHT]) < FLUSH
    beneath = on_top & (np.abs(x - floor[X]) <= floor[HALF_WIDTH])
    held[balls[beneath]] = True
    flies[balls[~(on_top & held[balls])]] = True

    contacts, types = world.resource(Contacts), world.columns.types
    is_watched = contacts.interests.watched[types[ball_rows], types[solids]]
    noticed = beneath & ~flies[balls] & is_watched
    for ball, solid in zip(ball_rows[noticed].tolist(), solids[noticed].tolist(), strict=True):
        contacts.report(world.by_row[ball], world.by_row[solid], _UP)
