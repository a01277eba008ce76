"""When two shapes first overlap, if one of them turns or changes size.

They are moved on in steps, each too short for the gap between them to close.
"""

from collections.abc import Callable
from itertools import product
from typing import NamedTuple

import numpy as np

from ecsarcade.maths import hypot
from ecsarcade.physics.convex import Gap, outline_gap
from ecsarcade.physics.course import Course, Hull
from ecsarcade.physics.narrow_phase import SLACK, Meeting
from ecsarcade.physics.shapes import boxed_pieces

#: However near they are, a step may close so many pixels, and last so much of a tick.
_LEAST_WAY, _LEAST_STEP = 0.25, 1 / 512


class Closing:
    def __init__(self, a: Course, b: Course, spend: Callable[[int], None]) -> None:
        self._a, self._b, self._spend = a, b, spend

    def meeting(self, since: float) -> Meeting | None:
        a, b = self._a, self._b
        first: _Overlap | None = None
        deepest: Gap = 0.0, 0.0, 0.0
        for pair in product(_hulls_near(a, b), _hulls_near(b, a)):
            if self._may_meet(*pair) and (overlap := self._first_overlap(*pair, since)):
                first = min(first or overlap, overlap)
                deepest = min(deepest, self._gap(*pair, 1.0))
        if first is None:
            return None
        overlaps_now = deepest[0] < -SLACK
        _, nx, ny = deepest if overlaps_now and first.moment == since else first.gap
        return Meeting((nx + 0.0, ny + 0.0), overlaps_now, first.moment)

    def _may_meet(self, hull_a: Hull, hull_b: Hull) -> bool:
        """By the circles that the two pieces stay inside as they turn."""
        a, b = self._a, self._b
        if len(a.legs) + len(b.legs) > 2:
            return True
        (_, ax, ay, avx, avy), (_, bx, by, bvx, bvy) = a.legs[0], b.legs[0]
        reach = hull_a.reach + hull_b.reach + a.radius + b.radius + abs(a.swell) + abs(b.swell)
        return hypot(ax - bx, ay - by) - hypot(avx - bvx, avy - bvy) < reach

    def _first_overlap(self, hull_a: Hull, hull_b: Hull, moment: float) -> "_Overlap | None":
        a, b = self._a, self._b
        turning = abs(a.spin) * hull_a.reach + abs(b.spin) * hull_b.reach
        while True:
            gap, nx, ny = found = self._gap(hull_a, hull_b, moment)
            if gap < -SLACK:
                return _Overlap(moment, found)
            if moment == 1.0:
                return None
            leg_a, leg_b = a.leg_at(moment), b.leg_at(moment)
            closing = (leg_b.vx - leg_a.vx) * nx + (leg_b.vy - leg_a.vy) * ny + turning
            closing += _growth(a, hull_a, -nx, -ny) + _growth(b, hull_b, nx, ny)
            step = max(gap + 2 * SLACK, _LEAST_WAY) / closing if closing > 0 else 1.0
            moment = min(moment + max(step, _LEAST_STEP), leg_a.ends, leg_b.ends)

    def _gap(self, hull_a: Hull, hull_b: Hull, moment: float) -> Gap:
        a, b = self._a, self._b
        self._spend(4 + len(hull_a.points) * len(hull_b.points) // 2)
        gap, nx, ny = outline_gap(a.corners_at(hull_a, moment), b.corners_at(hull_b, moment))
        return gap - a.radius_at(moment) - b.radius_at(moment), nx, ny


class _Overlap(NamedTuple):
    moment: float
    gap: Gap


def _hulls_near(course: Course, other: Course) -> list[Hull]:
    """Of a chain that only slides, just the pieces that the other can reach. Otherwise all."""
    is_sliding = not (course.turn or course.hulls[0].shifts) and len(course.legs) == 1
    if not (is_sliding and len(other.legs) == 1 and course.entity.parts["shape"]["chain"]):
        return course.hulls
    own, its = course.legs[0], other.legs[0]
    reach = max(hull.reach for hull in other.hulls) + other.radius + abs(other.swell)
    reach += hypot(its.vx - own.vx, its.vy - own.vy)
    boxes, at = boxed_pieces(course.entity)[1], np.array([[its.x - own.x], [its.y - own.y]])
    is_near = np.maximum(boxes[:2] - at, at - boxes[2:]).max(axis=0) <= reach
    return [course.hulls[index] for index in is_near.nonzero()[0].tolist()]


def _growth(course: Course, hull: Hull, x: float, y: float) -> float:
    """At least how fast a piece grows in a direction of the field."""
    if course.turn or not hull.shifts:
        return course.swell + hull.fastest_shift
    cos, sin = course.facing(1.0)
    return hull.spread(x * cos + y * sin, y * cos - x * sin)
