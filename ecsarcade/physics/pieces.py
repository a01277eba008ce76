"""Solids as an upright box meets them, moving along one axis at a time."""

import math

from ecsarcade.core.columns import (
    BOX,
    CIRCLE,
    FORM,
    HALF_HEIGHT,
    HALF_WIDTH,
    START_X,
    START_Y,
    X,
    Y,
    column,
)
from ecsarcade.core.entity import Entity
from ecsarcade.maths import square
from ecsarcade.physics.columns import SOLID
from ecsarcade.physics.shapes import Box, Points, convex_pieces
from ecsarcade.schema.types import Point

ONE_WAY = column("one_way", only_with="surface")
CLIMBABLE = column("climbable", only_with="surface")
BELT = column("belt", only_with="surface")
#: Things that overlap by less than this lie against each other.
FLUSH = 1e-3
#: A strip is this much narrower on each side, so that it slides along a wall.
SEAM = 1e-7
#: Where a piece begins and ends along an axis, and the slope of its outline where it begins.
Extent = tuple[float, float, float]


class Piece:
    """A convex part of a shape: a box, a circle or a polygon. A field's side has no entity."""

    __slots__ = ("box", "entity", "is_ladder", "lap", "moved", "one_way", "points", "radius")

    def __init__(
        self, entity: Entity | None, box: Box, points: Points = (), radius: float = 0.0
    ) -> None:
        self.entity, self.box, self.points, self.radius = entity, box, points, radius
        self.moved: Point = (0.0, 0.0)
        #: On a ring, how far this image of a mover is from the mover.
        self.lap: Point = (0.0, 0.0)
        self.one_way = self.is_ladder = False

    def extent(self, axis: int, low: float, high: float) -> Extent | None:
        """How far it reaches along an axis, within the strip from `low` to `high` across it."""
        box, low, high = self.box, low + SEAM, high - SEAM
        if box[3 - axis] <= low or box[1 - axis] >= high:
            return None
        if self.radius:
            return self._circle_extent(axis, low, high)
        if self.points:
            return self._polygon_extent(axis, low, high)
        return box[axis], box[axis + 2], 0.0

    def _circle_extent(self, axis: int, low: float, high: float) -> Extent:
        centre = self.points[0]
        aside = min(max(centre[1 - axis], low), high) - centre[1 - axis]
        half = math.sqrt(max(square(self.radius) - square(aside), SEAM))
        return centre[axis] - half, centre[axis] + half, aside / half

    def _polygon_extent(self, axis: int, low: float, high: float) -> Extent:
        found, across, a = [], 1 - axis, self.points[-1]
        for b in self.points:
            start, end = a[across], b[across]
            if low <= start <= high:
                found.append((a[axis], 0.0))
            for side in (low, high):
                if (start - side) * (end - side) < 0:
                    slope = (b[axis] - a[axis]) / (end - start)
                    found.append((a[axis] + slope * (side - start), slope))
            a = b
        found.sort()
        return found[0][0], found[-1][0], found[0][1]


def polygon(entity: Entity | None, points: Points, radius: float = 0.0) -> Piece:
    """With a radius, its one point is the centre of a circle."""
    xs, ys = zip(*points, strict=True)
    box = min(xs) - radius, min(ys) - radius, max(xs) + radius, max(ys) + radius
    return Piece(entity, box, points, radius)


def box_of(entity: Entity) -> Box:
    cells, row = entity.cells, entity.row
    x, y = cells[X][row], cells[Y][row]
    across, down = cells[HALF_WIDTH][row], cells[HALF_HEIGHT][row]
    return x - across, y - down, x + across, y + down


def travel(entity: Entity) -> Point:
    """How far it has come in this tick."""
    cells, row = entity.cells, entity.row
    return cells[X][row] - cells[START_X][row], cells[Y][row] - cells[START_Y][row]


def is_one_way(entity: Entity) -> bool:
    """Whether walkers pass through it from below and the sides."""
    return bool(entity.cells[ONE_WAY][entity.row] or not entity.cells[SOLID][entity.row])


def is_terrain(entity: Entity) -> bool:
    cells, row = entity.cells, entity.row
    is_ground = cells[SOLID][row] or cells[ONE_WAY][row] or cells[CLIMBABLE][row]
    return bool(is_ground and cells[FORM][row])


def pieces_of(entity: Entity) -> list[Piece]:
    cells, row, (x, y) = entity.cells, entity.row, entity.position
    if cells[FORM][row] == BOX:
        pieces = [Piece(entity, box_of(entity))]
    elif cells[FORM][row] == CIRCLE:
        pieces = [polygon(entity, ((x, y),), max(cells[HALF_WIDTH][row], SEAM))]
    else:
        parts = convex_pieces(entity)[0]
        pieces = [polygon(entity, tuple([(x + a, y + b) for a, b in part])) for part in parts]
    for piece in pieces:
        piece.moved, piece.one_way = travel(entity), is_one_way(entity)
        piece.is_ladder = bool(cells[CLIMBABLE][row])
    return pieces
