"""Simulated time."""

import math

TICKS_PER_SECOND = 60
DT = 1 / TICKS_PER_SECOND
_NEVER = 1e12


def ticks(seconds: float) -> int:
    """Seconds as whole ticks: the nearest, halves up, and at least one."""
    seconds = max(0.0, min(seconds, _NEVER))
    return max(1, math.floor(seconds * TICKS_PER_SECOND + 0.5 + 1e-9))


def clock_text(ticks: int) -> str:
    minutes, seconds = divmod(ticks // TICKS_PER_SECOND, 60)
    return f"{minutes}:{seconds:02}"
