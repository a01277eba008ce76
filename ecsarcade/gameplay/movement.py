"""Velocity and gravity, and the properties that read and set motion."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ecsarcade.core import motion
from ecsarcade.core.clock import DT
from ecsarcade.core.columns import GRAVITY, RATE, VELOCITY, VX, VY, Floats, Mask, Motion, Rows, X, Y
from ecsarcade.core.entity import Entity
from ecsarcade.core.feature import Component, Feature
from ecsarcade.core.leading import LeadingField, let_lead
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
#: If the squares of all ways add up to less than this, none is too long.
_SAFE_SQUARES = _LONGEST_WAY * _LONGEST_WAY / 2


@keeps()
class _Steps:
    """A resource of the world: what follows from each row's rate and gravity.

    A small world keeps it from tick to tick, since to compare bytes is quicker than any NumPy call.
    """

    def __init__(self, world: World) -> None:
        self._columns = world.columns
        self._each: Motion | None = None
        #: As bytes. The gravities are watched with the rates.
        self._last_rates = self._last_velocities = b""

    def fall(self, each: Motion) -> None:
        if each is not self._each or not self._last_rates.startswith(self._rate_cells):
            self._refresh(each)
        if self._falls:
            each.vy += self._gain

    def move(self, each: Motion) -> bool:
        """Move every row and tell so, unless one may be past the speed limit."""
        if each is not self._each or not self._last_rates.startswith(self._rate_cells):
            self._refresh(each)
        way = self._way
        if not self._last_velocities.startswith(self._velocity_cells):
            np.multiply(self._velocity, self._spans, way)
            if self._falls:
                self._way_y -= self._sag
            if not self._all_ways.dot(self._all_ways) < _SAFE_SQUARES:
                return False
            self._last_velocities = self._velocity_cells.tobytes()
        each.position += way
        return True

    def _refresh(self, each: Motion) -> None:
        if each is not self._each:
            self._make_views(each)
        self._last_rates, self._last_velocities = self._rate_cells.tobytes(), b""
        self._span_y[...] = span = np.multiply(each.rate, _DT, self._span)
        self._falls = not bytes(self._gravity.nbytes).startswith(self._gravity.data)
        if self._falls:
            self._gain, self._sag = self._gravity * each.rate * _DT, _sag(self._gravity, span)

    def _make_views(self, each: Motion) -> None:
        data, width, self._each = self._columns.data, len(each.x), each
        self._rate_cells, self._velocity_cells = data[GRAVITY : RATE + 1].data, data[VELOCITY].data
        self._velocity, self._gravity = data[VELOCITY, :width], data[GRAVITY, :width]
        self._way, self._spans = np.empty((2, 2, width))
        self._span, self._span_y = self._spans
        self._all_ways, self._way_y = self._way.ravel(), self._way[1]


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
        columns = self.world.columns
        each = columns.motion
        if columns.count <= _FEW_ROWS:
            self._steps.fall(each)
            return
        gain = np.multiply(columns.data[GRAVITY, : len(each.x)], each.rate, each.scratch_x)
        gain *= _DT
        each.vy += gain


@keeps()
class MovementSystem(System):
    name = "movement"

    def start_level(self) -> None:
        self._steps = self.world.resource(_Steps)

    def process(self) -> None:
        world = self.world
        if world.ring is not NO_RING:  # rules and tweens may have moved things
            shorten_ways(world, world.ring)
            wrap_positions(world, world.ring)
        columns = world.columns
        if columns.count > _FEW_ROWS or not self._steps.move(columns.motion):
            self._move_and_check(columns.motion)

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


let_lead("gravity", {None: _Gravity(GRAVITY)})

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
