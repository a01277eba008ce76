"""An open chain of straight sides, as convex pieces that leave no notch at a joint."""

from functools import lru_cache
from itertools import pairwise

from ecsarcade.maths import hypot
from ecsarcade.schema.types import Point

_Points = tuple[Point, ...]
_STRAIGHT = 1e-6  # pixels; a narrower notch is not worth a corner


@lru_cache(maxsize=256)
def chain_pieces(points: _Points, thickness: float) -> tuple[_Points, ...]:
    """One for each side: a box, and a tip that fills the outside of the bend after it."""
    sides = [(a, b) for a, b in pairwise(points) if a != b]
    half, pieces = thickness / 2, []
    ways = [_unit(a, b) for a, b in sides]
    for ((ax, ay), (bx, by)), (dx, dy), (next_x, next_y) in zip(
        sides, ways, ways[1:] + ways[-1:], strict=True
    ):
        x, y = -dy * half, dx * half
        piece = [(ax - x, ay - y), (bx - x, by - y), (bx + x, by + y), (ax + x, ay + y)]
        if abs(bend := (dx * next_y - dy * next_x) * half) > _STRAIGHT:
            outward = half if bend > 0 else -half
            piece.insert(2, (bx + next_y * outward, by - next_x * outward))
        pieces.append(tuple(piece))
    return tuple(pieces)


@lru_cache(maxsize=256)
def chain_outline(points: _Points, thickness: float) -> _Points:
    """Out along one face and back along the other. It may cross itself inside a bend."""
    pieces = chain_pieces(points, thickness)
    out = [corner for piece in pieces for corner in piece[:2]]
    return (*out, *(corner for piece in reversed(pieces) for corner in piece[-2:]))


def _unit(a: Point, b: Point) -> Point:
    length = hypot(b[0] - a[0], b[1] - a[1])
    return ((b[0] - a[0]) / length, (b[1] - a[1]) / length) if length else (1.0, 0.0)
