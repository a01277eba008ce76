"""Steers many entities at once."""

import numpy as np

from ecsarcade.core.clock import DT
from ecsarcade.core.columns import (
    POSITION,
    RATE,
    RESTING_HEADING,
    ROTATION,
    VX,
    VY,
    Floats,
    Mask,
    Rows,
)
from ecsarcade.core.world import World
from ecsarcade.gameplay.steering import columns as own
from ecsarcade.maths import TO_DEGREES, TO_RADIANS, exp
from ecsarcade.maths import columns as maths
from ecsarcade.maths.distinct import distinct
from ecsarcade.physics.nearest import search_all
from ecsarcade.physics.ring import short
from ecsarcade.physics.sweeps import TURNED, Sweeps
from ecsarcade.physics.turned_extents import refresh_turned
from ecsarcade.revisions import columns_match_numbers, homing_distances

#: Some of a fleet: their indices, or a slice of all.
_Some = Rows | slice
_ALL = slice(None)
_TURNED_BY = VX, VY, own.TURN_COS, own.TURN_SIN, own.STEPS, RATE


def turn_evenly(world: World, is_steering: Mask) -> None:
    """Steer, on whole columns, those that only turn at the usual pace. They leave the mask."""
    vx, vy, cos, sin, steps, rate = world.columns.views_of(_TURNED_BY)
    is_even = is_steering & (steps == own.TURNS) & (rate == 1)
    if 2 * np.count_nonzero(is_even) < len(is_even):
        return
    new_x, new_y = vx * cos, vx * sin
    new_x -= vy * sin
    new_y += vy * cos
    is_even &= new_x * new_y != 0  # a zero needs more care
    np.copyto(vx, new_x, where=is_even)
    np.copyto(vy, new_y, where=is_even)
    is_steering ^= is_even


