"""Riding on another entity."""

from dataclasses import dataclass
from typing import Any

from ecsarcade.core.columns import ROTATION, START_X, START_Y, X, Y
from ecsarcade.core.entity import Entity
from ecsarcade.core.feature import Component, Feature
from ecsarcade.core.roles import keeps
from ecsarcade.core.system import System
from ecsarcade.core.world import World
from ecsarcade.gameplay.shape import turn_to
from ecsarcade.physics.ring import short_way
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


@keeps()
class _Riders:
    """A resource of the world: each rider with its ride and its `attach`, after its carrier."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._in_order: list[tuple[Entity, Ride, dict[str, Any]]] = []
        self.learn_content()

    def learn_content(self) -> None:
        self.group = self._world.having("attach")
        self.forget()

    def forget(self) -> None:
        self._members: tuple[Entity, ...] | None = None

    def in_order(self) -> list[tuple[Entity, Ride, dict[str, Any]]]:
        members = self.group.entities
        if members is not self._members:
            records = ((rider, self._world.record(rider, Ride)) for rider in members)
            rides = {rider: ride for rider, ride in records if ride is not None}
            self._members = members
            self._in_order = [(e, rides[e], e.parts["attach"]) for e in _carriers_first(rides)]
        return self._in_order


def _mount(world: World, rider: Entity, attach: dict[str, Any] | None) -> None:
    world.resource(_Riders).forget()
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
    from_x, from_y = carrier.position
    way = short_way(world, carrier.position, rider.position)
    offset = attach["offset"] or rotated((way,), -turn)[0]
    reach = rotated((offset,), turn)[0]
    twist = rider.cells[ROTATION][rider.row]
    world.attach(rider, Ride(carrier, offset, reach, twist, attach["offset"]))
    rider.jump(from_x + reach[0], from_y + reach[1])


@keeps()
class RideSystem(System):
    """Runs early, so that balls and walkers meet a solid rider where it really is."""

    name, components = "attach", ("attach",)

    def start_level(self) -> None:
        self._riders = self.world.resource(_Riders)

    def process(self) -> None:
        if self._riders.group.count:
            for rider, ride, attach in self._riders.in_order():
                self.follow(rider, ride, attach["turn"])

    def follow(self, rider: Entity, ride: Ride, turns: bool) -> Point:
        carrier, reach = ride.carrier, ride.offset
        if not carrier.alive:
            return reach
        cells, row, carrier_row = rider.cells, rider.row, carrier.row
        if turns:
            turn = cells[ROTATION][carrier_row]
            reach = rotated((reach,), turn)[0]
            if cells[ROTATION][row] != turn + ride.twist:
                turn_to(self.world, rider, turn + ride.twist)
        (right, down), (last_right, last_down) = reach, ride.last_reach
        cells[X][row], cells[Y][row] = cells[X][carrier_row] + right, cells[Y][carrier_row] + down
        cells[START_X][row] = cells[START_X][carrier_row] + last_right
        cells[START_Y][row] = cells[START_Y][carrier_row] + last_down
        return reach


@keeps()
class RideAfterMotion(RideSystem):
    """And again before contacts are found, since bounces and edges move carriers."""

    name = "attach after motion"


@keeps()
class RideAfterRules(RideSystem):
    """And last, since rules move and destroy carriers."""

    name = "attach after rules"

    def process(self) -> None:
        if self._riders.group.count and (rides := self._riders.in_order()):
            for rider, ride, attach in rides:
                ride.last_reach = self.follow(rider, ride, attach["turn"])
                if not ride.carrier.alive and attach["dies"]:
                    self.world.destroy([rider])
            self.world.columns.jumps += 1  # searches are not told that this system moves things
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
    components=[Component("attach", ATTACH, apply=_mount, reads_owner=True)],
)
