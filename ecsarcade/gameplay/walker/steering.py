"""Turns a walker's controls, or its rules' wishes, into its velocity."""

import math
from typing import Any

from ecsarcade.core.clock import DT
from ecsarcade.core.columns import GRAVITY, RATE, VX, VY
from ecsarcade.core.controls import direction, seated
from ecsarcade.core.entity import Entity
from ecsarcade.core.system import System
from ecsarcade.core.world import World
from ecsarcade.gameplay.walker.columns import (
    BOOSTED,
    BUFFER,
    CLIMBING,
    FACING,
    GRACE,
    GROUNDED,
    Footing,
)
from ecsarcade.physics.columns import SOLID
from ecsarcade.physics.terrain import ONE_WAY


def leap(world: World, entity: Entity, height: float) -> None:
    """Its `jump` rules are queued."""
    cells, row = entity.cells, entity.row
    cells[VY][row] = -math.sqrt(2 * max(0.0, cells[GRAVITY][row]) * height)
    for index in (GROUNDED, CLIMBING, GRACE, BUFFER, BOOSTED):
        cells[index][row] = 0.0
    world.rules.post(entity, "jump")


class WalkerSteeringSystem(System):
    name, components = "walker steering", ("walker",)

    def process(self) -> None:
        world = self.world
        for entity in world.having("walker").entities:
            footing, span = world.record(entity, Footing), DT * entity.cells[RATE][entity.row]
            if footing and span:
                walker = entity.parts["walker"]
                footing.wish, footing.drops = self._wish(entity, walker), False
                _run(entity, walker, footing, span)
                if walker["jump"] and walker["controls"]:
                    self._jump(entity, walker, footing, span)
        world.rules.drain()

    def _wish(self, entity: Entity, walker: dict[str, Any]) -> tuple[float, float]:
        if walker["controls"]:
            return direction(self.world.input.held, entity.seat)
        return walker["direction"], walker["climb"]

    def _jump(self, entity: Entity, walker: dict[str, Any], footing: Footing, span: float) -> None:
        world, cells, row = self.world, entity.cells, entity.row
        control = seated(walker["jump_control"], entity.seat)
        is_held = control in world.input.held
        is_pressed = is_held and control not in world.previous_input.held
        is_supported = cells[GROUNDED][row] or cells[CLIMBING][row]
        wants, may = is_pressed or cells[BUFFER][row] > 0, is_supported or cells[GRACE][row] > 0
        cells[BUFFER][row] = walker["buffer"] if is_pressed else max(0, cells[BUFFER][row] - span)
        cells[GRACE][row] = walker["grace"] if is_supported else max(0, cells[GRACE][row] - span)
        if wants and may:
            if footing.wish[1] > 0 and cells[GROUNDED][row] and _lets_through(footing.ground):
                footing.drops = True
                cells[BUFFER][row] = cells[GRACE][row] = 0.0
            else:
                leap(world, entity, walker["jump"])
                cells[BOOSTED][row] = 1.0
        elif cells[BOOSTED][row] and not (is_held and cells[VY][row] < 0):
            cells[BOOSTED][row] = 0.0
            if cells[VY][row] < 0:
                cells[VY][row] *= walker["cut"]


def _lets_through(ground: Entity | None) -> bool:
    return ground is not None and bool(
        ground.cells[ONE_WAY][ground.row] or not ground.cells[SOLID][ground.row]
    )


def _run(entity: Entity, walker: dict[str, Any], footing: Footing, span: float) -> None:
    cells, row, wish = entity.cells, entity.row, footing.wish[0]
    grip = 1.0 if cells[GROUNDED][row] or cells[CLIMBING][row] else walker["air_control"]
    if cells[GROUNDED][row] and footing.ground and "surface" in footing.ground.parts:
        grip = footing.ground.parts["surface"]["grip"]
    most = walker["acceleration"] * grip * span
    cells[VX][row] += min(max(wish * walker["speed"] - cells[VX][row], -most), most)
    if wish:
        cells[FACING][row] = math.copysign(1.0, wish)
    if walker["fall_speed"]:
        cells[VY][row] = min(cells[VY][row], walker["fall_speed"] - cells[GRAVITY][row] * span)
