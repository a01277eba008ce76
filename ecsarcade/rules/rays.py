"""The functions that look along a straight line."""

from typing import Any, NamedTuple

import numpy as np

from ecsarcade.core.columns import Floats, Rows
from ecsarcade.core.entity import Entity, point_of
from ecsarcade.core.feature import Feature
from ecsarcade.core.world import NO_RING
from ecsarcade.crowds.batch import Context
from ecsarcade.crowds.functions import QUICK_TRUTHS, point, shortened
from ecsarcade.crowds.members import entities_in
from ecsarcade.crowds.surroundings import rows_of_shapes
from ecsarcade.crowds.values import LISTS, Lanes, Others, Spread, repacked
from ecsarcade.physics.crowd_rays import any_hits, first_hits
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


class _Aim(NamedTuple):
    """Of a crowd's rays."""

    starts: Floats
    ends: Floats
    ways: Floats
    ignored: list[Rows]  # the rows that they pass through


def _aim_all(context: Context, start: Any, end: Any, kind: Any) -> _Aim:
    batch, world, size = context.batch, context.batch.world, context.size
    if context.lanes.is_new or type(kind) is not str:
        context.refuse("a ray goes from a new entity, or after kinds of its own")
    if kind not in world.board_codes:
        rows_of_shapes(context, kind)
    points = np.empty((4, size))
    (points[0], points[1]), (points[2], points[3]) = point(context, start), point(context, end)
    if not abs(points.item(np.abs(points).argmax())) <= _LONGEST:
        context.refuse("it fails")
    ignored = [context.lanes.rows]
    if type(start := repacked(start)) in (Lanes, Others):
        ignored.append(start.rows)
    elif type(start) not in LISTS:
        ignored.append(np.array([e.row if e else -1 for e in batch.per_lane(start, size)]))
    starts, ends = points[:2], points[2:]
    ways = ends - starts
    if world.ring is not NO_RING and type(end := repacked(end)) not in LISTS:
        if type(end) not in (Entity, Lanes, Others):
            context.refuse("on a ring, some rays may end at entities and some at points")
        shortest = np.array(shortened(batch, *ways))
        ends = np.where((shortest != ways).any(axis=0), starts + shortest, ends)
        ways = shortest
    return _Aim(starts, ends, ways, ignored)


def _rays(context: Context, start: Any, end: Any, kind: Any) -> Any:
    starts, _, ways, ignored = _aim_all(context, start, end, kind)
    _, rows = first_hits(context.batch.world, starts, ways, kind, ignored)
    return entities_in(context.batch, rows)


def _rays_meet_any(context: Context, start: Any, end: Any, kind: Any) -> Any:
    starts, _, ways, ignored = _aim_all(context, start, end, kind)
    return any_hits(context.batch.world, starts, ways, kind, ignored)


def _ray_ends(context: Context, start: Any, end: Any, kind: Any) -> Any:
    starts, ends, ways, ignored = _aim_all(context, start, end, kind)
    shares, _ = first_hits(context.batch.world, starts, ways, kind, ignored)
    return Spread(np.where(shares < np.inf, starts + (ends - starts) * shares, ends))


QUICK_TRUTHS["ray"] = _rays_meet_any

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
            on_columns=_rays,
        ),
        Function(
            "ray_end",
            _PARAMS,
            VECTOR,
            _ray_end,
            "Where that `ray` stops: on what it meets, or else at `end`.",
            needs_frame=True,
            on_columns=_ray_ends,
        ),
    ],
)
