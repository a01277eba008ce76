"""The broad phase of a few against a crowd: one glance at a coarse map for each of the crowd."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ecsarcade.core.columns import Floats, Mask, Motion, Rows
from ecsarcade.core.entity_index import NO_ROWS
from ecsarcade.physics import broad_phase
from ecsarcade.physics.broad_phase import FARTHEST_CELL, extents, overlapping, swept_boxes

Marks = NDArray[np.uint8]
#: A cell's mark is 0 if it is near none of the few, 1 plus the index of the only one, or this.
SEVERAL = 255
_MOST_TOLD_APART = 100
_MOST_UNMAPPED = 3  # to draw a map costs more than to compare all with so few
_ROUNDING = 0.01  # pixels
_SMALL = 24.0  # pixels; what reaches farther is not looked up
_OUTWARD = np.array([[-1.0], [-1.0], [1.0], [1.0]])
_MAP_BITS = 8
_MAP_SIDE = 1 << _MAP_BITS
_WHOLE = 1.5 * (1 << 52)  # floats this large have no fractions


class Near(NamedTuple):
    boxes: Floats  # the swept boxes of the few
    rows: Rows  # those whose own may overlap one of them
    marks: Marks  # for each of those rows


def is_worth_thinning(few: int, many: int) -> bool:
    return many > broad_phase.CROWD and few * 32 < many


def roughly_near(few: Floats, each: Motion) -> Near:
    """`few` holds the first columns of some entities."""
    reached = extents(each, each.scratch)
    reach, large = reached.item(reached.argmax()), None
    if not reach <= _SMALL:
        reach, large = _SMALL, np.maximum(each.scratch_x, each.scratch_y) > _SMALL
    if few.shape[1] <= _MOST_UNMAPPED:
        return _near_each(swept_boxes(few), each, reach, large)
    boxes, cells, rounder = _coverage(few.tobytes(), few.shape, math.ceil(reach))
    if cells is None:
        return Near(boxes, np.arange(len(each.x)), np.full(len(each.x), SEVERAL, np.uint8))
    # What lies off the map lands on some other cell of it, which costs only a false alarm.
    across, down = np.add(each.position, rounder, each.scratch).view(np.int64)
    across <<= _MAP_BITS
    across += down
    across &= _MAP_SIDE * _MAP_SIDE - 1
    marks = cells.take(across, mode="clip")
    if large is not None:
        marks[large] = SEVERAL
    rows = (marks != 0).nonzero()[0]
    return Near(boxes, rows, marks.take(rows))


def _near_each(boxes: Floats, each: Motion, reach: float, large: Mask | None) -> Near:
    """With no map. Any that are `large` count as near."""
    is_near, reach = large, reach + _ROUNDING
    for left, top, right, bottom in boxes.T.tolist():
        is_inside = each.x >= left - reach
        is_inside &= each.x <= right + reach
        is_inside &= each.y >= top - reach
        is_inside &= each.y <= bottom + reach
        is_near = is_inside if is_near is None else is_near | is_inside
    rows = NO_ROWS if is_near is None else is_near.nonzero()[0]
    return Near(boxes, rows, np.full(len(rows), 1 if boxes.shape[1] == 1 else SEVERAL, np.uint8))


@lru_cache(maxsize=8)
def _coverage(few: bytes, shape: tuple[int, int], reach: int) -> tuple[Floats, Marks | None, float]:
    """Some entities' boxes, and a map of what lies within `reach`. Still ones keep theirs.

    Adding the third result to a coordinate rounds it to a cell, and leaves that cell's number in
    the float's lowest bits: several times quicker than a cast.
    """
    boxes = swept_boxes(np.frombuffer(few).reshape(shape))
    wide = boxes + reach * _OUTWARD
    lowest, highest = float(wide.min()), float(wide.max())
    if not max(-lowest, highest) <= FARTHEST_CELL * FARTHEST_CELL:
        return boxes, None, 0.0
    cell = math.ldexp(1.0, math.frexp((highest - lowest + 1) / (_MAP_SIDE - 4))[1])
    rounder = (_WHOLE - math.floor(lowest / cell)) * cell
    wide += rounder
    cells, spans = np.zeros((_MAP_SIDE, _MAP_SIDE), np.uint8), wide.view(np.int64) % _MAP_SIDE
    for (left, top, right, bottom), mark in zip(spans.T.tolist(), _marks_of(wide), strict=True):
        cells[left : right + 1, top : bottom + 1] = mark
    return boxes, cells, rounder


def _marks_of(boxes: Floats) -> list[int]:
    """For boxes that are rounded to cells."""
    if boxes.shape[1] > _MOST_TOLD_APART:
        return [SEVERAL] * boxes.shape[1]
    overlaps = np.bincount(overlapping(boxes, boxes)[0]).tolist()
    return [SEVERAL if count > 1 else mark for mark, count in enumerate(overlaps, 1)]
