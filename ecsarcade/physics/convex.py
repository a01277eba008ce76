"""Distances to convex outlines, whose corners go round as `shapes.split` gives them."""

from math import inf, sqrt

from ecsarcade.physics.shapes import Points

#: A distance, which is negative for an overlap, and the direction in which it grows.
Gap = tuple[float, float, float]
_UPWARD = 0.0, -1.0


def point_gap(outline: Points, x: float, y: float) -> Gap:
    """From an outline to a point. The outline may be a single point."""
    outermost, out_x, out_y = -inf, *_UPWARD
    nearest, near_x, near_y = inf, 0.0, 0.0
    ax, ay = outline[-1]
    for bx, by in outline:
        side_x, side_y, dx, dy = bx - ax, by - ay, x - ax, y - ay
        ax, ay = bx, by
        if squared := side_x * side_x + side_y * side_y:
            length = sqrt(squared)
            if (beyond := (dx * side_y - dy * side_x) / length) > outermost:
                outermost, out_x, out_y = beyond, side_y / length, -side_x / length
            share = (dx * side_x + dy * side_y) / squared
            share = 0.0 if share < 0 else 1.0 if share > 1 else share
            dx, dy = dx - share * side_x, dy - share * side_y
        if (squared := dx * dx + dy * dy) < nearest:
            nearest, near_x, near_y = squared, dx, dy
    if -inf < outermost < 0:
        return outermost, out_x, out_y
    distance = sqrt(nearest)
    return (
        (distance, near_x / distance, near_y / distance) if distance > 1e-9 else (0.0, out_x, out_y)
    )


def outline_gap(a: Points, b: Points) -> Gap:
    """From `b` to `a`. Between two corners it may be less than the true distance."""
    if len(a) == 1:
        return point_gap(b, *a[0])
    gap, x, y = point_gap(a, *b[0]) if len(b) == 1 else _beyond_sides(a, b)
    return (gap, -x, -y) if len(b) == 1 else max((gap, -x, -y), _beyond_sides(b, a))


def _beyond_sides(outline: Points, other: Points) -> Gap:
    """How far all of `other` lies beyond the side of an outline that it is farthest beyond."""
    widest: Gap = -inf, *_UPWARD
    ax, ay = outline[-1]
    for bx, by in outline:
        nx, ny = by - ay, ax - bx
        if length := sqrt(nx * nx + ny * ny):
            gap = min([(x - ax) * nx + (y - ay) * ny for x, y in other]) / length
            if gap > widest[0]:
                widest = gap, nx / length, ny / length
        ax, ay = bx, by
    return widest if widest[0] > -inf else point_gap(outline, *other[0])
