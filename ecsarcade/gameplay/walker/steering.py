"""Turns a walker's controls, or its rules' wishes, into its velocity."""

import math
from collections.abc import Iterable

import numpy as np

from ecsarcade.core.clock import DT
from ecsarcade.core.column_watch import ColumnWatch
from ecsarcade.core.columns import GRAVITY, RATE, VX, VY, Floats, Rows
from ecsarcade.core.controls import direction, seated
from ecsarcade.core.entity import Entity
from ecsarcade.core.roles import keeps
from ecsarcade.core.system import GroupSystem
from ecsarcade.core.world import World
from ecsarcade.gameplay.walker.columns import (
    ACCELERATION,
    AIR_CONTROL,
    BOOSTED,
    BUFFER,
    CLIMB,
    CLIMBING,
    CONTROLS,
    DIRECTION,
    DROPS,
    FACING,
    FALL_SPEED,
    GRACE,
    GRIP,
    GROUND_ID,
    GROUND_IS_ONE_WAY,
    GROUND_ROW,
    GROUNDED,
    SPEED,
    STEADY_VX,
    WISH_X,
    WISH_Y,
    ground_of,
)
from ecsarcade.physics.pieces import is_one_way

#: More walkers than this are steered on whole columns.
FEW = 20
_SETTLED_BY = VX, STEADY_VX, VY, FALL_SPEED, GRAVITY, RATE
_DT = np.array(DT)  # NumPy takes an array sooner than a float


def leap(world: World, entity: Entity, height: float) -> None:
    """Its `jump` rules are queued."""
    cells, row = entity.cells, entity.row
    cells[VY][row] = -math.sqrt(2 * max(0.0, cells[GRAVITY][row]) * height)
    for index in (GROUNDED, CLIMBING, GRACE, BUFFER, BOOSTED):
        cells[index][row] = 0.0
    world.rules.post(entity, "jump")


