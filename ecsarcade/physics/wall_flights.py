"""Flights that meet only `stop` and `bounce` edges, for many entities at once.

Each step repeats `Flight`'s arithmetic, so the results are the same to the last bit.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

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
from ecsarcade.maths.columns import square
from ecsarcade.physics import edge_screen
from ecsarcade.physics.columns import REBOUND, WALLED
from ecsarcade.physics.contacts import Contacts
from ecsarcade.physics.flight import TOUCHING, Sides
from ecsarcade.physics.ring import edges_of
from ecsarcade.physics.wall_bounce import SAFE_SPEED

_MOST_IMPACTS = 3
_NO_APEX = -1.0
# NumPy takes an array sooner than a float.
_ZERO, _ONE, _TWO, _DT, _TOUCHING = map(np.array, (0.0, 1.0, 2.0, DT, TOUCHING))


@lru_cache(maxsize=8)
def _walls_by_code(field: Bounds) -> Floats:
    """For each value of `WALLED`: where each side's wall is, and then 1 for each that is `stop`."""
    bits = np.arange(1 << 2 * len(SIDES)) >> np.arange(2 * len(SIDES))[:, None] & 1
    blocks, bounces = bits[: len(SIDES)], bits[len(SIDES) :]
    nowhere = np.array([-np.inf, -np.inf, np.inf, np.inf])[:, None]
    return np.vstack([np.where(blocks, np.array(field)[:, None], nowhere), blocks > bounces])


