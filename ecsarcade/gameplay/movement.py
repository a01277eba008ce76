"""Velocity and gravity, and the properties that read and set motion."""

import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from ecsarcade.core import motion
from ecsarcade.core.clock import DT
from ecsarcade.core.columns import GRAVITY, RATE, VELOCITY, VX, VY, Floats, Mask, Motion, Rows, X, Y
from ecsarcade.core.entity import Entity
from ecsarcade.core.feature import Component, Feature
from ecsarcade.core.leading import LEADING_FIELDS, LeadingField
from ecsarcade.core.roles import keeps
from ecsarcade.core.system import GroupSystem, System
from ecsarcade.core.world import NO_RING, World
from ecsarcade.gameplay.wrapping import shorten_ways, wrap_positions
from ecsarcade.schema import limits
from ecsarcade.schema.declarations import Property
from ecsarcade.schema.errors import ContentError
from ecsarcade.schema.fields import Number, Vector
from ecsarcade.schema.operations import show
from ecsarcade.schema.types import NUMBER, VECTOR

_DT = np.array(DT)  # NumPy takes an array sooner than a float
_LONGEST_WAY = limits.SPEED * DT
_FEW_ROWS = 512
# A float's top byte holds its sign and most of its exponent. These are of sizes below 131,072.
_TOP_BYTES = slice(7 if sys.byteorder == "little" else 0, None, 8)
_SMALL_TOP_BYTES = bytes(byte for byte in range(256) if byte & 0x7F <= 0x40)


@keeps()
class _Steps:
    """A resource of the world: what follows from each row's rate and gravity.

    A small world keeps it from tick to tick, since to compare bytes is quicker than any NumPy call.
    """

    def __init__(self, world: World) -> None:
        self._columns = world.columns
        self._each: Motion | None = None
        self._rates = self._gravities = self._velocities = b""

    def refresh(self, each: Motion) -> None:
        cells = self._columns.cells
        rates, gravities = cells[RATE].tobytes(), cells[GRAVITY].tobytes()
        if each is not self._each:
            self._each, self._rates = each, b""
            self._velocity = self._columns.data[VELOCITY, : len(each.x)]
            self._velocity_cells = self._columns.data[VELOCITY].data
            self._gravity = self._columns.data[GRAVITY, : len(each.x)]
            self._way_bytes = bytearray(self._velocity.nbytes)
            self._way = np.frombuffer(self._way_bytes).reshape(self._velocity.shape)
            self._spans = np.empty(self._velocity.shape)
            self._span, self._span_y, self._way_y = *self._spans, self._way[1]
        elif rates == self._rates and gravities == self._gravities:
            return
        self._rates, self._gravities, self._velocities = rates, gravities, b""
        self._span_y[...] = span = np.multiply(each.rate, _DT, self._span)
        self.falls = gravities != bytes(len(gravities))
        if self.falls:
            self.gain, self._sag = self._gravity * each.rate * _DT, _sag(self._gravity, span)

    def way(self) -> Floats | None:
        """How far each row goes in this tick. None if one may be past the speed limit."""
        velocities, way = b"" if self.falls else self._velocity_cells.tobytes(), self._way
        if self.falls or velocities != self._velocities:
            np.multiply(self._velocity, self._spans, way)
            if self.falls:
                self._way_y -= self._sag
            if self._way_bytes[_TOP_BYTES].translate(None, _SMALL_TOP_BYTES):
                return None
            self._velocities = velocities
        return way


def _sag(gravity: Floats, span: Floats) -> Floats:
    """The velocity is already that of the tick's end. To take this off makes a fall exact."""
    sag: Floats = gravity * span
    sag *= span
    sag *= 0.5
    return sag


@keeps()
class GravitySystem(GroupSystem):
    name, components = "gravity", ("gravity",)

    def start_level(self) -> None:
        self._steps = self.world.resource(_Steps)

    def process(self) -> None:
        if not self.group.count:
            return
        columns, steps = self.world.columns, self._steps
        if columns.count > _FEW_ROWS:
            each = columns.motion
            gain = np.multiply(columns.data[GRAVITY, : len(each.x)], each.rate, each.scratch_x)
            gain *= _DT
            each.vy += gain
            return
        each = columns.motion
        steps.refresh(each)
        if steps.falls:
            each.vy += steps.gain


@keeps()
class MovementSystem(System):
    name = "movement"

    def start_level(self) -> None:
        self._steps = self.world.resource(_Steps)

    def process(self) -> None:
        world, columns, steps = self.world, self.world.columns, self._steps
        if world.ring is not NO_RING:  # rules and tweens may have moved things
            shorten_ways(world, world.ring)
            wrap_positions(world, world.ring)
        each = columns.motion
        if columns.count <= _FEW_ROWS:
            steps.refresh(each)
            if (way := steps.way()) is not None:
                each.position += way
                return
        self._move_and_check(each)

    def _move_and_check(self, each: Motion) -> None:
        world = self.world
        way, span = each.scratch_x, _DT
        if world.last_id != world.last_old_id or world.time_scales:  # or else every rate is 1
            span = np.multiply(each.rate, _DT, each.scratch_y)
        too_fast: list[int] = []
        for position, velocity in ((each.x, each.vx), (each.y, each.vy)):
            np.multiply(velocity, span, way)
            if position is each.y and world.having("gravity").count:
                way -= _sag(world.columns.data[GRAVITY, : len(way)], span)
            position += way
            least, most = way.item(way.argmin()), way.item(way.argmax())
            if not (least >= -_LONGEST_WAY and most <= _LONGEST_WAY):
                too_fast += (~(np.abs(way) <= _LONGEST_WAY)).nonzero()[0].tolist()
        if too_fast:
            entity = world.at(np.array(too_fast))[0]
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


class _Gravity(LeadingField):
    def fits(self, world: World, rows: Rows) -> Mask:
        fits: Mask = world.columns.flags.take(rows) & world.game.registry.bits["gravity"] != 0
        return fits


LEADING_FIELDS["gravity"] = {None: _Gravity(GRAVITY)}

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
