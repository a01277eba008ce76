"""Riding on another entity."""

from dataclasses import dataclass
from typing import Any

from ecsarcade.core.columns import ROTATION, START_X, START_Y, X, Y
from ecsarcade.core.entity import Entity
from ecsarcade.core.feature import Component, Feature
from ecsarcade.core.system import System
from ecsarcade.core.world import World
from ecsarcade.gameplay.shape import turn_to
from ecsarcade.physics.shapes import rotated
from ecsarcade.schema import limits
from ecsarcade.schema.errors import Fault
from ecsarcade.schema.fields import Boolean, Expression, Record, Vector
from ecsarcade.schema.types import ENTITY, Point


@dataclass(slots=True)
class Ride:
    carrier: Entity
    #: From the carrier, before any turn; and after it, as the last tick ended.
    offset: Point
    last_reach: Point
    twist: float  # its rotation less the carrier's
    written: Point | None  # the component's `offset`, to tell when a rule changes it


def _mount(world: World, rider: Entity, attach: dict[str, Any] | None) -> None:
    carrier = None if attach is None else rider.owner if attach["to"] is None else attach["to"]
    if attach is None or carrier is None:
        world.detach(rider, Ride)
        return
    ride = world.record(rider, Ride)
    if ride is not None and ride.carrier is carrier:
        if attach["offset"] not in (None, ride.written):
            ride.offset = ride.written = attach["offset"]
        return
    turn = carrier.cells[ROTATION][carrier.row] if attach["turn"] else 0.0
    (x, y), (from_x, from_y) = rider.position, carrier.position
    offset = attach["offset"] or rotated(((x - from_x, y - from_y),), -turn)[0]
    reach = rotated((offset,), turn)[0]
    twist = rider.cells[ROTATION][rider.row]
    world.attach(rider, Ride(carrier, offset, reach, twist, attach["offset"]))
    rider.jump(from_x + reach[0], from_y + reach[1])


class RideSystem(System):
    """Runs early, so that balls and walkers meet a solid rider where it really is."""

    name, components = "attach", ("attach",)

    def process(self) -> None:
        if self.world.having("attach").count:
            rides = self._rides()
            for rider in _carriers_first(rides):
                self.follow(rider, rides[rider])

    def _rides(self) -> dict[Entity, Ride]:
        world = self.world
        records = ((e, world.record(e, Ride)) for e in world.having("attach").entities)
        return {rider: ride for rider, ride in records if ride is not None}

    def follow(self, rider: Entity, ride: Ride) -> Point:
        carrier, reach, cells, row = ride.carrier, ride.offset, rider.cells, rider.row
        if not carrier.alive:
            return reach
        if rider.parts["attach"]["turn"]:
            turn = carrier.cells[ROTATION][carrier.row]
            reach = rotated((reach,), turn)[0]
            if cells[ROTATION][row] != turn + ride.twist:
                turn_to(self.world, rider, turn + ride.twist)
        for axis, (now, start) in enumerate(((X, START_X), (Y, START_Y))):
            cells[now][row] = carrier.cells[now][carrier.row] + reach[axis]
            cells[start][row] = carrier.cells[start][carrier.row] + ride.last_reach[axis]
        return reach


class RideAfterMotion(RideSystem):
    """And again before contacts are found, since bounces and edges move carriers."""

    name = "attach after motion"


class RideAfterRules(RideSystem):
    """And last, since rules move and destroy carriers."""

    name = "attach after rules"

    def process(self) -> None:
        if not self.world.having("attach").count:
            return
        rides = self._rides()
        for rider in _carriers_first(rides):
            ride = rides[rider]
            ride.last_reach = self.follow(rider, ride)
            if not ride.carrier.alive and rider.parts["attach"]["dies"]:
                self.world.destroy([rider])
        self.world.rules.drain()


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


def _within_reach(offset: Point) -> Point:
    if max(map(abs, offset)) > limits.FIELD_SIDE:
        raise Fault(f"this offset is past the size limit of {limits.FIELD_SIDE:,}")
    return offset


ATTACH = Record(
    {
        "to": Expression(ENTITY, "What it rides on. By default, its owner.", None, settable=True),
        "offset": Vector(
            "From the carrier. By default, it stays as far off as it began.", None, settable=True
        ).then(_within_reach),
        "turn": Boolean("It also turns with the carrier's `rotation`.", False),
        "dies": Boolean(
            "It is destroyed with the carrier, or else left there.", True, settable=True
        ),
    },
    "It rides on another entity, and touches what it passes on the way.",
)

FEATURE = Feature(
    "attach",
    components=[Component("attach", ATTACH, apply=_mount)],
)
