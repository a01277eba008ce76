"""One bouncer's way through one tick: advance to the earliest impact, reflect, repeat."""

import math
from collections.abc import Callable
from copy import copy
from functools import partial
from typing import Any

import pymunk

from ecsarcade.core.clock import DT
from ecsarcade.core.columns import (
    BOX,
    CIRCLE,
    FORM,
    GRAVITY,
    HALF_HEIGHT,
    HALF_WIDTH,
    RATE,
    START_X,
    START_Y,
    VX,
    VY,
    X,
    Y,
)
from ecsarcade.core.entity import Entity
from ecsarcade.core.world import Bounds, Ring
from ecsarcade.maths import cos_sin, hypot, square
from ecsarcade.physics.course import Turns
from ecsarcade.physics.narrow_phase import box_distance
from ecsarcade.physics.probes import probes_of
from ecsarcade.physics.ring import shifts_toward
from ecsarcade.schema.types import Point

TOP_SPEED = 6000.0
MOST_IMPACTS = 16
REACH = 0.5  # every solid this near an impact counts as hit, so a seam touches both its sides
TOUCHING = 1e-7
CLOSING = 1e-9  # any less of the way toward a solid is rounding
_PLAIN_BOUNCE = {
    "elasticity": 1.0,
    "keep_speed": False,
    "keep_vx": False,
    "apex": None,
    "min_angle": 0.0,
}
BLOCKING = ("bounce", "stop")


class Obstacle:
    """One convex piece of a solid, and the way that it moves in this tick."""

    __slots__ = ("core", "distance", "dx", "dy", "entity", "probe", "x", "y")

    def __init__(self, entity: Entity, probe: pymunk.Shape) -> None:
        cells, row = entity.cells, entity.row
        self.entity, self.probe = entity, probe
        self.x: float = cells[START_X][row]
        self.y: float = cells[START_Y][row]
        self.dx: float = cells[X][row] - self.x
        self.dy: float = cells[Y][row] - self.y
        #: From its surface to a point, given from its centre; and the direction away from it.
        self.distance: Callable[[float, float], tuple[float, float, float]]
        #: A point whose squared distance from the centre is less is inside, with no query.
        self.core = 0.99 * square(cells[HALF_WIDTH][row]) if cells[FORM][row] == CIRCLE else 0.0
        if cells[FORM][row] == BOX:
            self.distance = partial(box_distance, cells[HALF_WIDTH][row], cells[HALF_HEIGHT][row])
        else:
            self.distance = partial(_distance_by_query, probe)

    def image(self, dx: float, dy: float) -> "Obstacle":
        image = copy(self)
        image.x, image.y = self.x + dx, self.y + dy
        return image

    def distance_at(self, x: float, y: float, moment: float) -> tuple[float, float, float]:
        """`distance`, for a point of the field at a moment of the tick."""
        return self.distance(x - self.x - self.dx * moment, y - self.y - self.dy * moment)


def _distance_by_query(probe: pymunk.Shape, x: float, y: float) -> tuple[float, float, float]:
    # A swept query that starts in contact has no usable normal; the gradient always has.
    nearest = probe.point_query((x, y))
    return nearest.distance, nearest.gradient.x, nearest.gradient.y


def obstacles_of(solid: Entity) -> list[Obstacle]:
    return [Obstacle(solid, probe) for probe in probes_of(solid)]


def images_of(ring: Ring, ball: Entity, solid: Entity, pieces: list[Obstacle]) -> list[Obstacle]:
    """Of a solid's pieces, those images that a ball may reach, however it is thrown."""
    shifts = shifts_toward(ring, ball, solid, farthest_throw(ball))
    return [piece.image(*shift) for shift in shifts for piece in pieces]


def reach_of(ball: Entity) -> float:
    """How far it can go in this tick, unless a bounce makes it faster."""
    cells, row = ball.cells, ball.row
    speed = hypot(cells[VX][row], cells[VY][row]) + abs(cells[GRAVITY][row]) * DT
    reach: float = speed * DT * cells[RATE][row]
    return reach


def farthest_throw(ball: Entity) -> float:
    thrown: float = reach_of(ball) + 2 * TOP_SPEED * DT * ball.cells[RATE][ball.row] + REACH
    return thrown


#: A solid, the normal, whether it arrived rather than lay against it already, and the moment.
Hit = tuple[Entity, Point, bool, float]
#: The `stop` and `bounce` edges that each entity met, in order.
Sides = dict[Entity, list[str]]
#: The fraction of the remaining way, the normal, and the obstacle or the side's name.
_Impact = tuple[float, float, float, Obstacle | str]


