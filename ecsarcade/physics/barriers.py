"""What a ball that goes in steps can meet: a piece of a solid, or an edge of the field.

Speeds here are in pixels a tick.
"""

from math import sqrt

from ecsarcade.core.entity import Entity
from ecsarcade.core.world import SIDES
from ecsarcade.maths import hypot
from ecsarcade.physics.convex import point_gap
from ecsarcade.physics.course import Course, Hull
from ecsarcade.physics.flight import REACH

_DEEP = 0.4  # pixels; steps never leave a ball deeper in
_INSTANT = 1e-3  # of a tick


class Barrier:
    """Its numbers are those of the latest `measure`."""

    #: The solid, if it is one that moves.
    mover: Entity | None = None
    #: What a `measure` costs, of the tick's work limit.
    work = 1
    #: The most that any of its surface moves in a tick.
    speed = 0.0
    #: From it to the ball: the direction; and the gap, which is negative if the ball has sunk in.
    nx = ny = gap = 0.0
    #: How fast it comes at the ball: the part that strikes, and the part that only pushes aside.
    pushing = shove = 0.0
    #: The ball has been clear of it since they last met, so to meet it is an impact.
    was_clear = False
    moment = _x = _y = _radius = 0.0
    _sunk = 0.0  # how deep the ball began

    def measure(self, x: float, y: float, radius: float, swell: float, moment: float) -> None:
        """For a ball whose radius grows by `swell` in the tick."""
        self._x, self._y, self._radius, self.moment = x, y, radius, moment
        gap = self._distance() - radius
        self.shove += swell
        if self._sunk:
            self._sunk = max(0.0, min(self._sunk, -gap))
        self.gap = gap + self._sunk
        self.was_clear |= gap > REACH

    def begin(self) -> bool:
        """A ball that began sunk in goes no deeper. False if its centre began inside a solid."""
        if self.gap < -_DEEP:
            self._sunk, self.gap = -self.gap, 0.0
        return isinstance(self, Wall) or self._sunk <= self._radius

    def least_gap(self, x: float, y: float) -> float:
        """How near it can come, in the rest of the tick, to a ball that stays at a place."""
        moved = abs(x - self._x) + abs(y - self._y)
        return self.gap - moved - self.speed * (1 - self.moment)

    def safe_until(self, vx: float, vy: float, fall: float, sink: float) -> float:
        """The moment until which a ball with this velocity and gravity sinks no deeper."""
        closing = self.shove - vx * self.nx - vy * self.ny
        return self._after(closing, -fall * self.ny, sink)

    def _after(self, closing: float, hastening: float, sink: float) -> float:
        room = max(self.gap, 0.0) + sink
        pace = closing + sqrt(closing * closing + 2 * max(hastening, 0.0) * room)
        return self.moment + 2 * room / pace if pace > 0 else 1.0

    def _distance(self) -> float:
        """To the ball's centre. It also sets the direction and the speeds."""
        raise NotImplementedError


class Wall(Barrier):
    """`margin` is how much farther than its radius the ball stays from it."""

    def __init__(self, side: str, edge: float, margin: float) -> None:
        self.side, self._edge, self._margin = side, edge, margin
        self.nx, self.ny = ((1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0))[SIDES.index(side)]

    def _distance(self) -> float:
        self.shove = 0.0
        inward = (self._x - self._edge) * self.nx + (self._y - self._edge) * self.ny
        return inward - self._margin


class Face(Barrier):
    def __init__(self, course: Course, hull: Hull) -> None:
        self.course, self._hull, self.work = course, hull, 3 + len(hull.points)
        if not course.is_still:
            self.mover = course.entity
            self.speed = max([hypot(leg.vx, leg.vy) for leg in course.legs]) + abs(course.swell)
            self.speed += abs(course.spin) * hull.reach + hull.fastest_shift
        self._reports: set[bool] = set()

    def is_reported(self, is_impact: bool) -> bool:
        """False the first time, for an impact and for any other contact."""
        is_known = is_impact in self._reports
        self._reports.add(is_impact)
        return is_known

    def _distance(self) -> float:
        course, hull, moment = self.course, self._hull, self.moment
        self._leg = _, x, y, vx, vy = course.leg_at(moment)
        cos, sin = course.facing(moment)
        self._offset = x, y = self._x - x - vx * moment, self._y - y - vy * moment
        own = x * cos + y * sin, y * cos - x * sin
        distance, nx, ny = point_gap(hull.at(moment), *own)
        growth = course.swell
        self._spread = hull.spread(nx, ny)
        if hull.shifts:
            growth = (point_gap(hull.at(moment - _INSTANT), *own)[0] - distance) / _INSTANT
            self._spread -= growth
        self.nx, self.ny = nx, ny = nx * cos - ny * sin, nx * sin + ny * cos
        self.pushing = (vx - course.spin * y) * nx + (vy + course.spin * x) * ny
        self.shove = growth if course.is_shove else 0.0
        self.pushing += growth - self.shove
        return distance - course.radius_at(moment)

    def safe_until(self, vx: float, vy: float, fall: float, sink: float) -> float:
        """Seen from the piece, the ball's way curves, and the piece lies behind a straight line."""
        spin, leg = abs(self.course.spin), self._leg
        closing = self.pushing + self.shove + self._spread - vx * self.nx - vy * self.ny
        hastening = -fall * self.ny
        if spin:
            speed = hypot(vx - leg.vx, vy - leg.vy) + abs(fall)
            hastening = abs(fall) + spin * (2 * speed + spin * (hypot(*self._offset) + speed))
        return min(self._after(closing, hastening, sink), leg.ends)
