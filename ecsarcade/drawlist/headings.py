"""The directions of velocities, as finely as a picture needs them."""

import math
from functools import cache

import numpy as np

from ecsarcade.core.columns import Floats

_MANY = 600  # for fewer, NumPy's arctangent is quicker than the table
_STEPS = 2048  # to a quarter turn; no direction is off by more than 0.03 degrees


def headings_of(velocities: Floats) -> Floats:
    """In degrees, for a row of x and a row of y. It may be anything for one that stands still."""
    vx, vy = velocities[0], velocities[1]
    if len(vx) < _MANY:
        # Single precision is several times quicker, and far finer than a pixel.
        headings: Floats = np.arctan2(vy, vx, dtype=np.float32).astype(np.float64)
        headings *= 180 / math.pi
        return headings
    single = velocities.astype(np.float32)
    sizes = np.abs(single)
    shares = single[1] / (sizes[0] + sizes[1])
    shares *= _STEPS
    shares += _STEPS + 0.5
    cells = shares.astype(np.int32)
    cells += cells
    cells += vx < 0
    listed: Floats = _table().take(cells, mode="clip")
    return listed


@cache
def _table() -> Floats:
    """For each step of y / (|x| + |y|) from -1 to 1: the heading to the right, then to the left."""
    shares = np.arange(-_STEPS, _STEPS + 1)[:, None] / _STEPS
    table: Floats = np.degrees(np.arctan2(shares, (1 - np.abs(shares)) * (1, -1))).ravel()
    return table
