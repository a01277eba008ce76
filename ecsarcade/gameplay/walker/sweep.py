"""An upright box that slides among pieces of terrain, one axis at a time."""

from typing import NamedTuple

from ecsarcade.physics.terrain import FLUSH, Extent, Piece
from ecsarcade.schema.types import Point


class Stop(NamedTuple):
    piece: Piece
    slope: float


class Slider:
    def __init__(self, at: Point, half: Point, pieces: list[Piece]) -> None:
        self.at, self.half, self.pieces = list(at), half, pieces

    @property
    def feet(self) -> float:
        return self.at[1] + self.half[1]

    def extent(self, piece: Piece, axis: int) -> Extent | None:
        middle, half = self.at[1 - axis], self.half[1 - axis]
        return piece.extent(axis, middle - half, middle + half)

    def look(self, axis: int, way: float, but: Piece | None = None) -> tuple[float, list[Stop]]:
        """How much of a way is free, and all that lies at its end. What it is inside lets it by."""
        sign = 1.0 if way > 0 else -1.0
        front, free, found = self.at[axis] + sign * self.half[axis], abs(way), []
        for piece in self.pieces:
            if piece is but or (piece.one_way and not (axis and way > 0)):
                continue
            if extent := self.extent(piece, axis):
                gap = extent.low - front if way > 0 else front - extent.high
                if -FLUSH <= gap <= abs(way):
                    found.append((gap, Stop(piece, extent.slope)))
                    free = min(free, gap)
        stops = [stop for gap, stop in found if gap <= free + FLUSH]
        return sign * free, stops

    def slide(self, axis: int, way: float, but: Piece | None = None) -> list[Stop]:
        if not way:
            return []
        free, stops = self.look(axis, way, but)
        self.at[axis] += free
        return stops

    def way_out(self, piece: Piece) -> tuple[int, float] | None:
        """The axis and the way that free it from a piece, on the side that the piece came at."""
        ways = []
        for axis in (1, 0):
            extent = self.extent(piece, axis)
            if extent is None:
                return None
            back = self.at[axis] + self.half[axis] - extent.low
            forth = extent.high - self.at[axis] + self.half[axis]
            if min(back, forth) <= FLUSH:
                return None
            moved = piece.moved[axis]
            ways += [(back + moved, axis, -back), (forth - moved, axis, forth)]
        if piece.one_way:
            return ways[0][1:] if ways[0][0] <= FLUSH else None
        return min(ways)[1:]
