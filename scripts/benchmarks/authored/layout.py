"""The numbers that the content and the hand-written scenes share."""

import math
import statistics
from collections.abc import Sequence
from pathlib import Path

HERE = Path(__file__).parent
TILE, COLUMNS, ROWS = 16, 200, 50
Counts = dict[str, float]


def scatter(i: int) -> tuple[float, float]:
    """Where entity i starts. The YAML files hold the same formula."""
    return 20 + i * 37.713 % 760, 20 + i * 91.317 % 560


def is_solid(column: int, row: int) -> bool:
    """The ground of art/cave.tmj: floors on every fifth row, with gaps and posts."""
    if row % 5 == 4:
        return row == ROWS - 1 or (column + 3 * row) % 25 >= 3
    return column in (0, COLUMNS - 1) or (row % 5 == 3 and (column + 3 * row) % 50 == 10)


def walker_starts(count: int) -> list[tuple[float, float]]:
    """The points of art/cave.tmj."""
    free = [
        (column, row)
        for row in range(3, ROWS, 5)
        for column in range(COLUMNS)
        if is_solid(column, row + 1) and not is_solid(column, row)
    ]
    return [(c * TILE + 8.25, r * TILE + 8) for c, r in free[:: len(free) // count][:count]]


def summary(places: Sequence[Sequence[float]]) -> Counts:
    """How many there are and how they lie, to show that two programs did the same work."""
    spread = statistics.fmean(math.hypot(x - 400, y - 300) for x, y in places)
    return {"live": len(places), "spread": round(spread, 2)}
