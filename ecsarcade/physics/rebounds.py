"""The commonest flight, for many balls at once: one plain bounce off one still box.

It gives what `Flight` gives, to the last bit, and leaves it every ball that does anything else.
"""

import numpy as np

from ecsarcade.core.clock import DT
from ecsarcade.core.columns import (
    BOX,
    CIRCLE,
    FORM,
    GRAVITY,
    HALF_SIZE,
    HALF_WIDTH,
    POSITION,
    RATE,
    START,
    VELOCITY,
    Floats,
    Mask,
    Rows,
)
from ecsarcade.core.world import World
from ecsarcade.maths.columns import hypot, square
from ecsarcade.physics.columns import REBOUND, SELF_GUIDED, SOLID
from ecsarcade.physics.contacts import Contacts
from ecsarcade.physics.flight import CLOSING, REACH, TOP_SPEED, TOUCHING, flight_work
from ecsarcade.physics.probes import box_probes
from ecsarcade.physics.ring import edges_of

_MISS = (0.0, 0.0, 0.0)


def rebound_together(world: World, rows: Rows, solid_rows: Rows) -> Mask:
    """Bounce the balls that hit the one still box near each. The result marks those balls."""
    data, flags = world.columns.data, world.columns.flags
    balls, solids = (data[: REBOUND + 1].take(each, axis=1) for each in (rows, solid_rows))
    is_plain: Mask = (balls[REBOUND] > 0) & (balls[FORM] == CIRCLE) & (balls[RATE] > 0)
    is_plain &= balls[SOLID] + balls[SELF_GUIDED] == 0
    is_plain &= (solids[FORM] == BOX) & (solids[POSITION] == solids[START]).all(axis=0)
    is_plain &= flags.take(solid_rows) & world.game.registry.bits["bounce"] == 0
    place, velocity, centre, half = balls[START], balls[VELOCITY], solids[START], solids[HALF_SIZE]
    radius, gravity, span = balls[HALF_WIDTH], balls[GRAVITY], DT * balls[RATE]

    velocity[1] -= gravity * span
    way = _way(velocity, gravity, span)
    gap, may_meet = _approach(place - centre, half, radius, way)
    is_plain &= may_meet & (gap > radius + TOUCHING) & _is_inside(world, place + way, radius)
    impacts = _impacts(is_plain, place - centre, way, radius, half)
    moment, normal = impacts[0], impacts[1:]

    way *= moment
    place += way
    estimate = velocity[1] + gravity * span * moment
    squares = square(velocity[1])
    by_height = np.copysign(np.sqrt(np.maximum(0.0, squares + 2 * gravity * way[1])), estimate)
    velocity[1] = np.where(gravity, by_height, estimate)
    velocity += np.maximum(0.0, balls[REBOUND] * -_along(velocity, normal)) * normal
    falling_back = -gravity * normal[1] * span * (1 - moment) / 2
    is_plain &= (moment > 0) & (_along(velocity, normal) > np.maximum(falling_back, 0.0))
    is_plain &= _along(velocity, velocity) < (TOP_SPEED - 1) * (TOP_SPEED - 1)

    left = span * (1 - moment)
    way = _way(velocity, gravity, left)
    end = place + way
    is_plain &= ~_approach(place - centre, half, radius, way)[1] & _is_inside(world, end, radius)
    velocity[0] += 0.0  # no -0.0
    velocity[1] += gravity * left

    done = is_plain.nonzero()[0]
    world.spend(len(done) * flight_work(solids=1, pieces=1, turns=1))
    rows = rows.take(done)
    data[POSITION, rows], data[VELOCITY, rows] = end.take(done, axis=1), velocity.take(done, axis=1)
    _report(world, rows, solid_rows.take(done), np.concatenate([impacts, place]).take(done, axis=1))
    return is_plain


def _way(velocity: Floats, gravity: Floats, seconds: Floats) -> Floats:
    way = velocity + 0.0
    way[1] += gravity * seconds / 2
    way *= seconds
    return way


def _along(vectors: Floats, directions: Floats) -> Floats:
    products = vectors * directions
    total: Floats = products[0] + products[1]
    return total


def _is_inside(world: World, place: Floats, radius: Floats) -> Mask:
    field, reach = np.array(edges_of(world))[:, None], radius + REACH
    inside = (field[:2] + reach < place) & (place < field[2:] - reach)
    both: Mask = inside[0] & inside[1]
    return both


def _approach(offset: Floats, half: Floats, radius: Floats, way: Floats) -> tuple[Floats, Mask]:
    """The distance from each box, and whether the way may reach it. Inside one, it always may."""
    outward = np.copysign(np.maximum(np.abs(offset) - half, 0.0), offset)
    distance = hypot(outward[0], outward[1])
    closing = -_along(way, outward / distance)
    return distance, ~((closing <= CLOSING) | (closing < distance - radius))


def _impacts(wanted: Mask, start: Floats, way: Floats, radius: Floats, half: Floats) -> Floats:
    """From pymunk: the fraction of each way, and the normal. Zeros where there is no impact."""
    impacts = [_MISS] * len(wanted)
    queries = np.concatenate([start, start + way, half, radius[None]]).T.tolist()
    for index in wanted.nonzero()[0].tolist():
        x, y, to_x, to_y, half_x, half_y, size = queries[index]
        (box,) = box_probes(half_x, half_y)
        if found := box.segment_query((x, y), (to_x, to_y), size):
            impacts[index] = (found.alpha, *found.normal)
    return np.array(impacts).T


def _report(world: World, rows: Rows, solid_rows: Rows, impacts: Floats) -> None:
    contacts, by_row = world.resource(Contacts), world.by_row
    heard = contacts.interests.traced.take(world.columns.types.take(rows)).nonzero()[0]
    for index in heard.tolist():
        ball, (moment, nx, ny, x, y) = by_row[rows[index]], impacts[:, index].tolist()
        contacts.ways.turns[ball] = [(moment, x, y)]
        contacts.report(ball, by_row[solid_rows[index]], (nx, ny), True, moment)
