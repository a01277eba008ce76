"""The moment and the place that one frame shows."""

from typing import NamedTuple


class View(NamedTuple):
    corner: tuple[int, int]  # of the screen, in the level
    ticks: float  # simulated time, which may lie between two ticks
    blend: float  # 0 shows positions as before the latest tick, 1 as after it
