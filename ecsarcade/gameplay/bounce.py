"""Solids, and circles that bounce off them."""

from typing import Any

from ecsarcade.core.entity import Entity
from ecsarcade.core.feature import Component, Feature
from ecsarcade.core.roles import keeps
from ecsarcade.core.system import System
from ecsarcade.core.world import World
from ecsarcade.gameplay.riders import Riders
from ecsarcade.physics.bouncing import Bouncing
from ecsarcade.physics.columns import CAN_REST, REBOUND, SOLID
from ecsarcade.physics.sweeps import Sweeps
from ecsarcade.schema.errors import Fault
from ecsarcade.schema.fields import Boolean, KindOrBoard, ListOf, Number, Record
from ecsarcade.schema.nodes import Map


@keeps()
class BounceSystem(System):
    """Also holds things inside their `stop` and `bounce` edges, which are solids of a sort."""

    name, components = "bounce", ("bounce", "edges")

    def start_level(self) -> None:
        self._bouncing: Bouncing | None = None

    def process(self) -> None:
        if self._bouncing is None:
            self._bouncing = self.world.resource(Bouncing)
            self._riders, self._sweeps = self.world.resource(Riders), self.world.resource(Sweeps)
        if self._bouncing.hold_in_field() and self._riders.group.count and self._sweeps.is_on:
            self._riders.follow_all()
        self._bouncing.bounce_balls()

    def workload(self) -> int:
        return self.world.having("bounce").count


def announce_change(world: World, entity: Entity) -> None:
    """Physics keeps what it has found out about solids, edges and bodies until this is called."""
    world.version += 1


def _columns(world: World, bounce: dict[str, Any] | None) -> dict[int, float]:
    if not bounce or bounce["apex"] is not None or bounce["off"] is not None or bounce["min_angle"]:
        return {CAN_REST: 0.0, REBOUND: 0.0}
    if bounce["keep_vx"] or bounce["elasticity"] > 1:
        return {CAN_REST: 1.0, REBOUND: 0.0}
    return {CAN_REST: 1.0, REBOUND: 2.0 if bounce["keep_speed"] else 1.0 + bounce["elasticity"]}


def _needs_circle(bag: Map) -> None:
    shape = bag.values.get("shape")
    if isinstance(shape, Map) and shape.values.keys() & {"box", "polygon", "line", "chain"}:
        raise Fault("only a circle bounces off solids; write shape: {circle: 10}, or use 'body'")


BOUNCE = Record(
    {
        "off": ListOf(
            KindOrBoard(), "Only solids of these kinds, or these boards.", None, single=True
        ),
        "elasticity": Number(
            "Scales its speed straight out of a solid or an edge. At 1 it keeps its height.",
            1,
            least=0,
            most=100,
            settable=True,
        ),
        "keep_speed": Boolean(
            "A bounce turns it and never changes its speed.", False, settable=True
        ),
        "keep_vx": Boolean(
            "A bounce may reverse `vx`, but even a corner never changes its size.",
            False,
            settable=True,
        ),
        "apex": Number(
            "After a bounce on what is below, it rises this far.", None, least=0, settable=True
        ),
        "min_angle": Number(
            "It never leaves flatter than this.", 0, least=0, most=89, settable=True
        ),
    },
    "A circle bounces off solids, and passes through none at up to 6,000 pixels a second.",
)

FEATURE = Feature(
    "bounce",
    components=[
        Component(
            "solid",
            Boolean("Others bounce off it or stand on it. It may move.", False, settable=True),
            columns=lambda world, solid: {SOLID: float(bool(solid))},
            changed=announce_change,
            hooks_may_wait=True,
            implicit=True,
        ),
        Component("bounce", BOUNCE, columns=_columns, needs=("shape",), verify=_needs_circle),
    ],
)
