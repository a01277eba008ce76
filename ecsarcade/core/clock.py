"""Simulated time."""

import math

import numpy as np
from numpy.typing import NDArray

TICKS_PER_SECOND = 60
DT = 1 / TICKS_PER_SECOND
_NEVER = 1e12


def ticks(seconds: float) -> int:
    """Seconds as whole ticks: the nearest, halves up, and at least one."""
    seconds = max(0.0, min(seconds, _NEVER))
    return max(1, math.floor(seconds * TICKS_PER_SECOND + 0.5 + 1e-9))


def ticks_of_column(seconds: NDArray[np.float64]) -> NDArray[np.float64]:
    """`ticks`, for an array."""
    whole: NDArray[np.float64] = np.floor(seconds.clip(0.0, _NEVER) * TICKS_PER_SECOND + 0.5 + 1e-9)
    return whole.clip(1.0)


def clock_text(ticks: int) -> str:
    minutes, seconds = divmod(ticks // TICKS_PER_SECOND, 60)
    return f"{minutes}:{seconds:02}"
