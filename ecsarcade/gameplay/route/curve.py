"""A smooth curve through some points, measured along its length."""

from bisect import bisect_right
from functools import cached_property, lru_cache
from itertools import pairwise

import numpy as np

from ecsarcade.core.columns import Floats
from ecsarcade.maths import hypot
from ecsarcade.physics.shapes import Points
from ecsarcade.schema.types import Point

_SAMPLES = 64  # from each point to the next
#: Points so near each other are one.
SAME_SPOT = 1e-6


class Curve:
    """A centripetal Catmull-Rom spline, which makes no loop or cusp between two points."""

    def __init__(self, points: Points, is_closed: bool) -> None:
        places = _samples(distinct(points, is_closed), is_closed)
        dx, dy = np.diff(places)
        lengths = np.append(0.0, np.sqrt(dx * dx + dy * dy).cumsum())
        # A view gives Python floats, without an object kept for each.
        self._xs, self._ys, self._lengths = (each.copy().data for each in (*places, lengths))
        self.length = float(lengths[-1])
        self.first = self.at(0.0)

    def at(self, distance: float) -> Point:
        xs, ys, lengths = self._xs, self._ys, self._lengths
        if distance >= self.length:
            return xs[-1], ys[-1]
        after = bisect_right(lengths, distance)
        before = after - 1
        share = (distance - lengths[before]) / (lengths[after] - lengths[before])
        x, y = xs[before], ys[before]
        return x + (xs[after] - x) * share, y + (ys[after] - y) * share

    def at_each(self, distances: Floats) -> Floats:
        """`at`, as a row for x and one for y. What it gives below a distance of 0 means nothing."""
        before = self._stretches[0].searchsorted(distances, "right") - 1
        stretches = self._stretches.take(before, 1)
        places: Floats = stretches[4:] * ((distances - stretches[0]) / stretches[3])
        places += stretches[1:3]
        return places

    @cached_property
    def _stretches(self) -> Floats:
        """Each sample's length, x and y, and then how much more of each the next has."""
        samples = np.array([self._lengths, self._xs, self._ys])
        beyond = [[1.0], [-0.0], [-0.0]]  # past the end it stays put, even at -0.0
        return np.vstack([samples, np.hstack([np.diff(samples), beyond])])


curve_through = lru_cache(maxsize=64)(Curve)


def distinct(points: Points, is_closed: bool = False) -> list[Point]:
    """Without those that repeat the one before."""
    kept = list(points[:1])
    for x, y in points[1:]:
        if hypot(x - kept[-1][0], y - kept[-1][1]) > SAME_SPOT:
            kept.append((x, y))
    while is_closed and len(kept) > 2 and _gap(kept[0], kept[-1]) <= SAME_SPOT:
        kept.pop()
    return kept


def _gap(a: Point, b: Point) -> float:
    return hypot(b[0] - a[0], b[1] - a[1])


def _samples(points: list[Point], is_closed: bool) -> Floats:
    """A row for x and one for y."""
    if is_closed:
        padded = [points[-1], *points, *points[:2]]
    else:  # each end goes on straight
        (ax, ay), (bx, by), (cx, cy), (dx, dy) = *points[:2], *points[-2:]
        padded = [(2 * ax - bx, 2 * ay - by), *points, (2 * dx - cx, 2 * dy - cy)]
    places = np.array(padded).T
    spans = np.sqrt([_gap(a, b) for a, b in pairwise(padded)])
    slopes = np.diff(places) / spans
    tangents = (slopes[:, :-1] * spans[1:] + slopes[:, 1:] * spans[:-1]) / (spans[:-1] + spans[1:])
    start, way = places[:, 1:-2, None], np.diff(places)[:, 1:-1, None]
    leaving = (tangents[:, :-1] * spans[1:-1])[:, :, None]
    arriving = (tangents[:, 1:] * spans[1:-1])[:, :, None]
    t = np.arange(_SAMPLES) / _SAMPLES
    square, cube = 3 * way - 2 * leaving - arriving, leaving + arriving - 2 * way
    samples = start + t * (leaving + t * (square + t * cube))
    return np.concatenate([samples.reshape(2, -1), places[:, -2:-1]], axis=1)
