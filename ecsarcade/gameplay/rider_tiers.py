"""Keeps many riders on their carriers at once, exactly as `Riders` does each."""

from collections.abc import Callable
from itertools import compress
from typing import Any

import numpy as np

from ecsarcade.core.columns import (
    POSITION,
    RATE,
    ROTATION,
    START,
    Floats,
    Mask,
    Rows,
)
from ecsarcade.core.entity import Entity
from ecsarcade.core.world import World
from ecsarcade.crowds.values import any_of
from ecsarcade.gameplay.record_table import ids_without
from ecsarcade.gameplay.ride import SAG, Ride
from ecsarcade.maths import TO_RADIANS
from ecsarcade.maths.columns import cos_sin, hypot
from ecsarcade.physics.sweeps import TURNED
from ecsarcade.physics.turned_extents import refresh_turned
from ecsarcade.physics.ways import Ways
from ecsarcade.schema.types import Point

#: Each is a rider, its ride and its `attach`.
Rides = list[tuple[Entity, Ride, dict[str, Any]]]
#: Works out one rider's path. It takes the way to it from its carrier, and whether it turns.
Trace = Callable[[Entity, Ride, Point, bool], None]
_MOST_PLAIN_TURN = 360.0  # degrees in a tick


def tiers_of(rides: Rides, least: float) -> "list[Rides] | None":
    """Those that ride on no rider, then those that ride on them, and so on.

    None if some ride in a ring, or a tier would have no more than `least` on average.
    """
    depths: dict[Entity, int | None] = {rider: None for rider, _, _ in rides}
    tiers: list[Rides] = []
    for each in rides:
        rider, ride, attach = each
        if (below := depths.get(ride.carrier, -1)) is None:
            return None
        depths[rider] = below + 1
        if below + 1 == len(tiers):
            tiers.append([])
        if ride.carrier.alive or attach["dies"] or ride.last_reach != ride.offset:
            tiers[below + 1].append(each)
    return [tier for tier in tiers if tier] if len(rides) > least * len(tiers) else None


