"""What lies near one entity, for worlds in which only a few ask."""

import numpy as np

from ecsarcade.core.columns import HALF_HEIGHT, HALF_WIDTH, START_X, START_Y, Floats, X, Y
from ecsarcade.core.world import World
from ecsarcade.physics.broad_phase import extents


class Neighbours:
    """A resource of the world. Bounce and collision ask alike, so it keeps its answers."""

    def __init__(self, world: World) -> None:
        self._columns = world.columns
        self._geometry = b""
        self._reached: Floats = np.zeros((2, 0))
        self._answers: dict[int, tuple[float, list[int]]] = {}

    def within(self, row: int, margin: float, *, or_more: bool = False) -> list[int]:
        """The rows that may have come within `margin` of one in this tick, itself included."""
        each = self._columns.motion
        geometry = each.geometry.tobytes()
        if geometry != self._geometry:
            self._geometry, self._reached, self._answers = geometry, extents(each), {}
        elif or_more and row in self._answers and self._answers[row][0] >= margin:
            return self._answers[row][1]
        cells, gaps = self._columns.cells, each.scratch
        x, y = cells[X][row], cells[Y][row]
        np.subtract(each.x, x, each.scratch_x)
        np.subtract(each.y, y, each.scratch_y)
        np.abs(gaps, gaps)
        gaps -= self._reached
        is_near = each.scratch_x <= abs(x - cells[START_X][row]) + cells[HALF_WIDTH][row] + margin
        is_near &= each.scratch_y <= abs(y - cells[START_Y][row]) + cells[HALF_HEIGHT][row] + margin
        rows: list[int] = is_near.nonzero()[0].tolist()
        self._answers[row] = margin, rows
        return rows