@keeps()
class WalkerSteeringSystem(GroupSystem):
    name, components = "walker steering", ("walker",)

    def start_level(self) -> None:
        self._falls = ColumnWatch(self.world.columns, FALL_SPEED, GRAVITY, RATE)
        self._views: list[Floats] = []

    def process(self) -> None:
        world, group = self.world, self.group
        if group.count > FEW:
            rows = self._unsettled(group.rows)
            if len(rows):
                self._steer_each(world.at(self._steer_crowd(rows) if len(rows) > FEW else rows))
        elif group.count:
            self._steer_each(group.entities)
        if world.rules.queue:
            world.rules.drain()

    def _unsettled(self, rows: Rows) -> Rows:
        """All but those that already go as they wish, for which steering would change nothing."""
        views = self.world.columns.views_of(_SETTLED_BY)
        if self._falls.has_changed() or views is not self._views:
            vx, steady, self._vy, fall_speed, gravity, rate = self._views = views
            # As bits, since steering turns -0.0 into 0.0.
            self._vx, self._steady = vx.view(np.int64), steady.view(np.int64)
            self._fastest = fall_speed - gravity * (rate * _DT)
        is_off = self._vx != self._steady
        is_off |= self._vy > self._fastest
        unsettled: Rows = rows[is_off[rows]]
        return unsettled

    def _steer_each(self, entities: Iterable[Entity]) -> None:
        world = self.world
        cells = world.columns.cells
        for entity in entities:
            row = entity.row
            span = DT * cells[RATE][row]
            if not span:
                continue
            fastest, vx = cells[FALL_SPEED][row] - cells[GRAVITY][row] * span, cells[VX][row]
            if cells[VY][row] > fastest:
                cells[VY][row] = fastest
            if vx and vx == cells[STEADY_VX][row]:
                continue
            if is_controlled := cells[CONTROLS][row]:
                across, down = direction(world.input.held, entity.seat)
            else:
                across, down = cells[DIRECTION][row], cells[CLIMB][row]
            cells[WISH_X][row], cells[WISH_Y][row], cells[DROPS][row] = across, down, 0.0
            if change := across * cells[SPEED][row] - vx:
                most = cells[ACCELERATION][row] * self._grip(row) * span
                change = -most if change < -most else most if change > most else change
            cells[VX][row] = vx + change
            if across:
                cells[FACING][row] = 1.0 if across > 0 else -1.0
            if not is_controlled:
                cells[STEADY_VX][row] = across * cells[SPEED][row] + 0.0
            elif entity.parts_column[row]["walker"]["jump"]:
                self._jump(entity, span)

    def _grip(self, row: int) -> float:
        cells, grip = self.world.columns.cells, 1.0
        if not cells[GROUNDED][row]:
            grip = 1.0 if cells[CLIMBING][row] else cells[AIR_CONTROL][row]
        elif self.world.having("surface").count and (ground := ground_of(self.world, row)):
            grip = cells[GRIP][ground.row]
        return grip

    def _steer_crowd(self, rows: Rows) -> Rows:
        """`_steer_each`, for those that rules steer. Returns the rows of those with controls."""
        world, data = self.world, self.world.columns.data
        span, controls = data[RATE].take(rows) * DT, data[CONTROLS].take(rows)
        controlled: Rows = rows[controls.nonzero()[0]]
        if len(controlled) or np.count_nonzero(span) < len(rows):
            is_steered = (span != 0) & (controls == 0)
            rows, span = rows[is_steered], span[is_steered]
        fields = data[CLIMB : AIR_CONTROL + 1].take(rows, axis=1)
        down, across, speed, fall_speed, most, grip = fields
        data[WISH_X][rows], data[WISH_Y][rows], data[DROPS][rows] = across, down, 0.0
        grounded = data[GROUNDED].take(rows)
        np.putmask(grip, grounded + data[CLIMBING].take(rows), 1.0)
        if world.having("surface").count:
            grounds = data[GROUND_ROW].take(rows).astype(np.intp)
            is_there = world.columns.ids.take(grounds) == data[GROUND_ID].take(rows)
            np.putmask(grip, is_there & (grounds >= 0) & (grounded != 0), data[GRIP].take(grounds))
        most *= grip
        most *= span
        vx, least = data[VX].take(rows), -most
        data[STEADY_VX][rows] = across * speed + 0.0
        change = across * speed - vx
        # Not `clip`, whose choice between 0.0 and -0.0 depends on the processor.
        np.putmask(change, change < least, least)
        np.putmask(change, change > most, most)
        data[VX][rows] = vx + change
        facing = data[FACING].take(rows)
        np.putmask(facing, across, np.sign(across))
        data[FACING][rows] = facing
        fastest = fall_speed - data[GRAVITY].take(rows) * span
        if len(too_fast := (data[VY].take(rows) > fastest).nonzero()[0]):
            data[VY][rows[too_fast]] = fastest[too_fast]
        return controlled

    def _jump(self, entity: Entity, span: float) -> None:
        world, cells, row = self.world, entity.cells, entity.row
        walker = entity.parts_column[row]["walker"]
        control = seated(walker["jump_control"], entity.seat)
        is_held = control in world.input.held
        is_pressed = is_held and control not in world.previous_input.held
        is_supported = cells[GROUNDED][row] or cells[CLIMBING][row]
        wants, may = is_pressed or cells[BUFFER][row] > 0, is_supported or cells[GRACE][row] > 0
        cells[BUFFER][row] = walker["buffer"] if is_pressed else max(0, cells[BUFFER][row] - span)
        cells[GRACE][row] = walker["grace"] if is_supported else max(0, cells[GRACE][row] - span)
        if wants and may:
            if cells[WISH_Y][row] > 0 and cells[GROUNDED][row] and self._can_drop(entity):
                cells[DROPS][row] = 1.0
                cells[BUFFER][row] = cells[GRACE][row] = 0.0
            else:
                leap(world, entity, walker["jump"])
                cells[BOOSTED][row] = 1.0
        elif cells[BOOSTED][row] and not (is_held and cells[VY][row] < 0):
            cells[BOOSTED][row] = 0.0
            if cells[VY][row] < 0:
                cells[VY][row] *= walker["cut"]

    def _can_drop(self, entity: Entity) -> bool:
        ground = ground_of(self.world, entity.row)
        return is_one_way(ground) if ground else bool(entity.cells[GROUND_IS_ONE_WAY][entity.row])
