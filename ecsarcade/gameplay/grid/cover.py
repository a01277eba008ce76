"""Which of some entities are on which cells, for many questions at once.

A cell's key is its place in reading order. The answers are those of `Occupancy.rows_at`.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from ecsarcade.core.cached import cached
from ecsarcade.core.columns import HALF_SIZE, POSITION, Floats, Mask, Rows
from ecsarcade.core.prefab import Prefab
from ecsarcade.core.world import World
from ecsarcade.gameplay.grid.occupancy import cells_spanned
from ecsarcade.maths.ranges import total, unrolled
from ecsarcade.physics.shape_index import ShapeIndex

#: A cover is not made of more cells than so many, and so many for each entity.
_MOST_CELLS, _MOST_CELLS_EACH = 20_000, 16
_MOST_KEPT = 32
_CELLS_A_SEARCH = 4  # a table of so many takes about as long to make as one key takes to find
#: So many questions in one tick take about as long as making a cover.
QUESTIONS_BEFORE_COVER = 8
_ANSWERS_THAT_PAY, _MOST_PATIENCE = 24, 32


class Cover:
    """Pairs of a key and a row, in order of key and then of id."""

    def __init__(self, world: World, keys: Rows, rows: Rows) -> None:
        order = keys.argsort(kind="stable")
        self._world, self._keys, self._rows = world, keys.take(order), rows.take(order)
        self._searches = 0

    def on(self, keys: Rows) -> tuple[Rows, Rows]:
        """Each index into `keys`, in order, with the row of each entity on that cell."""
        starts = self._pairs_before(keys)
        counts = self._pairs_before(keys + 1) - starts
        self._world.spend(total(counts) // 2)
        which, places = unrolled(starts, counts)
        return which, self._rows.take(places)

    def rows_on(self, key: int) -> list[int]:
        """`on`, for one cell."""
        keys, rows = self._views
        first = bisect_left(keys, key)
        found: list[int] = rows[first : bisect_right(keys, key, first)].tolist()
        return found

    @cached
    def _views(self) -> tuple[Any, Any]:
        return self._keys.data, self._rows.data

    def has_any_on(self, keys: Rows) -> Mask:
        if not len(self._keys):
            return np.zeros(len(keys), np.bool_)
        found: Mask = self._keys.take(self._pairs_before(keys), mode="clip") == keys
        return found

    def _pairs_before(self, keys: Rows) -> Rows:
        """How many have a lower key: by a search, or once those have cost enough, from a table."""
        self._searches += len(keys)
        if len(self._keys) and self._searches * _CELLS_A_SEARCH > self._keys.item(-1):
            return self._starts.take(keys, mode="clip")
        return self._keys.searchsorted(keys)

    @cached
    def _starts(self) -> Rows:
        """By key, how many of its pairs have a lower one."""
        return np.bincount(self._keys + 1).cumsum()

    @cached
    def key_set(self) -> frozenset[int]:
        return frozenset(self._keys.tolist())


def likeness_of(world: World, rows: Rows) -> bytes:
    """It is the same for as long as some entities have the same rows, places and sizes."""
    data = world.columns.data
    return rows.tobytes() + b"".join([data[p].take(rows, 1).data for p in (POSITION, HALF_SIZE)])


def rows_among(world: World, kinds: tuple[str, ...]) -> Rows:
    """Those of any of some kinds, in order of id."""
    if len(kinds) == 1:
        return world.of_kind(kinds[0]).ordered_rows
    return world.of_types((Cover, kinds), partial(_is_among, kinds)).ordered_rows


def types_among(world: World, kinds: tuple[str, ...]) -> Mask:
    return world.type_table((Cover, kinds), partial(_is_among, kinds))


def _is_among(kinds: tuple[str, ...], prefab: Prefab) -> bool:
    return any(map(prefab.kinds.__contains__, kinds))


@dataclass(slots=True)
class _Asked:
    """The single questions about some kinds."""

    tick: int = -1
    count: int = 0  # in that tick
    cover: Cover | None = None
    stamp: object = None  # under which the cover was found to hold
    has_lasted: bool = False  # the cover was the same when it was last looked for
    answered: int = 0  # by the cover
    patience: int = 1  # it doubles with each cover that has answered too few


class Covers:
    """Keeps each cover for as long as its entities stay as they are."""

    def __init__(self, world: World, corner: Floats, side: float, size: tuple[int, int]) -> None:
        self._world, self._shapes = world, world.resource(ShapeIndex)
        self._corner, self._side, self._size = corner, side, np.array(size, float)[:, None]
        self._kept: dict[Hashable, tuple[bytes, Cover | None]] = {}
        self._asked: dict[tuple[str, ...], _Asked] = defaultdict(_Asked)

    def of_kinds(self, kinds: tuple[str, ...]) -> Cover | None:
        return self.of(kinds, rows_among(self._world, kinds))

    def if_often_asked(self, kinds: tuple[str, ...]) -> Cover | None:
        """For one question. None until there have been enough, unless the kinds stand still."""
        world, stamp, asked = self._world, self._shapes.stamp(), self._asked[kinds]
        if stamp is not None and stamp == asked.stamp:
            asked.answered += 1
            return asked.cover
        asked.count, asked.tick = asked.count + 1 if asked.tick == world.tick else 1, world.tick
        if asked.count <= QUESTIONS_BEFORE_COVER * asked.patience and not asked.has_lasted:
            return None
        cover = self.of_kinds(kinds)
        asked.has_lasted = cover is asked.cover and cover is not None
        if cover is not asked.cover:
            has_paid = asked.cover is None or asked.answered >= _ANSWERS_THAT_PAY
            asked.patience = 1 if has_paid else min(2 * asked.patience, _MOST_PATIENCE)
            asked.count = asked.answered = 0
        asked.answered += 1
        asked.stamp, asked.cover = stamp, cover
        return cover

    def of(self, purpose: Hashable, rows: Rows) -> Cover | None:
        """The rows are in order of id. None if their shapes are too large, wherever they are."""
        self._world.spend(len(rows) // 256)
        likeness = likeness_of(self._world, rows)
        if (kept := self._kept.get(purpose)) is None or kept[0] != likeness:
            if len(self._kept) >= _MOST_KEPT:
                self._kept.clear()
            kept = self._kept[purpose] = likeness, self._make(rows)
        return kept[1]

    def _make(self, rows: Rows) -> Cover | None:
        corner, side, size, data = self._corner, self._side, self._size, self._world.columns.data
        places, halves = data[POSITION].take(rows, 1), data[HALF_SIZE].take(rows, 1)
        first, last = cells_spanned(places, halves, corner, side)
        if not np.count_nonzero(first != last):
            is_inside = (first >= 0.0) & (first < size)
            kept = (is_inside[0] & is_inside[1]).nonzero()[0]
            keys = (first[1] * size.item(0) + first[0]).take(kept).astype(np.intp)
            self._world.spend(len(rows) // 16)
            return Cover(self._world, keys, rows.take(kept))
        reaches = np.maximum(halves, side / 2)
        covered = np.minimum(2 * reaches / side, size).prod(axis=0).sum()  # or nearly
        if covered > _MOST_CELLS + _MOST_CELLS_EACH * len(rows):
            return None
        first = np.minimum(np.maximum(first, 0.0), size)
        sides = np.maximum(np.minimum(last + 1.0, size) - first, 0.0)
        areas = sides[0] * sides[1]
        which, turn = unrolled(0, areas.astype(np.intp))
        self._world.spend(len(which) // 16)
        cells = first.take(which, 1)
        if turn.any():
            cells[::-1] += np.divmod(turn, sides[0].astype(np.intp).take(which))
        offsets = places.take(which, 1) - (corner + (cells + 0.5) * side)
        reaches = reaches.take(which, 1)
        is_on = (-reaches <= offsets) & (offsets < reaches)
        kept = (is_on[0] & is_on[1]).nonzero()[0]
        keys = (cells[1] * size.item(0) + cells[0]).astype(np.intp)
        return Cover(self._world, keys.take(kept), rows.take(which.take(kept)))
