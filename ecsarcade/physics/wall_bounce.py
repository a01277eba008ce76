"""The commonest flights, by the shortest way: one plain bounce off one edge, or a push against one.

It gives what `Flight` gives, to the last bit, in a fraction of the time.
"""

from math import copysign, sqrt

from ecsarcade.core.clock import DT
from ecsarcade.core.columns import (
    GRAVITY,
    HALF_HEIGHT,
    HALF_WIDTH,
    RATE,
    START_X,
    START_Y,
    VX,
    VY,
    Rows,
    X,
    Y,
)
from ecsarcade.core.entity import Entity
from ecsarcade.core.world import SIDES, World
from ecsarcade.maths import square
from ecsarcade.physics.columns import REBOUND, WALLED
from ecsarcade.physics.contacts import Contacts
from ecsarcade.physics.flight import REACH, TOP_SPEED, TOUCHING, Sides
from ecsarcade.physics.ring import edges_of

#: Past so many, arrays are quicker.
MOST_PLAIN = 48
SAFE_SPEED = TOP_SPEED / 1.5  # along each axis
ALL_BOUNCE = (1 << 2 * len(SIDES)) - 1  # as `WALLED`
_BLOCKS, _BLOCKS_AND_BOUNCES = 1, 1 | 1 << len(SIDES)  # likewise, for the first side


def bounce_plainly(
    world: World, rows: list[int] | Rows, sides: Sides, *, are_balls: bool
) -> list[int]:
    """Fly entities that are at a wall, with no solid in reach. Return those that do more."""
    (left, top, right, bottom), cells = edges_of(world), world.columns.cells
    xs, ys, start_xs, start_ys = cells[X], cells[Y], cells[START_X], cells[START_Y]
    vxs, vys, widths, heights = cells[VX], cells[VY], cells[HALF_WIDTH], cells[HALF_HEIGHT]
    rates, gravities, walls = cells[RATE], cells[GRAVITY], cells[WALLED]
    contacts, falls = world.resource(Contacts), world.having("gravity").count
    is_heard = contacts.interests.has_concerns or world.listening("edge").count
    others, rebound, gravity = [], 2.0, 0.0
    for row in rows if isinstance(rows, list) else rows.tolist():
        others.append(row)
        span, across, down = DT * rates[row], widths[row], heights[row]
        x, y, vx, vy = start_xs[row], start_ys[row], vxs[row], vys[row]
        way_x, way_y = vx * span, vy * span
        if falls and (gravity := gravities[row]):
            if vy == gravity * rates[row] * DT:  # it may be at rest
                continue
            vy -= gravity * span
            way_y = (vy + gravity * span / 2.0) * span
        if way_x > 0.0:
            gap_x, length_x, side = right - across - x, way_x, 2
        else:
            gap_x, length_x, side = x - across - left, -way_x, 0
        if way_y > 0.0:
            gap_y, length_y = bottom - down - y, way_y
        else:
            gap_y, length_y = y - down - top, -way_y
        if TOUCHING < gap_x < length_x and gap_y > length_y + TOUCHING:
            moment = gap_x / length_x
        elif TOUCHING < gap_y < length_y and gap_x > length_x + TOUCHING:
            moment, side = gap_y / length_y, 3 if way_y > 0.0 else 1
        else:
            if not (are_balls or gravity) and _stay_at_stop(world, row, sides):
                others.pop()
            continue
        if walls[row] != ALL_BOUNCE and not int(walls[row]) >> (len(SIDES) + side) & 1:
            continue
        if are_balls and not (rebound := cells[REBOUND][row]):
            continue
        x, y, rest = x + way_x * moment, y + way_y * moment, span * (1.0 - moment)
        if gravity:
            squared = square(vy) + 2.0 * gravity * (way_y * moment)
            vy = copysign(sqrt(squared) if squared > 0.0 else 0.0, vy + gravity * span * moment)
            if side & 1 and (vy * way_y <= 0.0 or abs(vy - rebound * vy) <= abs(gravity) * rest):
                continue  # it may slide along the wall
        if side & 1:
            vy -= rebound * vy
        else:
            vx -= rebound * vx
        way_x, way_y = vx * rest, (vy + gravity * rest / 2.0) * rest
        gap_x = right - x - way_x if way_x > 0.0 else x + way_x - left
        gap_y = bottom - y - way_y if way_y > 0.0 else y + way_y - top
        if gap_x - across < REACH or gap_y - down < REACH:
            continue
        if abs(vx) < SAFE_SPEED and abs(vy) < SAFE_SPEED:
            xs[row], ys[row] = x + way_x, y + way_y
            vxs[row], vys[row] = vx + 0.0, vy + gravity * rest
            others.pop()
            if is_heard:
                _note_turn(world.by_row[row], contacts, sides, side, (moment, x, y))
    return others


def _stay_at_stop(world: World, row: int, sides: Sides) -> bool:
    """Hold one that lies at a `stop` edge and heads straight into it. Tells whether it did."""
    cells = world.columns.cells
    vx, vy = cells[VX][row], cells[VY][row]
    if bool(vx) == bool(vy) or not cells[RATE][row]:
        return False
    side = (2 if vx > 0.0 else 0) if vx else (3 if vy > 0.0 else 1)
    axis, place = side % 2, [cells[START_X][row], cells[START_Y][row]]
    edge, half = edges_of(world)[side], cells[HALF_HEIGHT if axis else HALF_WIDTH][row]
    gap = edge - half - place[axis] if side > 1 else place[axis] - half - edge
    if gap > TOUCHING or int(cells[WALLED][row]) >> side & _BLOCKS_AND_BOUNCES != _BLOCKS:
        return False
    place[axis] = edge - half if side > 1 else edge + half
    cells[X][row], cells[Y][row] = x, y = place
    cells[VX][row] = cells[VY][row] = 0.0
    _note_turn(world.by_row[row], world.resource(Contacts), sides, side, (0.0, x, y))
    return True


def _note_turn(
    entity: Entity, contacts: Contacts, sides: Sides, side: int, turn: tuple[float, float, float]
) -> None:
    sides[entity] = [SIDES[side]]
    if contacts.interests.is_traced[entity.prefab.index]:
        contacts.ways.turns[entity] = [turn]
