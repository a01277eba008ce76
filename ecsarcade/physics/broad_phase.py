"""Finds the pairs of boxes that overlap, in time that grows with the boxes and not their product.

Boxes are arrays of four rows: left, top, right, bottom.
"""

import numpy as np

from ecsarcade.core.cached import cached
from ecsarcade.core.columns import (
    HALF_HEIGHT,
    HALF_SIZE,
    HALF_WIDTH,
    POSITION,
    START,
    Cells,
    Floats,
    Mask,
    Motion,
    Rows,
)
from ecsarcade.core.entity import Entity
from ecsarcade.core.world import Ring
from ecsarcade.physics.course import Turns
from ecsarcade.physics.ring import images_within, laps_of
from ecsarcade.physics.shapes import Box
from ecsarcade.schema import limits
from ecsarcade.schema.errors import Fault

_FEW_PAIRS = 50_000  # up to here, comparing all with all is quicker than a grid
_SHORT_ROW, _ONE_BUFFER = 256, 4096
_FEW_FOUND = 256  # past so many, `np.divmod` is slower than three calls
_FEWEST_SLOTS = 1024
_GOLDEN = 0.618  # a stride of this share of a table spreads any patch of cells evenly over it
CROWD = 1024
FARTHEST_CELL = float(1 << 20)
_NONE: Rows = np.zeros(0, np.intp)


def swept_boxes(data: Floats) -> Floats:
    """Boxes around the straight way that each entity went in this tick."""
    boxes = np.empty((4, data.shape[1]))
    start, end, half, low, high = data[START], data[POSITION], data[HALF_SIZE], boxes[:2], boxes[2:]
    np.minimum(start, end, out=low)
    np.maximum(start, end, out=high)
    low -= half
    high += half
    return boxes


class SweptBoxes:
    """`swept_boxes` of all the rows of a `Motion`, tick after tick in one array."""

    def __init__(self, each: Motion) -> None:
        self._boxes = np.empty((4, len(each.x)))
        self._views = each.start, each.position, each.half_size, self._boxes[:2], self._boxes[2:]

    @cached
    def sides(self) -> Cells:
        """The lefts, tops, rights and bottoms, as views that give Python floats."""
        return [side.data for side in self._boxes]

    def update(self, turns: dict[Entity, Turns]) -> Floats:
        start, end, half, low, high = self._views
        np.minimum(start, end, out=low)
        np.maximum(start, end, out=high)
        low -= half
        high += half
        if turns:
            widen(self._boxes, turns)
        return self._boxes


def widen(boxes: Floats, turns: dict[Entity, Turns]) -> None:
    """Make the swept boxes of all rows cover the turns that bouncers took."""
    sides = boxes.data
    for entity, path in turns.items():
        if entity.alive:
            cells, row = entity.cells, entity.row
            across, down = cells[HALF_WIDTH][row], cells[HALF_HEIGHT][row]
            for _, x, y in path:
                if x - across < sides[0, row]:
                    sides[0, row] = x - across
                elif x + across > sides[2, row]:
                    sides[2, row] = x + across
                if y - down < sides[1, row]:
                    sides[1, row] = y - down
                elif y + down > sides[3, row]:
                    sides[3, row] = y + down


def positions_of_true(mask: bytes | bytearray) -> list[int]:
    """Quicker than NumPy's `nonzero`, where they are few."""
    found, index = [], mask.find(1)
    while index >= 0:
        found.append(index)
        index = mask.find(1, index + 1)
    return found


def extents(each: Motion, out: Floats | None = None) -> Floats:
    """How far from its position each entity has reached in this tick, along each axis."""
    reached: Floats = np.subtract(each.position, each.start, out)
    np.abs(reached, reached)
    reached += each.half_size
    return reached


def within(boxes: Floats, box: Box) -> Rows:
    """Indices of the boxes that overlap one box, or share a boundary with it."""
    near: Mask = (boxes[0] <= box[2]) & (boxes[2] >= box[0])
    near &= (boxes[1] <= box[3]) & (boxes[3] >= box[1])
    return near.nonzero()[0]


def overlapping(a: Floats, b: Floats) -> tuple[Rows, Rows]:
    """Indices into `a` and `b` of each pair that overlaps or shares a boundary."""
    count_a, count_b = a.shape[1], b.shape[1]
    if count_a > count_b:  # the longer side goes in NumPy's inner loop
        in_b, in_a = overlapping(b, a)
        return in_a, in_b
    if count_a * count_b <= _FEW_PAIRS or count_a <= 4:
        if count_b <= _SHORT_ROW or count_a * count_b <= _ONE_BUFFER:
            return _all_with_all(a, b)
        with np.errstate():
            np.setbufsize(_SHORT_ROW)  # or NumPy copies each row into a buffer, at twice the cost
            return _all_with_all(a, b)
    sides_a, sides_b = _longer_sides(a), _longer_sides(b)
    largest_b, usual_b = _largest_and_usual(sides_b)
    if largest_b > usual_b:
        parts = [(part, overlapping(a, b[:, part])) for part in _divide(sides_b, usual_b)]
        return _joined([(in_a, part[in_b]) for part, (in_a, in_b) in parts])
    largest_a, usual_a = _largest_and_usual(sides_a)
    if largest_a > usual_a:
        parts = [(part, overlapping(a[:, part], b)) for part in _divide(sides_a, usual_a)]
        return _joined([(part[in_a], in_b) for part, (in_a, in_b) in parts])
    return _by_grid(a, b, largest_b, 1.01 * (largest_a + largest_b) + 1)


