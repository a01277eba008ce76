"""Keeps riders on their carriers, all along the way that those went."""

from math import ceil, sqrt
from typing import Any, NamedTuple

import numpy as np

from ecsarcade.core.columns import (
    POSITION,
    RATE,
    ROTATION,
    START,
    START_X,
    START_Y,
    Floats,
    Rows,
    X,
    Y,
)
from ecsarcade.core.entity import Entity
from ecsarcade.core.roles import keeps
from ecsarcade.core.world import World
from ecsarcade.gameplay.ride import Ride
from ecsarcade.gameplay.shape import turn_to
from ecsarcade.maths import TO_RADIANS, hypot
from ecsarcade.physics.course import leg_at, legs_of
from ecsarcade.physics.shapes import rotated
from ecsarcade.physics.sweeps import TURNED, Sweeps, turn_of
from ecsarcade.physics.ways import Ways
from ecsarcade.schema.types import Point

_SAG = 0.05  # pixels by which the straight parts of a path may fall inside its arc
_MOST_BENDS = 64
#: Up to so many riders, a loop is quicker than NumPy. Tests set it to force a way.
FEW: float = 16
Rides = list[tuple[Entity, Ride, dict[str, Any]]]


class _Crowd(NamedTuple):
    rows: Rows
    carriers: Rows
    carrier_ids: Any
    offsets: Floats


