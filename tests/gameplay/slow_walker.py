"""A slow check on walkers that shares no code with the engine. It takes a tick in tiny steps."""

import math
from itertools import pairwise

TINY = 0.25  # pixels that a surface goes in one step
STEEPEST = math.tan(math.radians(50))


def turned(point, degrees):
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return point[0] * cos - point[1] * sin, point[0] * sin + point[1] * cos


def placed(points, x, y, degrees=0.0):
    return [(x + a, y + b) for a, b in (turned(point, degrees) for point in points)]


def rectangle(width, height):
    x, y = width / 2, height / 2
    return [(-x, -y), (x, -y), (x, y), (-x, y)]


def clipped(outline, axis, low, high):
    """The corners of what lies of an outline between two lines across an axis."""
    found = [point for point in outline if low < point[axis] < high]
    for a, b in pairwise([*outline, outline[0]]):
        for line in (low + 1e-6, high - 1e-6):
            if (a[axis] - line) * (b[axis] - line) < 0:
                share = (line - a[axis]) / (b[axis] - a[axis])
                found.append((a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share))
    return found


def summit(outline, x, across):
    """Its highest point under a walker, or None."""
    return min(clipped(outline, 0, x - across, x + across), key=lambda p: p[1], default=None)


def ways_out(outline, x, y, half):
    """How far a box must go up, down, left and right to be clear. None if it is clear."""
    ys = [b for _, b in clipped(outline, 0, x - half[0], x + half[0])]
    xs = [a for a, _ in clipped(outline, 1, y - half[1], y + half[1])]
    if not (xs and ys):
        return None
    ways = (
        y + half[1] - min(ys),
        max(ys) - y + half[1],
        x + half[0] - min(xs),
        max(xs) - x + half[0],
    )
    return ways if min(ways) > 1e-5 else None


def depth(outline, x, y, half):
    return min(ways_out(outline, x, y, half) or [0.0])


def slow_tick(pose, travel, x, y, half, stands, is_one_way):
    """Where one moving outline leaves a walker, and whether it then stands on it.

    `pose(moment)` gives the outline, and the x, y and rotation that its stuff is fixed to.
    """
    steps = max(20, math.ceil(travel / TINY))
    outline, frame = pose(0.0)
    for nth in range(1, steps + 1):
        top, was, was_in = summit(outline, x, half[0]), frame, ways_out(outline, x, y, half)
        outline, frame = pose(nth / steps)
        if stands := stands and top is not None:
            a, b = turned((top[0] - was[0], top[1] - was[1]), frame[2] - was[2])
            x, y = x + frame[0] + a - top[0], y + frame[1] + b - top[1]
            top = summit(outline, x, half[0])
            if stands := top is not None and abs(top[1] - y - half[1]) < 3 * TINY:
                y = top[1] - half[1]
        elif (ways := ways_out(outline, x, y, half)) and not (was_in and is_one_way):
            up, down, left, right = ways
            if up / STEEPEST <= min(down, left, right):
                y, stands = y - up, True
            elif not is_one_way:
                moves = (down, 0, down), (left, -left, 0), (right, right, 0)
                x, y = x + min(moves)[1], y + min(moves)[2]
    return x, y, stands