def overlapping_across(ring: Ring, a: Floats, b: Floats) -> tuple[Rows, Rows]:
    """`overlapping`, for the pairs that do so across a seam. A pair may come more than once."""
    if not b.size:
        return _NONE, _NONE
    bounds = np.concatenate([b[:2].min(axis=1), b[2:].max(axis=1)])
    which, _, images = images_within(a, laps_of(ring)[1:], bounds)
    if not len(which):
        return _NONE, _NONE
    in_images, in_b = overlapping(images, b)
    return which.take(in_images), in_b


def _all_with_all(a: Floats, b: Floats) -> tuple[Rows, Rows]:
    near = a[:2, :, None] <= b[2:, None]
    near &= a[2:, :, None] >= b[:2, None]
    found, count_b = (near[0] & near[1]).ravel().nonzero()[0], b.shape[1] or 1
    if len(found) <= _FEW_FOUND:
        return np.divmod(found, count_b)
    in_a = found // count_b
    return in_a, found - in_a * count_b


def _longer_sides(boxes: Floats) -> Floats:
    sides: Floats = np.maximum(boxes[2] - boxes[0], boxes[3] - boxes[1])
    return sides


def _largest_and_usual(sides: Floats) -> tuple[float, float]:
    """The second is the most that is not far above the mean."""
    return sides.item(sides.argmax()), 4 * float(np.add.reduce(sides)) / len(sides) + 8


def _divide(sides: Floats, limit: float) -> tuple[Rows, Rows]:
    return (sides <= limit).nonzero()[0], (sides > limit).nonzero()[0]


def _joined(parts: list[tuple[Rows, Rows]]) -> tuple[Rows, Rows]:
    return np.concatenate([a for a, _ in parts]), np.concatenate([b for _, b in parts])


def _by_grid(a: Floats, b: Floats, reach: float, cell: float) -> tuple[Rows, Rows]:
    """Each of `b` lies in the cell of its top-left corner. Each of `a` looks in 2 by 2 at most.

    Cells share the slots of a table, so the grid needs no bounds; the last test drops far boxes.
    The cell below another has the next slot, so one range of slots serves for both.
    """
    count, slots = a.shape[1], max(_FEWEST_SLOTS, 2 << b.shape[1].bit_length())
    across, down = _cells(np.concatenate([a[:2] - reach, a[2:], b[:2]], 1), cell)
    across *= int(slots * _GOLDEN) | 1
    homes = (across[2 * count :] + down[2 * count :]) & (slots - 1)
    order = homes.astype(np.uint16).argsort(kind="stable") if slots <= 1 << 16 else homes.argsort()
    starts = np.zeros(slots + 2, np.intp)
    np.bincount(homes, minlength=slots).cumsum(out=starts[1:-1])
    starts[-1] = starts[-2] + starts[1]  # the first slot follows the last
    strips, top = across[: 2 * count].reshape(2, -1), down[:count]
    sought = (strips + top) & (slots - 1)
    begins = starts.take(sought)
    sought += down[count : 2 * count] - top + 1
    lengths = starts.take(sought) - begins
    lengths[1] *= strips[0] != strips[1]
    in_a, places = _ranges(begins.ravel(), lengths.ravel())
    in_a, in_b = in_a % count, order.take(places, mode="wrap")
    pair_a, pair_b = a.take(in_a, axis=1), b.take(in_b, axis=1)
    hit = (pair_a[:2] <= pair_b[2:]) & (pair_a[2:] >= pair_b[:2])
    kept = (hit[0] & hit[1]).nonzero()[0]
    return in_a[kept], in_b[kept]


def _cells(points: Floats, cell: float) -> Rows:
    scaled = points * (1 / cell)
    scaled += FARTHEST_CELL  # makes it positive, so that the cast rounds down
    np.maximum(scaled, 0.0, out=scaled)
    return np.minimum(scaled, 2 * FARTHEST_CELL, out=scaled).astype(np.intp)


def _ranges(begins: Rows, lengths: Rows) -> tuple[Rows, Rows]:
    """For begins [7, 1] and lengths [2, 3]: owners [0, 0, 1, 1, 1] and places [7, 8, 1, 2, 3]."""
    ends = lengths.cumsum(dtype=np.int64)  # rows have 32 bits in a page
    if ends[-1] > 10 * limits.CONTACT_PAIRS:
        raise too_many_pairs()
    owners = np.arange(len(lengths)).repeat(lengths)
    return owners, (begins + lengths - ends).astype(np.intp).take(owners) + np.arange(len(owners))


def too_many_pairs() -> Fault:
    return Fault(
        f"past the limit of {limits.CONTACT_PAIRS:,} near pairs of shapes in one tick; "
        "too many things that can touch lie in one spot"
    )
