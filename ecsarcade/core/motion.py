"""Speed and heading: the polar view of a velocity."""

from ecsarcade.core.columns import RESTING_HEADING, VX, VY
from ecsarcade.core.entity import Entity
from ecsarcade.maths import atan2, hypot, polar


def speed_of(entity: Entity) -> float:
    return hypot(*entity.velocity)


def heading_of(entity: Entity) -> float:
    vx, vy = entity.velocity
    if vx or vy:
        return atan2(vy + 0.0, vx)
    return float(entity.cells[RESTING_HEADING][entity.row])


def set_velocity(entity: Entity, vx: float, vy: float) -> None:
    entity.cells[VX][entity.row], entity.cells[VY][entity.row] = vx, vy


def aim(entity: Entity, speed: float | None = None, heading: float | None = None) -> None:
    """Set the speed, the heading or both. What is not given stays."""
    heading = heading_of(entity) if heading is None else heading
    entity.cells[RESTING_HEADING][entity.row] = heading
    set_velocity(entity, *polar(speed_of(entity) if speed is None else speed, heading))
