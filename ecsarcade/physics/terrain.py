"""Solids as an upright box meets them, moving along one axis at a time."""

import math
from typing import NamedTuple

from ecsarcade.core.columns import (
    BOX,
    CIRCLE,
    FORM,
    HALF_HEIGHT,
    HALF_WIDTH,
    START_X,
    START_Y,
    column,
)
from ecsarcade.core.entity import Entity
from ecsarcade.core.world import World
from ecsarcade.physics.broad_phase import swept_boxes
from ecsarcade.physics.columns import SOLID
from ecsarcade.physics.shapes import Points, convex_pieces
from ecsarcade.schema.types import Point

ONE_WAY = column("one_way", only_with="surface")
CLIMBABLE = column("climbable", only_with="surface")
#: Things that overlap by less than this lie against each other.
FLUSH = 1e-3
_SEAM = 1e-7  # a strip is this much narrower, so that it slides along a wall
Box = tuple[float, float, float, float]  # left, top, right, bottom


class Extent(NamedTuple):
    low: float
    high: float
    slope: float = 0.0  # of the outline at `low`, along the axis for each pixel across it


class Piece:
    """A convex part of a shape: a box, a circle or a polygon."""

    __slots__ = ("box", "entity", "moved", "one_way", "points", "radius")

    def __init__(
        self, entity: Entity | None, box: Box, points: Points = (), radius: float = 0.0
    ) -> None:
        self.entity, self.box, self.points, self.radius = entity, box, points, radius
        self.moved: Point = (0.0, 0.0)
        self.one_way = False

    def extent(self, axis: int, low: float, high: float) -> Extent | None:
        """How far it reaches along an axis, within the strip from `low` to `high` across it."""
        box, low, high = self.box, low + _SEAM, high - _SEAM
        if box[3 - axis] <= low or box[1 - axis] >= high:
            return None
        if self.radius:
            return self._circle_extent(axis, low, high)
        if self.points:
            return self._polygon_extent(axis, low, high)
        return Extent(box[axis], box[axis + 2])

    def _circle_extent(self, axis: int, low: float, high: float) -> Extent:
        centre = self.points[0]
        aside = min(max(centre[1 - axis], low), high) - centre[1 - axis]
        half = math.sqrt(max(self.radius**2 - aside**2, _SEAM))
        return Extent(centre[axis] - half, centre[axis] + half, aside / half)

    def _polygon_extent(self, axis: int, low: float, high: float) -> Extent:
        found, across, points = [], 1 - axis, self.points
        for a, b in zip(points, points[1:] + points[:1], strict=True):
            if low <= a[across] <= high:
                found.append((a[axis], 0.0))
            for side in (low, high):
                if (a[across] - side) * (b[across] - side) < 0:
                    slope = (b[axis] - a[axis]) / (b[across] - a[across])
                    found.append((a[axis] + slope * (side - a[across]), slope))
        first, slope = min(found)
        return Extent(first, max(found)[0], slope)


def polygon(entity: Entity, points: Points, radius: float = 0.0) -> Piece:
    """With a radius, its one point is the centre of a circle."""
    xs, ys = zip(*points, strict=True)
    box = min(xs) - radius, min(ys) - radius, max(xs) + radius, max(ys) + radius
    return Piece(entity, box, points, radius)


def box_of(entity: Entity) -> Box:
    cells, row, (x, y) = entity.cells, entity.row, entity.position
    across, down = cells[HALF_WIDTH][row], cells[HALF_HEIGHT][row]
    return x - across, y - down, x + across, y + down


def travel(entity: Entity) -> Point:
    """How far it has come in this tick."""
    cells, row, (x, y) = entity.cells, entity.row, entity.position
    return x - cells[START_X][row], y - cells[START_Y][row]


def pieces_of(entity: Entity) -> list[Piece]:
    form, (x, y) = entity.cells[FORM][entity.row], entity.position
    if form == BOX:
        pieces = [Piece(entity, box_of(entity))]
    elif form == CIRCLE:
        pieces = [polygon(entity, ((x, y),), max(entity.cells[HALF_WIDTH][entity.row], _SEAM))]
    else:
        parts = convex_pieces(entity)[0]
        pieces = [polygon(entity, tuple([(x + a, y + b) for a, b in part])) for part in parts]
    for piece in pieces:
        piece.moved = travel(entity)
    return pieces


class Terrain:
    """The solids, one-way platforms and ladders, where they are when it is made."""

    def __init__(self, world: World) -> None:
        data = world.columns.used
        self._world = world
        self._rows = ((data[SOLID] + data[ONE_WAY] + data[CLIMBABLE]) * data[FORM]).nonzero()[0]
        if len(self._rows):
            self._boxes = swept_boxes(world.columns.copy_geometry(self._rows))

    def near(self, box: Box) -> list[Entity]:
        if not len(self._rows):
            return []
        left, top, right, bottom = self._boxes
        near = (left <= box[2]) & (right >= box[0]) & (top <= box[3]) & (bottom >= box[1])
        return self._world.at(self._rows[near])
