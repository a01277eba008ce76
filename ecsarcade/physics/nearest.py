"""Finds the nearest entity of a kind."""

import numpy as np

from ecsarcade.core.columns import Floats, Rows, X, Y
from ecsarcade.core.world import World
from ecsarcade.maths.columns import hypot


def nearest_rows(world: World, kind: str, xs: Floats, ys: Floats, excluded: Rows) -> Rows:
    rows, data = world.of_kind(kind).ordered_rows, world.columns.data
    if not len(rows):
        return np.full(len(xs), -1)
    gaps = hypot(data[X][rows] - xs[:, None], data[Y][rows] - ys[:, None])
    gaps[rows == excluded[:, None]] = np.inf
    return np.where(gaps.min(axis=1) < np.inf, rows[gaps.argmin(axis=1)], -1)
