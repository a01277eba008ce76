"""The broad phase of a small world: a list of pairs, tested tick after tick in a few calls."""

from functools import lru_cache

import numpy as np

from ecsarcade.core.columns import (
    HALF_HEIGHT,
    HALF_WIDTH,
    START_X,
    START_Y,
    Cells,
    Columns,
    Rows,
    X,
    Y,
)
from ecsarcade.core.entity import Entity
from ecsarcade.physics.broad_phase import SweptBoxes, positions_of_true
from ecsarcade.physics.course import Turns
from ecsarcade.physics.narrow_phase import farthest_turn

#: Past this, a list is slower than `broad_phase.overlapping`.
MOST_PAIRS = 1500
FEW_PAIRS = 28  # up to here, plain Python beats NumPy's cost for each call
_AXES = (START_X, X, HALF_WIDTH), (START_Y, Y, HALF_HEIGHT)
_ALL_FOUR = np.array(0x01010101, np.uint32)  # four times True, read as one number


@lru_cache(maxsize=16)
def _indexer(width: int) -> Rows:
    """Turns (row a, row b, 1) into the places of the pair's sides in a flattened array of boxes.

    Boxes overlap if the left and top of each are at most the right and bottom of the other.
    """
    a, b = [1, 1, 0, 0], [0, 0, 1, 1]
    return np.array([[a, b, [0, width] * 2], [b, a, [2 * width, 3 * width] * 2]], np.intp)


class PairList:
    """It holds for as long as `columns.motion` is its `motion`."""

    def __init__(self, columns: Columns, rows_a: Rows, rows_b: Rows) -> None:
        self.motion = columns.motion
        self._rows_a, self._rows_b = rows_a.tolist(), rows_b.tolist()
        count, width = len(rows_a), len(self.motion.x)
        self._few = None
        if count <= FEW_PAIRS:
            self._few = list(zip(self._rows_a, self._rows_b, strict=True))
            self._cells = columns.cells
            return
        self._boxes = SweptBoxes(self.motion)
        pairs = np.empty((3, count), np.intp)
        pairs[0], pairs[1], pairs[2] = rows_a, rows_b, 1
        self._index = pairs.T @ _indexer(width)
        self._sides = np.empty(self._index.shape)
        self._lesser, self._greater = self._sides[0], self._sides[1]
        self._tests = np.empty((count, 4), bool)
        self._packed_tests = self._tests.ravel().view(np.uint32)
        self._found = bytearray(count)
        self._is_found = np.frombuffer(self._found, bool)

    def overlapping(self, turns: dict[Entity, Turns]) -> list[tuple[int, int]]:
        """The pairs whose swept boxes overlap or share a boundary. With `turns`, maybe more."""
        if self._few is not None:
            return those_near(self._cells, self._few, turns)
        self._boxes.update(turns).take(self._index, None, self._sides, "clip")
        np.less_equal(self._lesser, self._greater, self._tests)
        np.equal(self._packed_tests, _ALL_FOUR, self._is_found)
        if 1 not in self._found:
            return []
        rows_a, rows_b = self._rows_a, self._rows_b
        return [(rows_a[index], rows_b[index]) for index in positions_of_true(self._found)]


def those_near(
    cells: Cells, pairs: list[tuple[int, int]], turns: dict[Entity, Turns]
) -> list[tuple[int, int]]:
    """`PairList.overlapping`, for a few pairs."""
    margin = 2 * farthest_turn(turns) if turns else 0.0
    for began, now, half_size in _AXES:
        starts, ends, halves = cells[began], cells[now], cells[half_size]
        kept, last = [], -1
        for a, b in pairs:
            if a != last:
                last, start, end, half = a, starts[a], ends[a], halves[a]
                if start > end:
                    start, end = end, start
                low, high = start - half - margin, end + half + margin
            start, half = starts[b], halves[b]
            if start - half > high:
                if ends[b] - half <= high:
                    kept.append((a, b))
            elif low <= start + half or low <= ends[b] + half:
                kept.append((a, b))
        if not kept:
            break
        pairs = kept
    return kept
