"""Finds the nearest to each of many points, among those that lie next to it from left to right."""

from collections.abc import Callable
from math import inf, isqrt

import numpy as np

from ecsarcade.core.columns import Floats, Rows
from ecsarcade.physics.point_tree import SLACK, Measure

#: Of n that are spread evenly, the nearest is almost always among so many times √n.
_WIDTH = 3
_PAIRS_AT_ONCE = 1 << 14
_PAIRS_A_STEP = 64  # of the tick's work limit


def nearest_in_line(
    places: Floats,
    rows: Rows,
    points: Floats,
    excluded: Rows,
    measure: Measure,
    spend: Callable[[int], None],
) -> Rows:
    """Like `PointTree.nearest_to_each`, with no tree to make. It gives -1 where it cannot tell."""
    count, width = len(rows), min(_WIDTH * isqrt(len(rows)), len(rows))
    spend(count // 32 + width * len(excluded) // _PAIRS_A_STEP)
    ranks = places[0].argsort()
    (xs, ys), own_rows = places.take(ranks, 1), rows.take(ranks)
    firsts = np.minimum(np.maximum(xs.searchsorted(points[0]) - width // 2, 0), count - width)
    best, step = np.empty(len(excluded), np.intp), 1 + _PAIRS_AT_ONCE // width
    for start in range(0, len(excluded), step):
        some = slice(start, start + step)
        near = firsts[some, None] + np.arange(width)
        dx, dy = xs.take(near) - points[0, some, None], ys.take(near) - points[1, some, None]
        distances = measure(dx, dy)
        np.putmask(distances, own_rows.take(near) == excluded[some, None], inf)
        is_least = distances == distances.min(axis=1, keepdims=True)
        best[some] = np.where(is_least, ranks.take(near), count - 1).min(axis=1)
    dx, dy = places.take(best, 1) - points
    beyond = np.concatenate([[-inf], xs, [inf]])
    gaps = np.minimum(points[0] - beyond.take(firsts), beyond.take(firsts + width + 1) - points[0])
    is_sure = ((dx * dx + dy * dy) * SLACK < gaps * gaps) & (rows.take(best) != excluded)
    return np.where(is_sure, rows.take(best), -1)
