"""Velocity and gravity, and the properties that read and set motion."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ecsarcade.core import motion
from ecsarcade.core.clock import DT
from ecsarcade.core.columns import GRAVITY, RATE, VX, VY, X, Y
from ecsarcade.core.entity import Entity
from ecsarcade.core.feature import Component, Feature
from ecsarcade.core.system import System
from ecsarcade.core.world import World
from ecsarcade.schema import limits
from ecsarcade.schema.declarations import Property
from ecsarcade.schema.errors import ContentError
from ecsarcade.schema.fields import Number, Vector
from ecsarcade.schema.operations import show
from ecsarcade.schema.types import NUMBER, VECTOR

_DT = np.array(DT)  # NumPy takes an array sooner than a float
_LONGEST_WAY = limits.SPEED * DT


class GravitySystem(System):
    name, components = "gravity", ("gravity",)

    def process(self) -> None:
        if self.world.having("gravity").count:
            data = self.world.columns.used
            data[VY] += data[GRAVITY] * data[RATE] * DT


class MovementSystem(System):
    name = "movement"

    def process(self) -> None:
        world = self.world
        each = world.columns.motion
        way, way_x, way_y = each.scratch, each.scratch_x, each.scratch_y
        span = np.multiply(each.rate, _DT, way_x)
        np.multiply(each.vy, span, way_y)
        if world.having("gravity").count:
            # The velocity is already that of the tick's end; its mean makes a fall exact.
            way_y -= world.columns.data[GRAVITY, : len(span)] * span * span / 2
        way_x *= each.vx
        each.position += way
        np.abs(way, way)
        if not way.item(way.argmax()) <= _LONGEST_WAY:
            entity = world.at((~(way <= _LONGEST_WAY)).nonzero()[1])[0]
            message = f"{show(entity)} is past the speed limit of {limits.SPEED:,} pixels a second"
            raise ContentError.at(entity.prefab.place, message)

    def workload(self) -> int:
        return self.world.count


def cell_reader(index: int) -> Callable[[Entity], float]:
    return lambda entity: entity.cells[index][entity.row]


def cell_writer(index: int) -> Callable[[World, Entity, Any], None]:
    def write(world: World, entity: Entity, value: Any) -> None:
        entity.cells[index][entity.row] = value

    return write


FEATURE = Feature(
    "movement",
    components=[
        Component(
            "velocity",
            Vector("At the start, in pixels a second."),
            columns=lambda world, value: {VX: value[0], VY: value[1]},
            in_states=False,
        ),
        Component(
            "gravity",
            Number("Downward, in pixels a second squared. A fall is exact.", 0, settable=True),
            columns=lambda world, value: {GRAVITY: value or 0.0},
            implicit=True,
        ),
    ],
    properties=[
        Property(
            "x", NUMBER, cell_reader(X), "Of its centre.", lambda w, e, x: e.jump(x, e.position[1])
        ),
        Property(
            "y", NUMBER, cell_reader(Y), "Of its centre.", lambda w, e, y: e.jump(e.position[0], y)
        ),
        Property(
            "position",
            VECTOR,
            lambda entity: entity.position,
            "Its centre. Setting it is a jump that touches nothing on the way.",
            lambda world, entity, value: entity.jump(*value),
        ),
        Property("vx", NUMBER, cell_reader(VX), "Its velocity to the right.", cell_writer(VX)),
        Property("vy", NUMBER, cell_reader(VY), "Its velocity downward.", cell_writer(VY)),
        Property(
            "velocity",
            VECTOR,
            lambda entity: entity.velocity,
            "In pixels a second.",
            lambda world, entity, value: motion.set_velocity(entity, *value),
        ),
        Property(
            "speed",
            NUMBER,
            motion.speed_of,
            "The length of its velocity. Setting it keeps the heading.",
            lambda world, entity, value: motion.aim(entity, speed=value),
        ),
        Property(
            "heading",
            NUMBER,
            motion.heading_of,
            "The direction of its velocity, from -180 to 180. Setting it keeps the speed.",
            lambda world, entity, value: motion.aim(entity, heading=value),
        ),
    ],
)
