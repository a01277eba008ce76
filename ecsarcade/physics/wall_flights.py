"""Flights that meet only `stop` and `bounce` edges, for many entities at once.

Each step repeats `Flight`'s arithmetic, so the results are the same to the last bit.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ecsarcade.core.clock import DT
from ecsarcade.core.columns import (
    GRAVITY,
    HALF_SIZE,
    POSITION,
    RATE,
    START,
    VELOCITY,
    Floats,
    Mask,
    Rows,
)
from ecsarcade.core.world import SIDES, World
from ecsarcade.maths.columns import square
from ecsarcade.physics import edge_screen
from ecsarcade.physics.columns import REBOUND, WALLED
from ecsarcade.physics.contacts import Contacts
from ecsarcade.physics.flight import TOP_SPEED, TOUCHING, Sides, flight_work

_MOST_IMPACTS = 3
_FAR_BITS, _NEAR_BITS = np.array([[4], [8]]), np.array([[1], [2]])  # of `WALLED`, by axis
_SAFE_SPEED = TOP_SPEED - 1
# What a flight keeps besides the entity's own columns, which come first.
_SPAN, _MOMENT, _PULL, _REBOUND, _APEX, _KEEPS_VX = range(RATE + 1, RATE + 7)
_NO_APEX = -1.0
_SIDE_FACING = dict(zip([(1, 0), (0, 1), (-1, 0), (0, -1)], SIDES, strict=True))
#: Positions in the rows, and for each the moment, place and normal of one impact.
_Impacts = tuple[Rows, Floats]


def fly_between_walls(
    world: World, rows: Rows, sides: Sides, *, are_balls: bool, may_throw: bool = True
) -> Mask:
    """Fly entities that have no solid in reach. Those not marked in the result need a `Flight`.

    Unless it `may_throw`, it leaves the balls that a bounce can speed up, perhaps into a solid.
    """
    data, field = world.columns.data, np.array(world.field)[:, None]
    state = np.zeros((_KEEPS_VX + 1, len(rows)))
    data[: RATE + 1].take(rows, axis=1, out=state[: RATE + 1], mode="clip")
    state[_SPAN], state[_PULL], state[_REBOUND] = DT * state[RATE], state[GRAVITY], 2.0
    state[VELOCITY][1] -= state[GRAVITY] * state[_SPAN]
    is_special = are_balls and _read_bounces(world, rows, state, may_throw)
    falls = bool(np.count_nonzero(state[GRAVITY]))
    walls = data[WALLED].take(rows).astype(np.intp)
    is_done, which = np.zeros(len(rows), bool), np.arange(len(rows))
    impacts: list[_Impacts] = []
    while True:
        place, velocity, half = state[START], state[VELOCITY], state[HALF_SIZE]
        left = state[_SPAN] * (1 - state[_MOMENT])
        way = velocity + 0.0
        if falls:
            way[1] += state[_PULL] * left / 2
        way *= left
        is_forward, length = way > 0, np.abs(way)
        gap = np.where(is_forward, field[2:] - half - place, place - half - field[:2])
        ahead = np.where(is_forward, _FAR_BITS, _NEAR_BITS)
        meets = (gap <= length + TOUCHING) & (length > 0) & (walls & ahead > 0)
        is_hit = meets[0] | meets[1]
        hits = np.count_nonzero(is_hit)
        if hits < len(which):
            landed = (~is_hit).nonzero()[0]
            end, last = (place + way).take(landed, axis=1), velocity.take(landed, axis=1)
            last[0] += 0.0  # no -0.0
            last[1] += (state[_PULL] * left).take(landed)
            landed = which.take(landed)
            is_done[landed], landed = True, rows.take(landed)
            data[POSITION, landed], data[VELOCITY, landed] = end, last
        if hits * 2 <= edge_screen.FEW_AT_EDGES or len(impacts) == _MOST_IMPACTS:
            break
        fractions = np.where(meets, np.where(gap > TOUCHING, np.minimum(gap / length, 1), 0), 2)
        fraction, is_vertical = np.minimum(fractions[0], fractions[1]), fractions[1] < fractions[0]
        is_across = np.array([~is_vertical, is_vertical])
        normal = np.where(is_across, np.where(is_forward, -1.0, 1.0), 0.0)
        bounces = walls & (np.where(is_vertical, ahead[1], ahead[0]) << len(SIDES)) > 0
        _advance(state, way, left, fraction, falls)
        if np.count_nonzero(bounces) < len(bounces):
            stop = np.where(is_forward, field[2:] - half, field[:2] + half)
            np.copyto(place, stop, where=is_across & ~bounces)
        is_hit &= _turn(state, normal, bounces, falls, is_special)
        impacts.append((which, np.concatenate([state[_MOMENT, None], place, normal])))
        if np.count_nonzero(is_hit) < len(which):
            going = is_hit.nonzero()[0]
            state, walls, which = state.take(going, axis=1), walls.take(going), which.take(going)
    if are_balls:
        world.spend(int(np.count_nonzero(is_done)) * flight_work(solids=0, pieces=0, turns=0))
    _report(world, rows, is_done, impacts, sides)
    return is_done


def _read_bounces(world: World, rows: Rows, state: Floats, may_throw: bool) -> bool:
    """Fill in how each ball bounces, and tell whether any has more to it than an elasticity."""
    state[_REBOUND], state[_APEX] = world.columns.data[REBOUND].take(rows), _NO_APEX
    special = (state[_REBOUND] == 0).nonzero()[0]
    if not len(special):
        return False
    known: dict[int, tuple[float, float, float]] = {}
    settings = []
    for row in rows.take(special).tolist():
        bounce = world.by_row[row].parts["bounce"]
        if id(bounce) not in known:
            apex, rebound = (
                bounce["apex"],
                2.0 if bounce["keep_speed"] else 1 + bounce["elasticity"],
            )
            throws = apex or bounce["keep_vx"] or bounce["elasticity"] > 1
            if bounce["min_angle"] or (throws and not may_throw):
                rebound = 0.0  # for a `Flight`
            known[id(bounce)] = rebound, _NO_APEX if apex is None else apex, bounce["keep_vx"]
        settings.append(known[id(bounce)])
    state[_REBOUND:, special] = np.array(settings).T
    return True


def _advance(state: Floats, way: Floats, left: Floats, fraction: Floats, falls: bool) -> None:
    """Go a fraction of the way."""
    way *= fraction
    state[START] += way
    state[_MOMENT] += (1 - state[_MOMENT]) * fraction
    if falls:
        vy, pull = state[VELOCITY][1], state[_PULL]
        by_height = np.sqrt(np.maximum(0.0, square(vy) + 2 * pull * way[1]))
        np.copysign(by_height, vy + pull * left * fraction, out=vy, where=pull * fraction != 0)


def _turn(state: Floats, normal: Floats, bounces: Mask, falls: bool, is_special: bool) -> Mask:
    """Bounce or stop at an edge. False for those that do more than this function knows."""
    velocity, gravity, ny = state[VELOCITY], state[GRAVITY], normal[1]
    vx, vy = velocity[0], velocity[1]
    sideways = np.abs(vx)
    velocity += np.maximum(0.0, state[_REBOUND] * -(vx * normal[0] + vy * ny)) * bounces * normal
    if is_special:
        keeps_vx = bounces & (state[_KEEPS_VX] > 0)
        np.copysign(sideways, vx, out=vx, where=keeps_vx)
        keeps_vx &= vx * normal[0] + vy * ny < 0
        np.copysign(sideways, np.where(normal[0], normal[0], vx), out=vx, where=keeps_vx)
        leaps = bounces & (state[_APEX] >= 0) & (ny < 0) & (gravity > 0)
        np.copyto(vy, -np.sqrt(2 * gravity * state[_APEX]), where=leaps)
    leaving = vx * normal[0] + vy * ny
    is_known = (leaving >= 0) & (vx * vx + vy * vy < _SAFE_SPEED * _SAFE_SPEED)
    slides = ~bounces
    if falls:
        falling_back = -gravity * ny * state[_SPAN] * (1 - state[_MOMENT]) / 2
        slides |= (falling_back > 0) & (leaving <= falling_back)
        np.copyto(state[_PULL], gravity, where=bounces)
        state[_PULL][slides & (state[_PULL] * ny < 0)] = 0.0
    if np.count_nonzero(slides):
        np.subtract(velocity, leaving * normal, out=velocity, where=slides)
    known: Mask = ~bounces | (is_known & (state[_REBOUND] > 0))
    return known


def _report(world: World, rows: Rows, is_done: Mask, impacts: list[_Impacts], sides: Sides) -> None:
    """Note the turns of those that can touch something, and the sides of those with a rule."""
    columns, by_row, contacts = world.columns, world.by_row, world.resource(Contacts)
    if contacts.interests.has_concerns:
        is_heard = np.zeros(len(rows), bool)
        start = columns.data[START].take(rows, axis=1)
        for which, impact in impacts:  # a turn at the very start changes no path
            is_heard[which] |= (impact[0] > 0) | (impact[1:3] != start[:, which]).any(axis=0)
        is_heard &= is_done & contacts.interests.is_concerned.take(columns.types.take(rows))
        for row, moment, x, y, _, _ in _chosen(rows, impacts, is_heard):
            contacts.turns.setdefault(by_row[row], []).append((moment, x, y))
    if (listeners := world.listening("edge")).count:
        is_heard = np.zeros(columns.count, bool)
        is_heard[listeners.rows] = True
        for row, _, _, _, nx, ny in _chosen(rows, impacts, is_done & is_heard.take(rows)):
            sides.setdefault(by_row[row], []).append(_SIDE_FACING[nx, ny])


def _chosen(rows: Rows, impacts: list[_Impacts], is_chosen: Mask) -> Iterator[tuple[Any, ...]]:
    for which, impact in impacts:
        kept = is_chosen.take(which)
        yield from zip(rows[which[kept]].tolist(), *impact[:, kept].tolist(), strict=True)