@keeps()
class Riders:
    """A resource of the world."""

    def __init__(self, world: World) -> None:
        self._world, self._sweeps, self._ways = world, world.resource(Sweeps), world.resource(Ways)
        self._in_order: Rides = []
        self._crowd: _Crowd | None = None
        self.learn_content()

    def learn_content(self) -> None:
        self.group = self._world.having("attach")
        self.forget()

    def forget(self) -> None:
        self._members: tuple[Entity, ...] | None = None

    def in_order(self) -> Rides:
        """Each rider with its ride and its `attach`, after its carrier."""
        members = self.group.entities
        if members is not self._members:
            records = ((rider, self._world.record(rider, Ride)) for rider in members)
            rides = {rider: ride for rider, ride in records if ride is not None}
            self._members, self._crowd = members, None
            self._in_order = [(e, rides[e], e.parts["attach"]) for e in _carriers_first(rides)]
        return self._in_order

    def carried_by(self, rows: list[int]) -> dict[int, int]:
        """By row, those that ride on one of some rows at any remove, each with that one."""
        carriers = {row: row for row in rows}
        for rider, ride, _ in self.in_order():
            if ride.carrier.alive and ride.carrier.row in carriers:
                carriers.setdefault(rider.row, carriers[ride.carrier.row])
        return {row: carrier for row, carrier in carriers.items() if row != carrier}

    def follow_all(self) -> None:
        """Put each where its carrier is, with the way that it took to get there."""
        sweeps, ways = self._sweeps, self._ways
        if self.follow_together():
            bent = {*ways.turns, *ways.entries, *sweeps.paths} if sweeps.is_on else ()
            for rider, ride, _ in self.in_order() if bent else ():
                if ride.carrier in bent or rider in bent:
                    self._trace(rider, ride, ride.offset, turns=False)
            return
        for rider, ride, attach in self.in_order():
            reach = self.follow(rider, ride, attach["turn"])
            may_bend = sweeps.is_active or ways.turns or ways.entries
            if may_bend and sweeps.is_on and ride.carrier.alive:
                self._trace(rider, ride, reach, attach["turn"])

    def follow_together(self) -> bool:
        """`follow` for all, if they are a crowd that only keeps its distances. Tells if it did."""
        rides, columns = self.in_order(), self._world.columns
        if len(rides) <= FEW:
            return False
        if self._crowd is None:
            self._crowd = _crowd_of(rides)
        if self._crowd is None:
            return False
        rows, carriers, carrier_ids, offsets = self._crowd
        if not np.array_equal(columns.ids.take(carriers), carrier_ids):
            return False
        for axes in (POSITION, START):
            columns.data[axes, rows] = columns.data[axes].take(carriers, axis=1) + offsets
        return True

    def follow(self, rider: Entity, ride: Ride, turns: bool) -> Point:
        """Gives the way from its carrier to it."""
        carrier, reach = ride.carrier, ride.offset
        if not carrier.alive:
            return reach
        cells, row, carrier_row = rider.cells, rider.row, carrier.row
        if turns:
            turn = cells[ROTATION][carrier_row]
            reach = rotated((reach,), turn)[0]
            if cells[ROTATION][row] != turn + ride.twist:
                turn_to(self._world, rider, turn + ride.twist)
            cells[TURNED][row] = cells[TURNED][carrier_row] if cells[RATE][row] else 0.0
        (right, down), (last_right, last_down) = reach, ride.last_reach
        cells[X][row], cells[Y][row] = cells[X][carrier_row] + right, cells[Y][carrier_row] + down
        cells[START_X][row] = cells[START_X][carrier_row] + last_right
        cells[START_Y][row] = cells[START_Y][carrier_row] + last_down
        return reach

    def _trace(self, rider: Entity, ride: Ride, reach: Point, turns: bool) -> None:
        """Its path bends wherever its carrier's does, and curves as that turns."""
        carrier, ways, sweeps = ride.carrier, self._ways, self._sweeps
        if carrier in ways.entries:
            ways.entries[rider] = ways.entries[carrier]
        bends, length = ways.path_of(carrier), hypot(*reach)
        turn = turn_of(rider) if turns and length else 0.0
        if not (bends or turn):
            sweeps.paths.pop(rider, None)
            return
        began = ride.last_reach
        if turn:  # where it began, seen as the carrier is turned now
            scale = hypot(*began) / length
            began = reach[0] * scale, reach[1] * scale
        parts = min(ceil(abs(turn) * TO_RADIANS * sqrt(length / (8 * _SAG))), _MOST_BENDS)
        moments = {0.0, *(each / parts for each in range(parts)), *(b[0] for b in bends or ())}
        legs, path = legs_of(carrier, bends), []
        self._world.spend(len(moments))
        for moment in sorted(moments):
            (_, x, y, vx, vy), left = leg_at(legs, moment), 1 - moment
            way = reach[0] * moment + began[0] * left, reach[1] * moment + began[1] * left
            right, down = rotated((way,), -turn * left)[0]
            path.append((moment, x + vx * moment + right, y + vy * moment + down))
        _, rider.cells[START_X][rider.row], rider.cells[START_Y][rider.row] = path.pop(0)
        if path:
            sweeps.paths[rider], sweeps.is_active = path, True
        else:
            sweeps.paths.pop(rider, None)


def _crowd_of(rides: Rides) -> _Crowd | None:
    """None if one turns, has just got a new offset, has lost its carrier, or rides on a rider."""
    for _, ride, attach in rides:
        carrier = ride.carrier
        if attach["turn"] or ride.offset != ride.last_reach:
            return None
        if not carrier.alive or "attach" in carrier.parts_column[carrier.row]:
            return None
    labels = [(rider.row, ride.carrier.row, ride.carrier.id) for rider, ride, _ in rides]
    rows, carriers, carrier_ids = np.array(labels).T
    return _Crowd(rows, carriers, carrier_ids, np.array([ride.offset for _, ride, _ in rides]).T)


def _carriers_first(rides: dict[Entity, Ride]) -> list[Entity]:
    """A ring of riders is cut where it closes."""
    order: dict[Entity, None] = {}
    for rider in rides:
        chain: dict[Entity, None] = {}
        link = rider
        while link in rides and link not in order and link not in chain:
            chain[link] = None
            link = rides[link].carrier
        order.update(dict.fromkeys(reversed(chain)))
    return list(order)
