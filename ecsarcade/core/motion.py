"""Speed and heading: the polar view of a velocity."""

from ecsarcade.core.columns import RESTING_HEADING, VX, VY
from ecsarcade.core.entity import Entity
from ecsarcade.maths import atan2, hypot, polar


def speed_of(entity: Entity) -> float:
    return hypot(entity.cells[VX][entity.row], entity.cells[VY][entity.row])


def heading_of(entity: Entity) -> float:
    cells, row = entity.cells, entity.row
    vx, vy = cells[VX][row], cells[VY][row]
    return atan2(vy + 0.0, vx) if vx or vy else float(cells[RESTING_HEADING][row])


def set_velocity(entity: Entity, vx: float, vy: float) -> None:
    entity.cells[VX][entity.row], entity.cells[VY][entity.row] = vx, vy


def aim(entity: Entity, speed: float | None = None, heading: float | None = None) -> None:
    """Set the speed, the heading or both. What is not given stays."""
    cells, row = entity.cells, entity.row
    cells[RESTING_HEADING][row] = heading = heading_of(entity) if heading is None else heading
    cells[VX][row], cells[VY][row] = polar(speed_of(entity) if speed is None else speed, heading)