class Fleet:
    """Each step is worked out only for those that ask for it."""

    def __init__(self, world: World, rows: Rows) -> None:
        self.world, self.data, self.rows = world, world.columns.data, rows
        self.steps = self[own.STEPS].astype(np.int16)
        self.asked = int(np.bitwise_or.reduce(self.steps))
        self.rate, self.vx, self.vy = self[RATE], self[VX], self[VY]

    def __getitem__(self, index: int) -> Floats:
        values: Floats = self.data[index][self.rows]
        return values

    def _asking(self, steps: int) -> tuple[_Some, Rows, Floats]:
        """Those that ask for any of some steps, their rows, and their seconds in this tick."""
        asks = self.steps & steps
        some: _Some = _ALL if asks.all() else asks.nonzero()[0]
        return some, self.rows[some], self.rate[some] * DT

    def steer(self) -> None:
        if self.asked & own.SPINS:
            self._spin()
        if self.asked & (own.TURNS | own.WEAVES | own.HOMES):
            self._turn()
        if self.asked & (own.FORCED | own.THRUSTS):
            self._push()
        self._change_speed()
        self.vx += 0.0
        self.vy += 0.0
        self.data[VX][self.rows], self.data[VY][self.rows] = self.vx, self.vy
        if self.asked & own.TIMED:
            self.data[own.TICKS_TO_STEER][self.rows] -= self.rate

    def _spin(self) -> None:
        data, (_, rows, span) = self.data, self._asking(own.SPINS)
        turns = data[own.SPIN][rows] * span
        data[ROTATION][rows] = np.fmod(data[ROTATION][rows] + turns, 360)
        if (sweeps := self.world.resource(Sweeps)).is_on:
            data[TURNED][rows] += turns
            sweeps.is_active = True
        self.world.columns.jumps += refresh_turned(self.world.columns, rows)

    def _turn(self) -> None:
        vx, vy = self.vx, self.vy
        cos, sin = self[own.TURN_COS], self[own.TURN_SIN]
        # Those columns serve all that turn evenly, at the usual pace, and are moving.
        is_special = (self.rate != 1) | ((vx == 0) & (vy == 0))
        if self.asked >= own.WEAVES:
            is_special |= self.steps >= own.WEAVES
        special = is_special.nonzero()[0] if columns_match_numbers() else np.arange(len(vx))
        if len(special):
            degrees = self[own.TURN] * (self.rate * DT)
            if self.asked & own.WEAVES:
                self._weave(degrees)
            if self.asked & own.HOMES:
                self._home(degrees)
            radians = degrees[special] * TO_RADIANS
            cos[special], sin[special] = maths.cos_sin_radians(radians)
            is_still = (vx[special] == 0) & (vy[special] == 0) & (radians != 0)
            turned = radians[is_still] * TO_DEGREES
            self.data[RESTING_HEADING][self.rows[special[is_still]]] += turned
        self.vx, self.vy = vx * cos - vy * sin, vx * sin + vy * cos

    def _weave(self, degrees: Floats) -> None:
        """Its heading is off course by `weave * cos(phase)`, so that the path stays centred."""
        data, (some, rows, span) = self.data, self._asking(own.WEAVES)
        before = data[own.WEAVE_PHASE][rows]
        after = data[own.WEAVE_PHASE][rows] = before + data[own.WEAVE_RATE][rows] * span
        off = maths.cos_sin_radians(np.array([before, after]) - (after - before) / 2)[0]
        degrees[some] += data[own.WEAVE][rows] * (off[1] - np.where(before == 0, 0.0, off[0]))

    def _home(self, degrees: Floats) -> None:
        world, places, quarries = self.world, self.data[POSITION], self[own.QUARRY]
        kinds = world.game.derive(own.kinds_by_code, own.kinds_by_code)
        for code in sorted(kinds.keys() & distinct(quarries).tolist()):
            if not world.of_kind(kinds[code]).count:
                continue
            hunters = (quarries == code).nonzero()[0]
            rows = self.rows[hunters]
            at = places.take(rows, axis=1)
            prey = search_all(world, kinds[code], at, rows, homing_distances)
            ways = places.take(np.where(prey < 0, rows, prey), axis=1) - at
            dx, dy = map(short, ways, world.ring)
            wanted = (maths.atan2_radians(dy, dx) - self._headings(hunters)) * TO_DEGREES
            wanted = ((wanted + 180) % 360 - 180) * ((dx != 0) | (dy != 0))
            most = self.data[own.HOME_RATE][rows] * (self.rate[hunters] * DT)
            degrees[hunters] += np.minimum(np.maximum(wanted, -most), most)

    def _headings(self, which: Rows) -> Floats:
        """In radians."""
        vx, vy = self.vx[which], self.vy[which]
        resting = self.data[RESTING_HEADING][self.rows[which]] * TO_RADIANS
        is_moving = (vx != 0) | (vy != 0)
        return (
            np.where(is_moving, maths.atan2_radians(vy, vx), resting)
            if is_moving.any()
            else resting
        )

    def _push(self) -> None:
        if self.asked & own.FORCED:
            span = self.rate * DT
            self.vx += self[own.FORCE_X] * span
            self.vy += self[own.FORCE_Y] * span
        if self.asked & own.THRUSTS:
            some, rows, span = self._asking(own.THRUSTS)
            cos, sin = maths.cos_sin_radians(self.data[ROTATION][rows] * TO_RADIANS)
            gain = self.data[own.THRUST][rows] * span
            self.vx[some] += gain * cos
            self.vy[some] += gain * sin

    def _change_speed(self) -> None:
        squares = self.vx * self.vx
        squares += self.vy * self.vy
        if not self.asked & (own.PACED | own.DRAGS) and squares.min() > 0:
            return
        speed = np.sqrt(squares)
        wanted = speed + self[own.ACCELERATE] * (self.rate * DT)
        if self.asked & own.DRAGS:
            some, rows, span = self._asking(own.DRAGS)
            powers = -self.data[own.DRAG][rows] * span
            is_uniform = columns_match_numbers() and powers.min() == powers.max()
            wanted[some] *= exp(powers.item(0)) if is_uniform else maths.exp(powers)
        wanted = np.minimum(np.maximum(wanted, self[own.MIN_SPEED]), self[own.MAX_SPEED])
        # One that stops keeps its heading, and one that starts from rest leaves along it.
        at_rest = ((speed == 0) | (wanted == 0)).nonzero()[0]
        if len(at_rest):
            headings = self._headings(at_rest)
            self.data[RESTING_HEADING][self.rows[at_rest]] = headings * TO_DEGREES
            self.vx[at_rest], self.vy[at_rest] = maths.cos_sin_radians(headings)
            speed[at_rest] = 1.0
        wanted /= speed
        self.vx *= wanted
        self.vy *= wanted
