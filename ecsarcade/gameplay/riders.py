"""Keeps riders on their carriers, all along the way that those went."""

from math import ceil, sqrt
from typing import Any

from ecsarcade.core.columns import RATE, ROTATION, START_X, START_Y, Rows, X, Y
from ecsarcade.core.entity import Entity
from ecsarcade.core.roles import keeps
from ecsarcade.core.world import World
from ecsarcade.gameplay.ride import SAG, Ride, RideEdits
from ecsarcade.gameplay.rider_tiers import Rides, Tier, tiers_of
from ecsarcade.gameplay.shape import turn_to
from ecsarcade.maths import TO_RADIANS, hypot
from ecsarcade.physics.course import leg_at, legs_of
from ecsarcade.physics.shapes import rotated
from ecsarcade.physics.sweeps import TURNED, Sweeps, turn_of
from ecsarcade.physics.ways import Ways
from ecsarcade.revisions import columns_match_numbers
from ecsarcade.schema.types import Point

_MOST_BENDS = 64
#: Up to so many riders, a loop is quicker than NumPy. Tests set it to force a way.
FEW: float = 16


@keeps()
class Riders:
    """A resource of the world."""

    def __init__(self, world: World) -> None:
        self._world, self._sweeps, self._ways = world, world.resource(Sweeps), world.resource(Ways)
        self._in_order: Rides = []
        self._tiers: list[Tier] | None = None
        self._edits = world.resource(RideEdits)
        self.learn_content()

    def learn_content(self) -> None:
        self.group = self._world.having("attach")
        self.forget()

    def forget(self) -> None:
        self._members: Rows | None = None
        self._attaches: dict[Entity, dict[str, Any]] = {}
        self._leavers: set[Entity] = set()
        self._last_id = 0  # later entities are yet to be looked at
        self._is_flat = False  # whether no rider rides on another

    def note_mounting(self, rider: Entity) -> None:
        """It is about to have another carrier, or none."""
        if rider.id <= self._last_id:
            self.forget()

    def note_leaving(self, rider: Entity) -> None:
        """It has lost its `attach`."""
        if self._attaches.pop(rider, None) is not None:
            self._leavers.add(rider)

    def note_change(self, rider: Entity, attach: dict[str, Any]) -> None:
        """It has a new `attach`, and the same carrier."""
        old, self._edits.is_any = self._attaches.get(rider), True
        if old is None or old["turn"] != attach["turn"] or old["dies"] != attach["dies"]:
            self.forget()

    def in_order(self) -> Rides:
        """Each rider after its carrier, with its ride and an `attach` for `turn` and `dies`."""
        members = self.group.ordered_rows
        if members is not self._members:
            if not (self._is_flat and self._amend(members)):
                rides = self._rides_of(members)
                self._attaches = {e: _attach_of(e) for e in _carriers_first(rides)}
                self._in_order = [(e, rides[e], attach) for e, attach in self._attaches.items()]
                self._is_flat = not any(ride.carrier in rides for ride in rides.values())
                self._edits.is_any = True
            self._members, self._last_id, self._leavers = members, self._world.last_id, set()
        return self._in_order

    def _rides_of(self, rows: Rows) -> dict[Entity, Ride]:
        world = self._world
        records = ((rider, world.record(rider, Ride)) for rider in world.by_row.many(rows))
        return {rider: ride for rider, ride in records if ride is not None}

    def _amend(self, members: Rows) -> bool:
        """Drop those that are gone and add the new. False if one of those rides on a rider."""
        old = self._world.columns.ids.take(members).searchsorted(self._last_id, "right")
        rides, attaches = self._rides_of(members[old:]), self._attaches
        if any(ride.carrier in rides or ride.carrier in attaches for ride in rides.values()):
            return False
        for rider in [rider for rider in attaches if not rider.alive]:
            del attaches[rider]
        new = [(rider, ride, _attach_of(rider)) for rider, ride in rides.items()]
        attaches.update((rider, attach) for rider, _, attach in new)
        self._in_order = [each for each in self._in_order if each[0] in attaches] + new
        if self._tiers and not self._edits.is_any and columns_match_numbers():
            self._tiers[0].amend(self._leavers, new)
        else:
            self._edits.is_any = True
        return True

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
        if (tiers := self._tiers_now()) is not None:
            for tier in tiers:
                tier.find_stranded()
                tier.follow()
                if sweeps.is_on and (sweeps.is_active or ways.turns or ways.entries):
                    tier.trace(self._trace)
            return
        for rider, ride, attach in self._in_order:
            reach = self.follow(rider, ride, attach["turn"])
            may_bend = sweeps.is_active or ways.turns or ways.entries
            if may_bend and sweeps.is_on and ride.carrier.alive:
                self._trace(rider, ride, reach, attach["turn"])

    def end_tick(self) -> None:
        """Put each where its carrier is, or destroy it with its carrier."""
        tiers, apart = self._tiers_now(), self._in_order
        if tiers is not None:
            stranded = [each for tier in tiers for each in tier.find_stranded()]
            if stranded and len(tiers) > 1:  # a loss may strand more, so all go one by one
                self._edits.is_any = True
            else:
                self._edits.is_any = not all(attach["dies"] for _, _, attach in stranded)
                apart = stranded
                for tier in tiers:
                    tier.follow()
                    tier.keep_reaches()
        for rider, ride, attach in apart:
            ride.last_reach = self.follow(rider, ride, attach["turn"])
            if not ride.carrier.alive and attach["dies"]:
                self._world.destroy([rider])

    def _tiers_now(self) -> list[Tier] | None:
        """None if they go one by one."""
        if len(rides := self.in_order()) <= FEW:
            self._edits.is_any = True  # for the tiers, as going one by one changes their `Ride`s
            return None
        if self._edits.is_any:
            self._edits.is_any, tiers = False, tiers_of(rides, FEW)
            if tiers is None or not (columns_match_numbers() or _do_not_turn(rides)):
                self._tiers = None
            else:
                self._tiers = [Tier(self._world, tier) for tier in tiers]
        return self._tiers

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
        parts = min(ceil(abs(turn) * TO_RADIANS * sqrt(length / (8 * SAG))), _MOST_BENDS)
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


def _attach_of(rider: Entity) -> Any:
    return rider.parts_for("attach")["attach"]


def _do_not_turn(rides: Rides) -> bool:
    return not any(attach["turn"] for _, _, attach in rides)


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
