"""The shortest move that takes an upright box clear of several pieces at once."""

from collections.abc import Iterator
from itertools import combinations, product
from math import inf, sqrt

from ecsarcade.physics.pieces import FLUSH, Piece
from ecsarcade.schema.types import Point

#: A box is clear of a piece once it has gone `depth` along the normal of any one face.
Face = tuple[float, float, float]  # depth, and the normal


def faces_of(piece: Piece, at: list[float], half: Point) -> list[Face]:
    """They are in the same order wherever the two are."""
    (x, y), (across, down), (left, top, right, bottom) = at, half, piece.box
    faces = [
        (y + down - top, 0.0, -1.0),
        (bottom - y + down, 0.0, 1.0),
        (x + across - left, -1.0, 0.0),
        (right - x + across, 1.0, 0.0),
    ]
    if piece.radius:
        ((centre_x, centre_y),) = piece.points
        dx = min(max(centre_x, x - across), x + across) - centre_x
        dy = min(max(centre_y, y - down), y + down) - centre_y
        length = sqrt(dx * dx + dy * dy)
        faces.append((piece.radius - length, dx / length, dy / length) if length else (inf, 0, 0))
    elif piece.points:
        ax, ay = piece.points[-1]
        for bx, by in piece.points:
            if length := sqrt((by - ay) * (by - ay) + (ax - bx) * (ax - bx)):
                nx, ny = (by - ay) / length, (ax - bx) / length
                faces.append(
                    ((ax - x) * nx + (ay - y) * ny + abs(nx) * across + abs(ny) * down, nx, ny)
                )
            else:
                faces.append((inf, 0.0, 0.0))
            ax, ay = bx, by
    return faces


def shortest_way_out(
    pieces: list[list[Face]], steepest: float, most: float, most_up: float
) -> Point | None:
    """It goes up what is no steeper than `steepest`, and aside from the rest."""
    best, least = None, inf
    for dx, dy in _ways(pieces):
        cost = abs(dx) + (dy if dy > 0 else -dy / steepest)
        is_short = cost < least and abs(dx) <= most and -most_up <= dy <= most
        if is_short and all(
            any(dx * nx + dy * ny >= depth - FLUSH / 2 for depth, nx, ny in faces)
            for faces in pieces
        ):
            best, least = (dx, dy), cost
    return best


def _ways(pieces: list[list[Face]]) -> Iterator[Point]:
    """The best way ends on one face and goes along an axis, or ends on two."""
    for faces in pieces:
        for depth, nx, ny in faces:
            if depth > 0 and ny:
                yield 0.0, depth / ny
            if depth > 0 and nx:
                yield depth / nx, 0.0
    for first, second in combinations(pieces, 2):
        for (a, ax, ay), (b, bx, by) in product(first, second):
            if (a > 0 or b > 0) and abs(cross := ax * by - ay * bx) > 1e-6:
                yield (a * by - b * ay) / cross, (ax * b - bx * a) / cross
