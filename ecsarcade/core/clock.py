"""Simulated time."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

TICKS_PER_SECOND = 60
DT = 1 / TICKS_PER_SECOND
_NEVER = 1e12


def ticks(seconds: float) -> int:
    """Seconds as whole ticks: the nearest, halves up, and at least one."""
    if not 0.0 < seconds < _NEVER:
        seconds = _NEVER if seconds > 0.0 else 0.0
    return math.floor(seconds * TICKS_PER_SECOND + 0.5 + 1e-9) or 1


#: `ticks`, for the few lengths of time that a system asks about in every tick.
cached_ticks = lru_cache(maxsize=256)(ticks)


def ticks_of_column(seconds: NDArray[np.float64]) -> NDArray[np.float64]:
    """`ticks`, for an array."""
    seconds = np.minimum(seconds, _NEVER)
    whole: NDArray[np.float64] = np.floor(seconds * TICKS_PER_SECOND + 0.5 + 1e-9)
    return np.maximum(whole, 1.0, out=whole)


def clock_text(ticks: int) -> str:
    minutes, seconds = divmod(ticks // TICKS_PER_SECOND, 60)
    return f"{minutes}:{seconds:02}"
