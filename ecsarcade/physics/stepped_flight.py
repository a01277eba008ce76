"""A bouncer's way through one tick among solids that turn, grow, or close round it.

`Flight` jumps from impact to impact, which needs straight ways and few impacts. This goes in steps,
each so short that the ball sinks into nothing by more than `_SINK`, and is then pushed back out.
"""

from collections.abc import Callable
from itertools import combinations
from math import sqrt

from ecsarcade.core.entity import Entity
from ecsarcade.core.world import SIDES, Bounds
from ecsarcade.maths import hypot
from ecsarcade.physics.barriers import Barrier, Face, Wall
from ecsarcade.physics.course import Course
from ecsarcade.physics.flight import BLOCKING, REACH, TOP_SPEED, Flight
from ecsarcade.schema.types import Point

# In pixels.
_SINK = 0.1
_CONTACT = 1e-3  # any nearer is touching
_LONGEST_PUSH = 1.0  # one that needs more is pinched
_SQUEEZE = 0.25  # it fits a gap that is so much too narrow
_LEAST_HOP = 0.25  # a ball that would bounce no higher lies still
_LEAST_RADIUS = 0.5

_LEAST_STEP = 1 / 1024
_MOST_REBOUNDS = 4  # in one step
_MOST_NEEDS = 12

#: A direction, and how much of a vector must lie along it.
_Need = tuple[float, float, float]


class SteppedFlight(Flight):
    """`swell` is how much the ball's own radius grew in this tick."""

    __slots__ = ("pinching", "spend", "swell")

    def __init__(
        self, entity: Entity, field: Bounds, swell: float, spend: Callable[[int], None]
    ) -> None:
        super().__init__(entity, field)
        self.swell, self.spend = swell, spend
        #: The moving solids that squeezed it, if it did not get through.
        self.pinching: set[Entity] = set()

    def fly_among(self, courses: list[Course]) -> bool:
        """False if it is pinched."""
        barriers: list[Barrier] = [Face(c, hull) for c in courses for hull in c.hulls]
        for index, side in enumerate(SIDES):
            if self.edges and self.edges[side] in BLOCKING:
                half = self.half_height if index % 2 else self.half_width
                barriers.append(Wall(side, self.field[index], half - self.radius))
        self._measure(barriers)
        barriers = [barrier for barrier in barriers if barrier.begin()]
        near = barriers
        while True:
            if not self._push_out(near):
                return False
            self._respond([barrier for barrier in near if barrier.gap <= _CONTACT], near)
            if self.moment == 1.0:
                return True
            vx, vy = (self.vx + self.carry_x) * self.span, (self.vy + self.carry_y) * self.span
            fall, left = self.gravity * self.span * self.span, 1 - self.moment
            speed = hypot(vx, vy) + abs(fall) + abs(self.swell)
            ahead = speed * left + _LONGEST_PUSH
            self.spend(10 + len(barriers) // 2)
            woken = [each for each in barriers if each.least_gap(self.x, self.y) < ahead]
            self._measure([each for each in woken if each.moment != self.moment])
            near = [each for each in woken if each.least_gap(self.x, self.y) < ahead]
            until = min([1.0, *(each.safe_until(vx, vy, fall, _SINK) for each in near)])
            step = min(max(until - self.moment, _LEAST_STEP), left)
            self.x += vx * step
            self.y += (vy + fall * step / 2) * step
            self.vy += self.gravity * self.span * step
            self.moment = 1.0 if step == left else self.moment + step
            self._measure(near)

    def _measure(self, barriers: list[Barrier]) -> None:
        radius = max(self.radius - self.swell * (1 - self.moment), _LEAST_RADIUS)
        for barrier in barriers:
            self.spend(barrier.work)
            barrier.measure(self.x, self.y, radius, self.swell, self.moment)

    def _push_out(self, near: list[Barrier]) -> bool:
        close = [barrier for barrier in near if barrier.gap < _LONGEST_PUSH]
        if not any(barrier.gap < 0 for barrier in close):
            return True
        for give in (0.0, _SQUEEZE):
            push = _shortest([(each.nx, each.ny, -each.gap - give) for each in close])
            if push and hypot(*push) <= _LONGEST_PUSH:
                break
        else:
            self.pinching = {each.mover for each in close if each.mover is not None}
            return not self.pinching
        self.x, self.y = self.x + push[0], self.y + push[1]
        # What the lift gives it in height, it loses in speed: else it would bounce ever higher.
        if (lost := -2 * self.gravity * push[1]) > 0 and self.vy * self.gravity > 0:
            self.vy *= sqrt(max(0.0, 1 - lost / max(self.vy * self.vy, 1e-9)))
        self._measure(close)
        return True

    def _respond(self, touched: list[Barrier], near: list[Barrier]) -> None:
        self.carry_x = self.carry_y = 0.0
        if not touched:
            return
        for _ in range(_MOST_REBOUNDS):
            struck = max(touched, key=self._closing)
            if self._closing(struck) <= 1e-9:
                break
            self._strike(struck, near)
        needs = [(e.nx, e.ny, self._closing(e) + e.shove / self.span) for e in touched]
        push_x, push_y = _shortest(needs) or (0.0, 0.0)
        vx, vy = self.vx + push_x, self.vy + push_y
        keeps_own = self.bounce["keep_speed"] or self.bounce["keep_vx"]
        if keeps_own or hypot(vx, vy) > TOP_SPEED or any(each.shove for each in touched):
            if hypot(push_x, push_y) < 4 * TOP_SPEED:
                self.carry_x, self.carry_y = push_x, push_y
        else:
            self.vx, self.vy = vx, vy
        self.turns.append((self.moment, self.x, self.y))

    def _closing(self, barrier: Barrier) -> float:
        """In pixels a second."""
        return barrier.pushing / self.span - self.vx * barrier.nx - self.vy * barrier.ny

    def _strike(self, struck: Barrier, near: list[Barrier]) -> None:
        nx, ny, pushing = struck.nx, struck.ny, struck.pushing / self.span
        is_impact, struck.was_clear = struck.was_clear, False
        for each in near:
            if isinstance(each, Face) and each.gap <= REACH and not each.is_reported(is_impact):
                normal = (nx, ny) if each.nx * nx + each.ny * ny > 0.5 else (each.nx, each.ny)
                self.hits.append((each.course.entity, normal, is_impact, self.moment))
        stops = False
        if isinstance(struck, Wall):
            assert self.edges is not None
            self.sides.append(struck.side)
            stops = self.edges[struck.side] == "stop"
        if not stops:
            self._reflect(nx, ny, pushing)
        leaving = -self._closing(struck)
        if stops or (leaving > 0 and leaving * leaving < -2 * self.gravity * ny * _LEAST_HOP):
            self.vx, self.vy = self.vx - leaving * nx, self.vy - leaving * ny


def _shortest(needs: list[_Need]) -> Point | None:
    """The shortest vector that meets the greatest needs, if any does."""
    needs = sorted(needs, key=lambda need: -need[2])[:_MOST_NEEDS]
    options = [(0.0, 0.0), *((x * amount, y * amount) for x, y, amount in needs if amount > 0)]
    for (ax, ay, a), (bx, by, b) in combinations(needs, 2):
        if abs(cross := ax * by - ay * bx) > 1e-6:
            options.append(((a * by - b * ay) / cross, (b * ax - a * bx) / cross))
    for x, y in sorted(options, key=lambda way: way[0] * way[0] + way[1] * way[1]):
        if all(x * nx + y * ny >= amount - 1e-7 for nx, ny, amount in needs):
            return x, y
    return None
