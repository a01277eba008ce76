"""The functions that look along a straight line."""

from typing import Any

from ecsarcade.core.entity import Entity, point_of
from ecsarcade.core.feature import Feature
from ecsarcade.physics.rays import Hit, first_hit
from ecsarcade.physics.ring import short_way
from ecsarcade.schema import limits
from ecsarcade.schema.boards import BOARD
from ecsarcade.schema.declarations import Function
from ecsarcade.schema.errors import Fault
from ecsarcade.schema.types import ENTITY, VECTOR, Point, either, name_of
from ecsarcade.schema.values import Frame

_POINT = either(ENTITY, VECTOR)
_PARAMS = {"start": _POINT, "end": _POINT, "kind": either(name_of("kind"), BOARD)}
_LONGEST = 1000 * limits.FIELD_SIDE


def _cast(frame: Frame, start: Any, end: Any, kind: str) -> tuple[Point, Point, Hit | None]:
    """Where it starts, where it would end, and what is in the way."""
    (x, y), (to_x, to_y) = point_of(start), point_of(end)
    if not max(abs(x), abs(y), abs(to_x), abs(to_y)) <= _LONGEST:
        raise Fault(f"the ends of a ray lie within {_LONGEST:,} pixels of [0, 0]")
    way = to_x - x, to_y - y
    if type(end) is Entity and (shortest := short_way(frame.world, (x, y), (to_x, to_y))) != way:
        way, to_x, to_y = shortest, x + shortest[0], y + shortest[1]
    return (x, y), (to_x, to_y), first_hit(frame.world, (x, y), way, kind, (frame.me, start))


def _ray(frame: Frame, start: Any, end: Any, kind: str) -> Entity | None:
    hit = _cast(frame, start, end, kind)[2]
    return hit.entity if hit else None


def _ray_end(frame: Frame, start: Any, end: Any, kind: str) -> Point:
    (x, y), (to_x, to_y), hit = _cast(frame, start, end, kind)
    return (x + (to_x - x) * hit.share, y + (to_y - y) * hit.share) if hit else (to_x, to_y)


FEATURE = Feature(
    "rays",
    functions=[
        Function(
            "ray",
            _PARAMS,
            ENTITY,
            _ray,
            "The first of a kind whose shape lies between two points, or `none`. Never self.",
            needs_frame=True,
        ),
        Function(
            "ray_end",
            _PARAMS,
            VECTOR,
            _ray_end,
            "Where that `ray` stops: on what it meets, or else at `end`.",
            needs_frame=True,
        ),
    ],
)
