"""Leads members through what pymunk cannot do itself: a bent path, or a change of size."""

import pymunk

from ecsarcade.core.clock import DT
from ecsarcade.maths import hypot
from ecsarcade.physics.course import Course
from ecsarcade.physics.rigid.members import Member
from ecsarcade.physics.shapes import Box
from ecsarcade.schema.types import Point

_JUST_BEGUN = 1e-3  # at moment 0, a shape may have had no area


class Change:
    """A solid follows its course. A rigid body takes only its size, and a `turn` in radians."""

    def __init__(self, member: Member, course: Course, turn: float) -> None:
        self.member, self._course, self._turn = member, course, turn
        self._is_solid = member.recipe.material is None
        self._is_bent = self._is_solid and len(course.legs) > 1
        growth = abs(course.swell) + max(hull.fastest_shift for hull in course.hulls)
        self._resizes = growth > 0
        #: Its growth gives speed to what it meets.
        self.strikes = self._resizes and self._is_solid and not course.is_shove
        #: How far it may be from where a straight, even motion of its last shape would put it.
        self.stray = growth
        if self._is_bent:
            self.stray += max(hypot(leg.vx, leg.vy) for leg in course.legs)
        elif not self._is_solid:
            self.stray += abs(turn) * member.reach
        self._boxes = self._box_at(0.0), self._box_at(1.0)
        self._moment = 0.0
        if self._resizes:
            self._resize(_JUST_BEGUN)

    def advance(self, moment: float) -> None:
        """Call it before the step that ends at this moment."""
        body, span, self._moment = self.member.body, moment - self._moment, moment
        if self._is_bent:
            (_, x, y, vx, vy), (right, down) = self._course.leg_at(moment), self.member.lap
            goal = pymunk.Vec2d(x + vx * moment + right, y + vy * moment + down)
            body.velocity = (goal - body.position) / (span * DT)
        if not self._is_solid:
            body.angle += self._turn * span
        if self._resizes:
            self._resize(moment)

    def growth_at(self, point: pymunk.Vec2d, outward: pymunk.Vec2d) -> float:
        """How fast its surface advances at a point, through its change of size."""
        if self._course.radius:
            return self._course.swell / DT
        body, (old, new), speeds = self.member.body, self._boxes, []
        for axis, place in enumerate(body.world_to_local(point)):
            near, far = new[axis] - old[axis], new[axis + 2] - old[axis + 2]
            low, high = old[axis] + near * self._moment, old[axis + 2] + far * self._moment
            share = min(max((place - low) / (high - low or 1.0), 0.0), 1.0)
            speeds.append((near + (far - near) * share) / DT)
        return outward.rotated(-body.angle).dot((speeds[0], speeds[1]))

    def _resize(self, moment: float) -> None:
        body = self.member.body
        inertia = body.moment
        for piece, hull in zip(self.member.pieces, self._course.hulls, strict=True):
            if isinstance(piece, pymunk.Circle):
                piece.unsafe_set_radius(self._course.radius_at(moment))
            elif isinstance(piece, pymunk.Poly):
                piece.unsafe_set_vertices(hull.at(moment))
        if not self._is_solid:
            body.moment = inertia  # pymunk has worked it out anew, forgetting `turns: false`

    def _box_at(self, moment: float) -> Box:
        corners: list[Point] = [point for hull in self._course.hulls for point in hull.at(moment)]
        xs, ys = zip(*corners, strict=True)
        return min(xs), min(ys), max(xs), max(ys)