class Tier:
    """Riders of which none rides on another. It holds copies of what their `Ride`s have."""

    def __init__(self, world: World, rides: Rides) -> None:
        self._world, self._ways = world, world.resource(Ways)
        self._hold(rides, *_arrays_of(rides))

    def amend(self, leavers: set[Entity], new: Rides) -> None:
        """Drop those that are destroyed or have got off, and add some."""
        stays = ids_without(self._world.columns.ids, leavers).take(self._rows) == self._labels[0]
        old, added = (self._labels, self._numbers), _arrays_of(new)
        joined = [np.hstack([a.compress(stays, 1), b]) for a, b in zip(old, added, strict=True)]
        self._hold([*compress(self.rides, stays.tobytes()), *new], *joined)

    def _hold(self, rides: Rides, labels: Any, numbers: Floats) -> None:
        self.rides, self._labels, self._numbers = rides, labels, numbers
        self._carrier_ids, (self._rows, self._carriers) = labels[1], labels[2:].astype(np.intp)
        self._offsets, self._last_reaches, self._twists = numbers[:2], numbers[2:4], numbers[4]
        self._turns = numbers[5] != 0.0
        #: The offsets as they are turned, and the carriers' rotations that they were turned for.
        self._reaches, self._turned_for = self._offsets.copy(), b""
        #: The index of those whose carriers live. None is all.
        self._carried: Rows | None = None

    def find_stranded(self) -> Rides:
        """Those whose carriers are gone. Call it first: the others leave these alone."""
        ids = self._world.columns.ids.take(self._carriers)
        if ids.tobytes() == self._carrier_ids.tobytes():
            return []
        self._carried = (ids == self._carrier_ids).nonzero()[0]
        return [self.rides[at] for at in (ids != self._carrier_ids).nonzero()[0].tolist()]

    def _among_carried(self, wanted: Mask) -> Rows:
        carried = self._carried
        return wanted.nonzero()[0] if carried is None else carried[wanted.take(carried)]

    def follow(self) -> None:
        if any_of(self._turns):
            self._turn(self._among_carried(self._turns))
        data = self._world.columns.data
        some = slice(None) if self._carried is None else self._carried
        rows, carriers = self._rows[some], self._carriers[some]
        for axes, reaches in ((POSITION, self._reaches), (START, self._last_reaches)):
            xs, ys = data[axes]
            xs[rows], ys[rows] = data[axes].take(carriers, axis=1) + reaches[:, some]

    def _turn(self, some: Rows) -> None:
        columns, sweeps = self._world.columns, self._ways.sweeps
        arrays, rows, carriers = columns.arrays, self._rows.take(some), self._carriers.take(some)
        turns, is_stepping = arrays[ROTATION].take(carriers), arrays[RATE].take(rows) != 0.0
        wanted = turns + self._twists.take(some) + 0.0
        if any_of(differs := arrays[ROTATION].take(rows) != wanted):
            arrays[ROTATION][rows[differs]] = wanted[differs]
            columns.jumps += 1
            sweeps.is_active |= sweeps.is_on and any_of(differs & is_stepping)
            refresh_turned(columns, rows[differs])
        arrays[TURNED][rows] = np.where(is_stepping, arrays[TURNED].take(carriers), 0.0)
        if (likeness := some.tobytes() + turns.tobytes()) != self._turned_for:
            self._turned_for = likeness
            xs, ys = self._reaches
            xs[some], ys[some] = _rotated(self._offsets.take(some, 1), turns)

    def trace(self, trace_one: Trace) -> None:
        """After `follow`. A path that is one straight line needs only its start."""
        ways, columns = self._ways, self._world.columns
        is_apart: Mask = np.zeros(len(self._rows), np.bool_)
        if bent := [each.row for each in (*ways.turns, *ways.entries, *ways.sweeps.paths) if each]:
            is_bent: Mask = np.zeros(columns.count, np.bool_)
            is_bent[bent] = True
            is_apart |= is_bent.take(self._carriers) | is_bent.take(self._rows)
        if any_of(self._turns):
            turns, lengths = columns.arrays[TURNED].take(self._rows), hypot(*self._reaches)
            is_turning = self._turns & (turns != 0.0) & (lengths != 0.0)
            parts = np.abs(turns) * TO_RADIANS * np.sqrt(lengths / (8 * SAG))
            is_apart |= is_turning & ((parts > 1.0) | (np.abs(turns) > _MOST_PLAIN_TURN))
            some = self._among_carried(is_turning & ~is_apart)
            scales = hypot(*self._last_reaches.take(some, 1)) / lengths.take(some)
            began = _rotated(self._reaches.take(some, 1) * scales, -turns.take(some))
            starts = columns.data[START].take(self._carriers.take(some), 1) + began
            xs, ys = columns.data[START]
            xs[self._rows.take(some)], ys[self._rows.take(some)] = starts
            self._world.spend(len(some))
        for at in self._among_carried(is_apart).tolist():
            rider, ride, attach = self.rides[at]
            reach = self._reaches.item(0, at), self._reaches.item(1, at)
            trace_one(rider, ride, reach, attach["turn"])

    def keep_reaches(self) -> None:
        """After `follow`, as the tick ends."""
        if self._reaches.tobytes() == self._last_reaches.tobytes():
            return
        differs = self._reaches != self._last_reaches
        some, rides = self._among_carried(differs[0] | differs[1]), self.rides
        for at, x, y in zip(some.tolist(), *self._reaches.take(some, 1).tolist(), strict=True):
            rides[at][1].last_reach = x, y
        self._last_reaches[:] = self._reaches


def _arrays_of(rides: Rides) -> tuple[Any, Floats]:
    """The ids and rows of the riders and their carriers, and the numbers of their rides."""
    # A destroyed carrier's row means nothing here.
    labels = [
        (e.id, r.carrier.id, e.row, r.carrier.row) if r.carrier.alive else (e.id, -1, e.row, 0)
        for e, r, _ in rides
    ]
    numbers = [(*r.offset, *r.last_reach, r.twist, attach["turn"]) for _, r, attach in rides]
    return (
        np.array(labels, np.int64).reshape(-1, 4).T.copy(),
        np.array(numbers, float).reshape(-1, 6).T.copy(),
    )


def _rotated(points: Floats, degrees: Floats) -> Floats:
    (x, y), (cos, sin) = points, cos_sin(degrees)
    return np.array([x * cos - y * sin, x * sin + y * cos])
