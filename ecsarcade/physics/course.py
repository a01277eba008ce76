"""Where a shape was at each moment of a tick, as it moved, turned and changed size.

A *moment* is a fraction of the tick, and speeds here are in pixels a tick.
"""

from copy import copy
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from ecsarcade.core.columns import ROTATION, START_X, START_Y
from ecsarcade.core.entity import Entity
from ecsarcade.maths import TO_RADIANS, cos_sin, hypot
from ecsarcade.physics.chains import chain_pieces
from ecsarcade.physics.shapes import Box, Points, convex_outlines, local_box, outline
from ecsarcade.schema.types import Point

#: Where a path bends: (moment, x, y).
Turns = list[tuple[float, float, float]]


class Leg(NamedTuple):
    """A straight part of a path. At a moment in it, the entity is at `x + vx * moment`."""

    ends: float
    x: float
    y: float
    vx: float
    vy: float


class Hull:
    """One convex piece of a shape, before rotation. A circle is one point with a radius."""

    __slots__ = ("fastest_shift", "points", "reach", "shifts")

    def __init__(self, points: Points, began: Points | None = None) -> None:
        self.points = points
        #: How far each corner moved as the shape changed size.
        self.shifts: Points = ()
        if began is not None:
            pairs = zip(points, began, strict=True)
            self.shifts = tuple([(x - old_x, y - old_y) for (x, y), (old_x, old_y) in pairs])
        self.fastest_shift = max([hypot(x, y) for x, y in self.shifts], default=0.0)
        #: How far from the position any corner has been.
        self.reach = max([hypot(x, y) for x, y in points + (began or ())])

    def at(self, moment: float) -> Points:
        if not self.shifts:
            return self.points
        left, pairs = 1 - moment, zip(self.points, self.shifts, strict=True)
        return tuple([(x - dx * left, y - dy * left) for (x, y), (dx, dy) in pairs])

    def spread(self, x: float, y: float) -> float:
        """How fast any corner moves in a direction, through a change of size."""
        return max([dx * x + dy * y for dx, dy in self.shifts], default=0.0)


class Course:
    """`turn` is in degrees. `old_box` is the box round its shape as it began, before rotation."""

    __slots__ = (
        "entity", "hulls", "is_shove", "legs", "radius", "rotation", "spin", "swell", "turn",
    )  # fmt: skip

    def __init__(
        self, entity: Entity, turns: Turns | None, turn: float = 0.0, old_box: Box | None = None
    ) -> None:
        self.entity, self.legs = entity, legs_of(entity, turns)
        #: Its change of size is sudden, so it pushes things aside but gives them no speed.
        self.is_shove = False
        shape = entity.parts["shape"]
        #: Of a circle: its radius at the end, and how much that grew.
        self.radius: float = shape["circle"] or 0.0
        self.swell = 0.0
        if shape["circle"] is not None:
            self.hulls, turn = [Hull(((0.0, 0.0),))], 0.0
            if old_box:
                self.swell = self.radius - min(old_box[2] - old_box[0], old_box[3] - old_box[1]) / 2
        elif shape["box"] is not None:
            self.hulls = [Hull(outline(shape), _corners(old_box) if old_box else None)]
        elif shape["chain"] is not None and not old_box:
            self.hulls = _chain_hulls(shape["chain"], shape["thickness"])
        else:
            box = local_box(shape)
            self.hulls = [
                Hull(piece, _fitted(piece, box, old_box) if old_box else None)
                for piece in convex_outlines(shape)
            ]
        self.rotation: float = entity.cells[ROTATION][entity.row]
        self.turn, self.spin = turn, turn * TO_RADIANS

    @property
    def is_still(self) -> bool:
        is_moving = any(leg.vx or leg.vy for leg in self.legs)
        return not (is_moving or self.turn or self.swell or self.hulls[0].shifts)

    def image(self, dx: float, dy: float) -> "Course":
        image = copy(self)
        image.legs = [leg._replace(x=leg.x + dx, y=leg.y + dy) for leg in self.legs]
        return image

    def leg_at(self, moment: float) -> Leg:
        return leg_at(self.legs, moment)

    def facing(self, moment: float) -> Point:
        """The cosine and sine of its rotation."""
        return cos_sin(self.rotation - self.turn * (1 - moment))

    def radius_at(self, moment: float) -> float:
        return self.radius - self.swell * (1 - moment)

    def corners_at(self, hull: Hull, moment: float) -> Points:
        """In the field."""
        (_, x, y, vx, vy), (cos, sin) = self.leg_at(moment), self.facing(moment)
        x, y = x + vx * moment, y + vy * moment
        return tuple([(x + a * cos - b * sin, y + a * sin + b * cos) for a, b in hull.at(moment)])


@lru_cache(maxsize=64)
def _chain_hulls(points: Points, thickness: float) -> list[Hull]:
    return [Hull(piece) for piece in chain_pieces(points, thickness)]


def legs_of(entity: Entity, turns: Turns | None) -> list[Leg]:
    start = 0.0, entity.cells[START_X][entity.row], entity.cells[START_Y][entity.row]
    legs = []
    for (began, x, y), (ends, to_x, to_y) in pairwise(
        [start, *(turns or ()), (1.0, *entity.position)]
    ):
        if ends - began > 1e-9:
            vx, vy = (to_x - x) / (ends - began), (to_y - y) / (ends - began)
            legs.append(Leg(ends, x - vx * began, y - vy * began, vx, vy))
    legs[-1] = legs[-1]._replace(ends=1.0)
    return legs


def leg_at(legs: list[Leg], moment: float) -> Leg:
    for leg in legs:
        if moment < leg.ends:
            break
    return leg


def _corners(box: Box) -> Points:
    left, top, right, bottom = box
    return (left, top), (right, top), (right, bottom), (left, bottom)


def _fitted(points: Points, box: Box, into: Box) -> Points:
    """Points in one box, stretched as it would be to fill another."""
    across = (into[2] - into[0]) / (box[2] - box[0] or 1.0)
    down = (into[3] - into[1]) / (box[3] - box[1] or 1.0)
    return tuple(
        [(into[0] + (x - box[0]) * across, into[1] + (y - box[1]) * down) for x, y in points]
    )
