"""Riding on another entity."""

from typing import Any

from ecsarcade.core.columns import ROTATION
from ecsarcade.core.entity import Entity
from ecsarcade.core.feature import Component, Feature
from ecsarcade.core.roles import keeps
from ecsarcade.core.system import GroupSystem
from ecsarcade.core.world import World
from ecsarcade.gameplay.ride import Ride
from ecsarcade.gameplay.riders import Riders
from ecsarcade.physics.ring import short_way
from ecsarcade.physics.shapes import rotated
from ecsarcade.schema import limits
from ecsarcade.schema.errors import Fault
from ecsarcade.schema.fields import Boolean, Expression, Record, Vector
from ecsarcade.schema.types import ENTITY, Point


def _mount(world: World, rider: Entity, attach: dict[str, Any] | None) -> None:
    riders, ride = world.resource(Riders), world.record(rider, Ride)
    carrier = None if attach is None else rider.owner if attach["to"] is None else attach["to"]
    if attach is not None and ride is not None and ride.carrier is carrier:
        if attach["offset"] not in (None, ride.written):
            ride.offset = ride.written = attach["offset"]
        riders.note_change(rider, attach)
        return
    if attach is None:
        riders.note_leaving(rider)
    else:
        riders.note_mounting(rider)
    if attach is None or carrier is None:
        world.detach(rider, Ride)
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
class RideSystem(GroupSystem):
    """Runs early, so that balls and walkers meet a solid rider where it really is."""

    name, components = "attach", ("attach",)

    def start_level(self) -> None:
        self._riders = self.world.resource(Riders)

    def process(self) -> None:
        if self.group.count:
            self._riders.follow_all()


@keeps()
class RideAfterMotion(RideSystem):
    """And again before contacts are found, since bounces and edges move carriers."""

    name = "attach after motion"


@keeps()
class RideAfterRules(RideSystem):
    """And last, since rules move and destroy carriers."""

    name = "attach after rules"

    def process(self) -> None:
        if self.group.count and self._riders.in_order():
            self._riders.end_tick()
            self.world.columns.jumps += 1  # searches are not told that this system moves things
            self.world.rules.drain()


def _within_reach(offset: Point) -> Point:
    if abs(offset[0]) > limits.FIELD_SIDE or abs(offset[1]) > limits.FIELD_SIDE:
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
