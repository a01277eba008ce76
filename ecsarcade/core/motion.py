"""Speed and heading: the polar view of a velocity."""

import math

from ecsarcade.core.columns import RESTING_HEADING, VX, VY
from ecsarcade.core.entity import Entity

_QUARTER_TURNS = {0.0: (1.0, 0.0), 90.0: (0.0, 1.0), 180.0: (-1.0, 0.0), 270.0: (0.0, -1.0)}


def polar(length: float, degrees: float) -> tuple[float, float]:
    """Exact along the axes, so that a shot straight up never drifts."""
    degrees %= 360.0
    radians = math.radians(degrees)
    x, y = _QUARTER_TURNS.get(degrees) or (math.cos(radians), math.sin(radians))
    return length * x + 0.0, length * y + 0.0


def speed_of(entity: Entity) -> float:
    return math.hypot(*entity.velocity)


def heading_of(entity: Entity) -> float:
    vx, vy = entity.velocity
    if vx or vy:
        return math.degrees(math.atan2(vy + 0.0, vx))
    return float(entity.cells[RESTING_HEADING, entity.row])


def set_velocity(entity: Entity, vx: float, vy: float) -> None:
    entity.cells[VX, entity.row], entity.cells[VY, entity.row] = vx, vy


def aim(entity: Entity, speed: float | None = None, heading: float | None = None) -> None:
    """Set the speed, the heading or both. What is not given stays."""
    heading = heading_of(entity) if heading is None else heading
    entity.cells[RESTING_HEADING, entity.row] = heading
    set_velocity(entity, *polar(speed_of(entity) if speed is None else speed, heading))