class Flight:
    """Starts again from where the tick began. `land` writes the outcome into the entity."""

    __slots__ = (
        "ax", "ay", "bounce", "carry_x", "carry_y", "edges", "entity", "field", "gravity",
        "half_height", "half_width", "hits", "is_thrown", "moment", "radius", "sides", "span",
        "turns", "vx", "vy", "x", "y",
    )  # fmt: skip

    def __init__(self, entity: Entity, field: Bounds) -> None:
        cells, row = entity.cells, entity.row
        self.entity, self.field = entity, field
        self.bounce: dict[str, Any] = entity.parts.get("bounce", _PLAIN_BOUNCE)
        self.edges: dict[str, str] | None = entity.parts.get("edges")
        self.span: float = DT * cells[RATE][row]
        self.half_width: float = cells[HALF_WIDTH][row]
        self.half_height: float = cells[HALF_HEIGHT][row]
        #: Solids meet any shape as a circle.
        self.radius = max(self.half_width, self.half_height)
        self.gravity: float = cells[GRAVITY][row]
        self.x: float = cells[START_X][row]
        self.y: float = cells[START_Y][row]
        self.vx: float = cells[VX][row]
        self.vy: float = cells[VY][row] - self.gravity * self.span
        self.ax, self.ay = 0.0, self.gravity
        self.carry_x = self.carry_y = 0.0  # lent by a solid that is faster than the ball
        self.moment = 0.0  # the fraction of the tick that has passed
        self.is_thrown = False  # a bounce may have made it faster than it was
        self.turns: Turns = []
        self.hits: list[Hit] = []
        self.sides: list[str] = []

    def fly(self, obstacles: list[Obstacle]) -> bool:
        """False if the impacts did not end: it is pinched, or wedged."""
        nx = ny = 0.0
        for spare in range(MOST_IMPACTS, -1, -1):
            left = self.span * (1 - self.moment)
            way_x = (self.vx + self.carry_x + self.ax * left / 2) * left
            way_y = (self.vy + self.carry_y + self.ay * left / 2) * left
            if not spare:  # it rattles in a tight corridor, so the last leg goes along the wall
                across = way_x * nx + way_y * ny
                way_x, way_y = way_x - across * nx, way_y - across * ny
            impact = self._first_edge(way_x, way_y) if self.edges else None
            for obstacle in obstacles:
                other = self._meet(obstacle, way_x, way_y)
                if other is not None and (impact is None or other[0] < impact[0]):
                    impact = other
            if impact is None:
                if not spare:
                    self._advance(way_x, way_y, left, 1.0)
                    break
                self.x += way_x
                self.y += way_y
                self.vx += self.ax * left
                self.vy += self.ay * left
                return True
            fraction, nx, ny, what = impact
            if fraction:
                self._advance(way_x * fraction, way_y * fraction, left, fraction)
            if isinstance(what, str):
                self._hit_edge(what, nx, ny)
            else:
                self._note_hits(what, obstacles, nx, ny, fraction > 0)
                self._rebound(nx, ny, what.dx / self.span, what.dy / self.span)
            self.turns.append((self.moment, self.x, self.y))
        return False

    def farthest(self) -> float:
        """How far from its start it came, along either axis."""
        cells, row = self.entity.cells, self.entity.row
        x, y = cells[START_X][row], cells[START_Y][row]
        distance = max(abs(self.x - x), abs(self.y - y))
        for _, turn_x, turn_y in self.turns[1:]:
            distance = max(distance, abs(turn_x - x), abs(turn_y - y))
        return float(distance)

    def land(self) -> None:
        cells, row = self.entity.cells, self.entity.row
        cells[X][row], cells[Y][row] = self.x, self.y
        cells[VX][row], cells[VY][row] = self.vx, self.vy

    def _first_edge(self, way_x: float, way_y: float) -> _Impact | None:
        assert self.edges is not None
        left, top, right, bottom = self.field
        first: _Impact | None = None
        x, y = self.x + way_x, self.y + way_y
        reach_x, reach_y = self.half_width + REACH, self.half_height + REACH
        if left + reach_x < x < right - reach_x and top + reach_y < y < bottom - reach_y:
            return None
        if way_x:
            side = "right" if way_x > 0 else "left"
            gap = right - self.half_width - self.x if way_x > 0 else self.x - self.half_width - left
            if gap <= abs(way_x) + TOUCHING and self.edges[side] in BLOCKING:
                first = _fraction(gap, abs(way_x)), (-1.0 if way_x > 0 else 1.0), 0.0, side
        if way_y:
            side = "bottom" if way_y > 0 else "top"
            gap = (
                bottom - self.half_height - self.y if way_y > 0 else self.y - self.half_height - top
            )
            if gap <= abs(way_y) + TOUCHING and self.edges[side] in BLOCKING:
                fraction = _fraction(gap, abs(way_y))
                if first is None or fraction < first[0]:
                    first = fraction, 0.0, (-1.0 if way_y > 0 else 1.0), side
        return first

    def _meet(self, obstacle: Obstacle, way_x: float, way_y: float) -> _Impact | None:
        moment, radius = self.moment, self.radius
        way_x -= obstacle.dx * (1 - moment)
        way_y -= obstacle.dy * (1 - moment)
        x = self.x - obstacle.x - obstacle.dx * moment
        y = self.y - obstacle.y - obstacle.dy * moment
        if x * x + y * y < obstacle.core:
            return None
        distance, nx, ny = obstacle.distance(x, y)
        closing = -(way_x * nx + way_y * ny)
        # A convex piece lies wholly behind its nearest point, so most cases end here.
        if closing <= CLOSING or distance < 0 or closing < distance - radius:
            return None
        if distance <= radius + TOUCHING:
            return 0.0, nx, ny, obstacle
        found = obstacle.probe.segment_query((x, y), (x + way_x, y + way_y), radius)
        if found is None:
            return None
        _, _, (nx, ny), fraction = found
        return fraction, nx, ny, obstacle

    def _advance(self, dx: float, dy: float, left: float, fraction: float) -> None:
        self.x += dx
        self.y += dy
        self.moment += (1 - self.moment) * fraction
        self.vx += self.ax * left * fraction
        estimate = self.vy + self.ay * left * fraction
        if self.ay and not self.carry_y:
            # Speed from height, not from time: then no bounce gains or loses energy.
            speed = math.sqrt(max(0.0, square(self.vy) + 2 * self.ay * dy))
            estimate = math.copysign(speed, estimate)
        self.vy = estimate

    def _note_hits(
        self, struck: Obstacle, obstacles: list[Obstacle], nx: float, ny: float, is_impact: bool
    ) -> None:
        self.hits.append((struck.entity, (nx, ny), is_impact, self.moment))
        for other in obstacles:
            if other is not struck:
                distance, other_x, other_y = other.distance_at(self.x, self.y, self.moment)
                if 0 <= distance <= self.radius + REACH:
                    is_flush = other_x * nx + other_y * ny > 0.5
                    normal = (nx, ny) if is_flush else (other_x, other_y)
                    self.hits.append((other.entity, normal, is_impact, self.moment))

    def _hit_edge(self, side: str, nx: float, ny: float) -> None:
        assert self.edges is not None
        self.sides.append(side)
        if self.edges[side] == "bounce":
            self._rebound(nx, ny, 0.0, 0.0)
            return
        left, top, right, bottom = self.field
        if nx:
            self.x = left + self.half_width if nx > 0 else right - self.half_width
        else:
            self.y = top + self.half_height if ny > 0 else bottom - self.half_height
        self._slide(nx, ny, 0.0)

    def _rebound(self, nx: float, ny: float, solid_vx: float, solid_vy: float) -> None:
        self.carry_x = self.carry_y = 0.0
        self.ax, self.ay = 0.0, self.gravity
        pushing = solid_vx * nx + solid_vy * ny
        self._reflect(nx, ny, pushing)
        leaving = self.vx * nx + self.vy * ny - pushing
        falling_back = -self.gravity * ny * self.span * (1 - self.moment) / 2
        if leaving > max(falling_back, 0.0):
            return
        if leaving < 0:
            self.carry_x, self.carry_y = -leaving * nx, -leaving * ny
        if falling_back > 0:
            self._slide(nx, ny, min(pushing, leaving + pushing), keep_carry=True)

    def _reflect(self, nx: float, ny: float, pushing: float) -> None:
        """Change its velocity, for a surface that comes at it at the speed `pushing`."""
        bounce, own = self.bounce, self.vx * nx + self.vy * ny
        if bounce["keep_speed"]:
            change = max(0.0, -2 * own)
        else:
            change = max(0.0, (1 + bounce["elasticity"]) * (pushing - own))
        if pushing or bounce["elasticity"] > 1 or bounce["apex"] or bounce["keep_vx"]:
            self.is_thrown = True
        sideways = abs(self.vx)
        self.vx += change * nx
        self.vy += change * ny
        if bounce["keep_vx"]:
            self.vx = math.copysign(sideways, self.vx)
            if self.vx * nx + self.vy * ny < pushing:
                self.vx = math.copysign(sideways, nx or self.vx)
        if bounce["apex"] is not None and ny < -0.3 and self.gravity > 0:
            self.vy = -math.sqrt(2 * self.gravity * bounce["apex"])
        if bounce["min_angle"]:
            self._steepen(bounce["min_angle"], nx, ny)
        speed = hypot(self.vx, self.vy)
        if speed > TOP_SPEED:
            self.vx *= TOP_SPEED / speed
            self.vy *= TOP_SPEED / speed

    def _slide(self, nx: float, ny: float, pushing: float, keep_carry: bool = False) -> None:
        """Go along the surface for the rest of the tick."""
        if not keep_carry:
            self.carry_x = self.carry_y = 0.0
        excess, pull = self.vx * nx + self.vy * ny - pushing, self.ax * nx + self.ay * ny
        self.vx -= excess * nx
        self.vy -= excess * ny
        if pull < 0:
            self.ax -= pull * nx
            self.ay -= pull * ny

    def _steepen(self, degrees: float, nx: float, ny: float) -> None:
        speed = hypot(self.vx, self.vy)
        cos, sin = cos_sin(degrees)
        least = speed * sin
        if abs(self.vy) < least:
            self.vx = math.copysign(speed * cos, self.vx)
            self.vy = math.copysign(least, self.vy or ny or 1.0)
            if self.vx * nx + self.vy * ny < 0:
                self.vy = -self.vy


def flight_work(solids: int, pieces: int, turns: int) -> int:
    return 4 + solids + 3 * pieces * (1 + turns)


def _fraction(gap: float, way: float) -> float:
    return min(1.0, gap / way) if gap > TOUCHING else 0.0
