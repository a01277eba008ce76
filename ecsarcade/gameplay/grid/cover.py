"""Which of some entities are on which cells, for many questions at once.

A cell's key is its place in reading order. The answers are those of `Occupancy.rows_at`.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass
from functools import partial
from itertools import compress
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
_WANING = 0.99  # of patience in each tick, so that one bad spell does not last for ever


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
class _Serving:
    """A cover that answers single questions for as long as it holds."""

    cover: Cover | None
    #: The entities that it was made of, and how many of their kinds had been spawned by then.
    rows: Rows
    likeness: bytes
    spawns: int
    tick: int  # in which it was made
    missed: int  # questions of that tick, before it was made
    answered: int = 0
    stamp: object = None  # under which it was last found to hold


@dataclass(slots=True)
class _Asked:
    """The single questions about some kinds."""

    serving: _Serving | None = None
    tick: int = -1
    missed: int = 0  # in that tick, since the last cover ended
    #: The next cover waits for so many times `QUESTIONS_BEFORE_COVER`.
    patience: float = 1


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
        """For one question. None until there have been enough, unless the kinds stand still.

        It may still list the row of one that has been destroyed, which another type may have now.
        """
        stamp, asked = self._shapes.stamp(), self._asked[kinds]
        serving = asked.serving
        if serving is None or stamp is None or stamp != serving.stamp:
            serving = asked.serving = self._still_serving(asked, kinds) or self._next(asked, kinds)
            if serving is None:
                return None
            serving.stamp = stamp
        serving.answered += 1
        return serving.cover

    def _still_serving(self, asked: _Asked, kinds: tuple[str, ...]) -> _Serving | None:
        """Its cover, if that holds. If not, the next comes at once only if this one has paid."""
        world, serving = self._world, asked.serving
        if serving is None:
            return None
        world.spend(len(serving.rows) // 256)
        has_newcomers = self._spawns_of(kinds) != serving.spawns
        if not has_newcomers and likeness_of(world, serving.rows) == serving.likeness:
            return serving
        # One that outlasted its tick might have answered from that tick's start.
        answers = serving.answered + serving.missed * (serving.tick != world.tick)
        has_paid = answers >= _ANSWERS_THAT_PAY
        asked.patience = 0 if has_paid else min(2 * asked.patience + 1, _MOST_PATIENCE)
        return None

    def _next(self, asked: _Asked, kinds: tuple[str, ...]) -> _Serving | None:
        world = self._world
        if asked.tick != world.tick:
            asked.tick, asked.missed, asked.patience = world.tick, 0, asked.patience * _WANING
        if asked.missed < QUESTIONS_BEFORE_COVER * asked.patience:
            asked.missed += 1
            return None
        rows, missed, asked.missed = rows_among(world, kinds), asked.missed, 0
        cover, likeness = self.of(kinds, rows), self._kept[kinds][0]
        return _Serving(cover, rows, likeness, self._spawns_of(kinds), world.tick, missed)

    def _spawns_of(self, kinds: tuple[str, ...]) -> int:
        return sum(compress(self._world.type_spawns, types_among(self._world, kinds).data))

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
