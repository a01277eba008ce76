"""`wall_bounce` for a crowd that does not fall. It takes half the steps of `WallFlights`."""

from functools import lru_cache

import numpy as np

from ecsarcade.core.clock import DT
from ecsarcade.core.columns import (
    GRAVITY,
    HALF_SIZE,
    RATE,
    START,
    VELOCITY,
    VX,
    VY,
    Floats,
    Mask,
    Rows,
    X,
    Y,
)
from ecsarcade.core.world import SIDES, Bounds, World
from ecsarcade.physics.columns import WALLED
from ecsarcade.physics.contacts import Contacts
from ecsarcade.physics.flight import REACH, TOUCHING, Sides
from ecsarcade.physics.ring import edges_of
from ecsarcade.physics.wall_bounce import ALL_BOUNCE, SAFE_SPEED

# NumPy takes an array sooner than a float.
_ZERO, _ONE, _DT, _TOUCHING, _REACH = map(np.array, (0.0, 1.0, DT, TOUCHING, REACH))
_ALL_BOUNCE = np.array(float(ALL_BOUNCE))


@lru_cache(maxsize=8)
def _corners_and_size(field: Bounds) -> tuple[Floats, Floats, Floats]:
    low, high = np.array(field).reshape(2, 2, 1)
    return low, high, high - low


def reflect(world: World, rows: Rows, sides: Sides) -> Rows:
    """Fly those at a wall that only bounce once off it, and are no balls. Return the others."""
    data, (low, high, size) = world.columns.data, _corners_and_size(edges_of(world))
    is_done = data[WALLED].take(rows) == _ALL_BOUNCE
    if world.having("gravity").count:
        is_done &= data[GRAVITY].take(rows) == _ZERO
    if 2 * is_done.tobytes().count(1) < len(rows):
        return rows
    own, spans = world.columns.copy_geometry(rows), data[RATE].take(rows) * _DT
    places, velocities, halves = own[START], own[VELOCITY], own[HALF_SIZE]
    speeds = np.abs(velocities)
    if not speeds.item(speeds.argmax()) < SAFE_SPEED:
        return rows
    ways, lengths = velocities * spans, speeds * spans
    gaps = np.where(ways > _ZERO, high - halves - places, places - halves - low)
    # It meets a wall along one axis; and not the opposite wall, nor one along the other axis.
    reaches = lengths + _REACH
    meets = (gaps > _TOUCHING) & (gaps < lengths) & (size - halves - halves > reaches)
    meets &= (gaps > reaches)[::-1]
    gaps /= lengths
    moments = np.where(meets[0], gaps[0], gaps[1])
    places += ways * moments
    velocities = np.where(meets, _ZERO - velocities, velocities + _ZERO)
    ends = places + velocities * (spans * (_ONE - moments))
    is_done &= meets[0] | meets[1]
    done = is_done.nonzero()[0]
    some, ends, velocities = rows.take(done), ends.take(done, 1), velocities.take(done, 1)
    data[X][some], data[Y][some] = ends[0], ends[1]
    data[VX][some], data[VY][some] = velocities[0], velocities[1]
    if world.listening("edge").count:
        _note_sides(world, some, meets[1].take(done), velocities, sides)
    if (contacts := world.resource(Contacts)).interests.has_concerns:
        traced = done[contacts.interests.traced.take(world.columns.types.take(some))]
        turns = zip(moments.take(traced).tolist(), *places.take(traced, 1).tolist(), strict=True)
        for entity, turn in zip(world.by_row.many(rows.take(traced)), turns, strict=True):
            contacts.ways.turns[entity] = [turn]
    return rows.compress(~is_done)


def _note_sides(world: World, rows: Rows, is_y: Mask, velocities: Floats, sides: Sides) -> None:
    """The velocities are those after the bounce."""
    indices = is_y + 2 * (np.where(is_y, velocities[1], velocities[0]) < _ZERO)
    for entity, index in zip(world.by_row.many(rows), indices.tolist(), strict=True):
        sides[entity] = [SIDES[index]]
