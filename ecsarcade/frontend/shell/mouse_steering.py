"""Turns the mouse's place into direction controls, for a game with `mouse_steers`."""

import math

from ecsarcade.core.columns import HALF_HEIGHT, HALF_WIDTH, ROTATION
from ecsarcade.core.controls import seated
from ecsarcade.core.entity import Entity
from ecsarcade.core.motion import heading_of
from ecsarcade.core.world import World
from ecsarcade.maths import polar
from ecsarcade.physics.ring import short_way
from ecsarcade.schema.types import Point

_LEAST_SLACK = 4.0  # pixels
_ON_TARGET, _NEARLY_ON_TARGET = 4.0, 30.0  # degrees
_THRUST_BEYOND = 5  # of its own lengths


def steered(world: World, pointer: Point) -> frozenset[str]:
    """Seat 1's controls that take its entity towards a point of the level."""
    setting = world.game.about["mouse_steers"]
    entity = next((e for e in world.of_kind(setting["kind"]).entities if e.seat == 1), None)
    if entity is None:
        return frozenset()
    ways = _WAYS[setting["by"]](entity, *short_way(world, entity.position, pointer))
    return frozenset(map(seated, ways))


def _half(entity: Entity, column: int) -> float:
    return max(_LEAST_SLACK, float(entity.cells[column][entity.row]))


def _across(dx: float) -> str:
    return "right" if dx > 0 else "left"


def _along(dy: float) -> str:
    return "down" if dy > 0 else "up"


def _walking(entity: Entity, dx: float, dy: float) -> list[str]:
    """Across first, so that it takes only the ladder that is pointed at."""
    width = _half(entity, HALF_WIDTH)
    if abs(dx) <= 2 * width and abs(dy) > _half(entity, HALF_HEIGHT):
        return [_along(dy)]
    return [_across(dx)] if abs(dx) > width else []


def _turning(entity: Entity, dx: float, dy: float) -> list[str]:
    """One way at a time, and sideways if the point lies behind."""
    right, down = polar(1, heading_of(entity))
    ahead = dx * right + dy * down
    aside, way = (dy, _along(dy)) if abs(right) > abs(down) else (dx, _across(dx))
    half = _half(entity, HALF_WIDTH)
    return [way] if ahead < -half or abs(aside) > max(half, ahead) else []


def _aiming(entity: Entity, dx: float, dy: float) -> list[str]:
    off = (math.degrees(math.atan2(dy, dx)) - entity.cells[ROTATION][entity.row] + 180) % 360 - 180
    is_far = math.hypot(dx, dy) > _THRUST_BEYOND * 2 * _half(entity, HALF_WIDTH)
    ways = [_across(off)] if abs(off) > _ON_TARGET else []
    return [*ways, "up"] if is_far and abs(off) < _NEARLY_ON_TARGET else ways


_WAYS = {"walking": _walking, "turning": _turning, "aiming": _aiming}
