"""An upright box that slides among pieces of terrain, one axis at a time."""

from ecsarcade.physics.pieces import FLUSH, SEAM, Extent, Piece
from ecsarcade.physics.shapes import Box
from ecsarcade.schema.types import Point

#: What lies in the way: the gap before it, the piece, and the slope of its outline there.
Stop = tuple[float, Piece, float]


class Slider:
    __slots__ = ("at", "half", "pieces")

    def __init__(self, at: list[float], half: Point, pieces: list[Piece]) -> None:
        self.at, self.half, self.pieces = at, half, pieces

    @property
    def feet(self) -> float:
        return self.at[1] + self.half[1]

    def box(self, margin: float) -> Box:
        (x, y), across, down = self.at, self.half[0] + margin, self.half[1] + margin
        return x - across, y - down, x + across, y + down

    def gap_to(self, piece: Piece) -> float:
        """To the box round a piece, along the axis on which that is farther."""
        (x, y), (across, down), (left, top, right, bottom) = self.at, self.half, piece.box
        return max(left - x - across, x - across - right, top - y - down, y - down - bottom)

    def extent(self, piece: Piece, axis: int) -> Extent | None:
        middle, half = self.at[1 - axis], self.half[1 - axis]
        return piece.extent(axis, middle - half, middle + half)

    def look(self, axis: int, way: float, but: Piece | None = None) -> tuple[float, list[Stop]]:
        """How much of a way is free, and all that lies at its end. It ignores what it is inside."""
        at, half, across = self.at, self.half, 1 - axis
        low, high = at[across] - half[across] + SEAM, at[across] + half[across] - SEAM
        is_forward = way > 0
        length = free = way if is_forward else -way
        front = at[axis] + half[axis] if is_forward else at[axis] - half[axis]
        stops = []
        for piece in self.pieces:
            box = piece.box
            if box[across] >= high or box[across + 2] <= low or piece is but:
                continue
            if piece.one_way and not (axis and is_forward):
                continue
            gap, slope = box[axis] - front if is_forward else front - box[axis + 2], 0.0
            if piece.points and gap <= length + FLUSH and (extent := self.extent(piece, axis)):
                gap, slope = extent[0] - front if is_forward else front - extent[1], extent[2]
            if -FLUSH <= gap <= length:
                stops.append((gap, piece, slope))
                if gap < free:
                    free = gap
        if len(stops) > 1:
            stops = [stop for stop in stops if stop[0] <= free + FLUSH]
        return free if is_forward else -free, stops

    def slide(self, axis: int, way: float) -> list[Stop]:
        if not way:
            return []
        free, stops = self.look(axis, way)
        self.at[axis] += free
        return stops

    def way_out(self, piece: Piece) -> tuple[int, float] | None:
        """The axis and the way that free it from a piece, on the side that the piece came at."""
        ways = []
        for axis in (1, 0):
            extent = self.extent(piece, axis)
            if extent is None:
                return None
            back = self.at[axis] + self.half[axis] - extent[0]
            forth = extent[1] - self.at[axis] + self.half[axis]
            if back <= FLUSH or forth <= FLUSH:
                return None
            moved = piece.moved[axis]
            ways += [(back + moved, axis, -back), (forth - moved, axis, forth)]
        if piece.one_way:
            return ways[0][1:] if ways[0][0] <= FLUSH else None
        return min(ways)[1:]