class WallFlights:
    """The flights of entities that have no solid in reach. Pairs of arrays are for x and y."""

    def __init__(self, world: World, rows: Rows) -> None:
        self._world, self._rows = world, rows
        data = world.columns.data
        own = world.columns.copy_geometry(rows)
        self._place, self._velocity, self._half = own[START], own[VELOCITY], own[HALF_SIZE]
        self._span, self._moment = data[RATE].take(rows) * _DT, np.zeros(len(rows))
        self._gravity = data[GRAVITY].take(rows) if world.having("gravity").count else self._moment
        walls = _walls_by_code(edges_of(world)).take(
            data[WALLED].take(rows).astype(np.intp), axis=1
        )
        self._low, self._high = walls[:2], walls[2:4] - self._half
        self._stops = walls[4:] > _ZERO if np.count_nonzero(walls[4:]) else None
        self._falls = bool(np.count_nonzero(self._gravity))
        if self._falls:
            self._velocity[1] -= self._gravity * self._span
            self._pull = self._gravity.copy()  # gravity, unless a wall holds it
        self._rebound: Floats = _TWO
        self._specials: Floats | None = None
        self._is_beyond = np.zeros(len(rows), bool)  # it needs a `Flight`
        #: For each impact: the wall's axis, whether it lies ahead on that, the moment, the place.
        self._impacts: list[tuple[Mask, Mask, Floats, Floats]] = []

    def read_bounces(self, may_throw: bool) -> None:
        """For balls. Unless it `may_throw`, it leaves those that a bounce can speed up."""
        self._rebound = self._world.columns.data[REBOUND].take(self._rows)
        if np.count_nonzero(self._rebound) == len(self._rows):
            return
        special = (self._rebound == _ZERO).nonzero()[0]
        entities = map(self._world.by_row.__getitem__, self._rows.take(special).tolist())
        bounces = [entity.parts["bounce"] for entity in entities]
        distinct = {id(bounce): bounce for bounce in bounces}
        table = np.array([_settings(bounce, may_throw) for bounce in distinct.values()]).T
        numbers = {key: number for number, key in enumerate(distinct)}
        settings = table.take([numbers[id(bounce)] for bounce in bounces], axis=1)
        self._specials = np.full((2, len(self._rows)), _NO_APEX)
        self._rebound[special], self._specials[:, special] = settings[0], settings[1:]
        self._is_beyond = self._rebound == _ZERO

    def fly(self, sides: Sides) -> Mask:
        """Write the outcomes into the columns. Return a mask of those that need a `Flight`."""
        place, velocity, left = self._place, self._velocity, self._span
        while True:
            way = velocity * left
            if self._falls:
                np.multiply(velocity[1] + self._pull * left / _TWO, left, way[1])
            is_ahead, length = way > _ZERO, np.abs(way)
            gap = place - self._half
            gap -= self._low
            np.putmask(gap, is_ahead, self._high - place)
            meets = np.logical_and(gap <= length + _TOUCHING, length)
            impacts = np.count_nonzero(meets)
            if impacts * 2 <= edge_screen.FEW_AT_EDGES or len(self._impacts) == _MOST_IMPACTS:
                break
            self._advance(way, left, _first_impacts(gap, length, meets))
            self._turn(meets, is_ahead)
            self._impacts.append((meets, is_ahead, self._moment, place.copy()))
            left = self._span * (_ONE - self._moment)
        place += way
        velocity += _ZERO  # no -0.0
        if self._falls:
            velocity[1] += self._pull * left
        if impacts:
            self._is_beyond |= meets[0] | meets[1]
        self._land(sides)
        return self._is_beyond

    def _advance(self, way: Floats, left: Floats, fraction: Floats) -> None:
        way *= fraction
        self._place += way
        self._moment = (
            self._moment + (_ONE - self._moment) * fraction if self._impacts else fraction
        )
        if self._falls:
            vy, pull = self._velocity[1], self._pull
            speed = np.sqrt(np.maximum(_ZERO, square(vy) + _TWO * pull * way[1]))
            by_height = np.copysign(speed, vy + pull * left * fraction)
            np.putmask(vy, np.logical_and(pull, fraction), by_height)

    def _turn(self, meets: Mask, is_ahead: Mask) -> None:
        velocity, bounces = self._velocity, meets
        if self._stops is not None:
            stops = np.where(is_ahead, self._stops[2:], self._stops[:2]) & meets
            bounces = meets > stops
            np.putmask(self._place, stops, np.where(is_ahead, self._high, self._low + self._half))
            np.putmask(velocity, stops, _ZERO)
        # With gravity, it may be heading away from the wall that it falls against.
        reflects = bounces & ((velocity > _ZERO) == is_ahead) if self._falls else bounces
        before = velocity[0].copy() if self._specials is not None else None
        np.putmask(velocity, reflects, velocity - self._rebound * velocity)
        if before is not None and self._specials is not None:
            apex, keeps_vx = self._specials
            np.putmask(velocity[0], bounces[0] & (keeps_vx > _ZERO), -before)
            leaps = bounces[1] & is_ahead[1] & (apex >= _ZERO) & (self._gravity > _ZERO)
            np.putmask(velocity[1], leaps, -np.sqrt(_TWO * self._gravity * apex))
        speeds = np.abs(velocity)
        if not speeds.item(speeds.argmax()) < SAFE_SPEED:
            self._is_beyond |= ~(speeds.max(axis=0) < SAFE_SPEED)
        if self._falls:
            self._slide(meets[1], bounces, is_ahead[1], speeds[1])

    def _slide(self, meets: Mask, bounces: Mask, is_below: Mask, leaving: Floats) -> None:
        """What stops at the wall that it falls against, or would fall back at once, lies on it."""
        gravity = self._gravity
        if self._impacts:
            np.putmask(self._pull, bounces[0] | bounces[1], gravity)
        falling_back = np.abs(gravity) * self._span * (_ONE - self._moment) / _TWO
        slides = meets & (leaving <= falling_back)
        if np.count_nonzero(slides):
            slides &= ((gravity > _ZERO) == is_below) & ((falling_back > _ZERO) | ~bounces[1])
            np.putmask(self._velocity[1], slides, _ZERO)
            np.putmask(self._pull, slides, _ZERO)

    def _land(self, sides: Sides) -> None:
        world, rows, place, velocity = self._world, self._rows, self._place, self._velocity
        data, contacts = world.columns.data, world.resource(Contacts)
        if np.count_nonzero(self._is_beyond):
            done = (~self._is_beyond).nonzero()[0]
            rows, place, velocity = rows[done], place.take(done, 1), velocity.take(done, 1)
        data[X][rows], data[Y][rows] = place[0], place[1]
        data[VX][rows], data[VY][rows] = velocity[0], velocity[1]
        if contacts.interests.has_concerns:
            # A turn at the very start changes no path, unless a later system shifts that start.
            start = data[START].take(self._rows, axis=1)
            bits = world.game.registry.bits
            has_turned = world.columns.flags.take(self._rows) & (bits["attach"] | bits["grow"]) != 0
            for _, _, moment, at in self._impacts:
                has_turned |= (moment > _ZERO) | (at[0] != start[0]) | (at[1] != start[1])
            has_turned &= contacts.interests.traced.take(world.columns.types.take(self._rows))
            for row, _, moment, x, y in self._impacts_of(has_turned):
                contacts.ways.turns.setdefault(world.by_row[row], []).append((moment, x, y))
        if (listeners := world.listening("edge")).count:
            listens = np.zeros(world.columns.count, bool)
            listens[listeners.rows] = True
            for row, side, _, _, _ in self._impacts_of(listens.take(self._rows)):
                sides.setdefault(world.by_row[row], []).append(SIDES[side])

    def _impacts_of(self, is_wanted: Mask) -> Iterator[tuple[Any, ...]]:
        """The row, the side's number, the moment, x and y."""
        for meets, is_ahead, moment, place in self._impacts:
            axes, which = (meets & (is_wanted > self._is_beyond)).nonzero()
            facts = self._rows[which], axes + 2 * is_ahead[axes, which], moment[which]
            yield from zip(*(each.tolist() for each in (*facts, *place[:, which])), strict=True)


def _first_impacts(gap: Floats, length: Floats, meets: Mask) -> Floats:
    """The fraction of each way up to its first wall, or 0. Only that wall is left in `meets`."""
    fractions = np.minimum(gap, length)
    np.putmask(fractions, gap <= _TOUCHING, _ZERO)
    fractions /= length
    np.putmask(fractions, ~meets, _TWO)  # past the way's end
    across, down, meets_side, meets_end = fractions[0], fractions[1], meets[0], meets[1]
    np.less(down, across, meets_end)
    np.greater(meets_side, meets_end, meets_side)
    first: Floats = np.minimum(across, down)
    np.putmask(first, first == _TWO, _ZERO)
    return first


def _settings(bounce: dict[str, Any], may_throw: bool) -> tuple[float, float, float]:
    """1 + the elasticity, or 0 if it needs a `Flight`; the apex; and whether it keeps `vx`."""
    apex, keeps_vx, elasticity = bounce["apex"], bounce["keep_vx"], bounce["elasticity"]
    if bounce["min_angle"] or (not may_throw and (apex or keeps_vx or elasticity > 1)):
        return 0.0, _NO_APEX, 0.0
    return (
        2.0 if bounce["keep_speed"] else 1 + elasticity,
        _NO_APEX if apex is None else apex,
        keeps_vx,
    )
