"""Spreads over the open cells of the grid, to measure room and to find the shortest way."""

from bisect import bisect_left
from collections.abc import Iterator

import numpy as np

from ecsarcade.core.columns import Mask
from ecsarcade.core.roles import keeps
from ecsarcade.core.world import World
from ecsarcade.gameplay.grid.cells import Cell, Grid
from ecsarcade.gameplay.grid.cover import likeness_of, rows_among
from ecsarcade.physics.shape_index import ShapeIndex

#: What one `Flood` may keep of its searches: each is a bit for each cell, at each distance.
_MOST_BITS_KEPT = 1 << 24
_MOST_FLOODS, _MOST_SEARCHES = 4, 64


def _bits(mask: Mask) -> int:
    return int.from_bytes(np.packbits(mask, bitorder="little").tobytes(), "little")


class Flood:
    """Sets of cells as the bits of an integer, so that a whole front spreads in a few shifts."""

    def __init__(self, grid: Grid, kinds: tuple[str, ...]) -> None:
        self._board = grid
        self.open = _bits(~grid.taken(kinds))
        edge = np.zeros((grid.rows, grid.columns), np.bool_)
        edge[:, 0] = True
        self._first_column = _bits(edge)
        #: By start: the cells within 0, 1, 2… steps of it, as far as has been asked.
        self._searches: dict[int, list[int]] = {}
        self._bits_kept = 0

    def bit(self, cell: Cell | None) -> int:
        if cell is None or not self._board.holds(cell):
            return 0
        return 1 << cell[1] * self._board.columns + cell[0]

    def fronts(self, front: int, closed: int = 0) -> Iterator[int]:
        """The open cells that are 0, 1, 2… steps from these, if some more are `closed`."""
        unseen = self.open & ~closed
        while front:
            yield front
            unseen &= ~front
            front = self._beside(front) & unseen

    def _beside(self, cells: int) -> int:
        grid = self._board
        width, to_last_row = grid.columns, grid.columns * (grid.rows - 1)
        grid.world.spend(2 + width * grid.rows // 2048)
        first, last = cells & self._first_column, cells & self._first_column << width - 1
        spread = (cells ^ first) >> 1 | (cells ^ last) << 1 | cells << width | cells >> width
        if grid.wraps_across:
            spread |= first << width - 1 | last >> width - 1
        if grid.wraps_down:
            spread |= cells >> to_last_row | cells << to_last_row
        return spread

    def first_reaching(self, start: int, wanted: int) -> int | None:
        """Those of some cells that are the fewest steps from `start`, by a search that is kept.

        None if a search of one's own is better: at the first question, and on a huge grid.
        """
        if start not in self._searches:
            if len(self._searches) >= _MOST_SEARCHES:
                self._searches, self._bits_kept = {}, 0
            self._searches[start] = [start]
            return None
        reached = self._searches[start]
        while not reached[-1] & wanted:
            if self._bits_kept > _MOST_BITS_KEPT:
                return None
            if (further := reached[-1] | self._beside(reached[-1]) & self.open) == reached[-1]:
                return 0
            reached.append(further)
            self._bits_kept += self._board.columns * self._board.rows
        return reached[bisect_left(reached, True, key=lambda cells: cells & wanted != 0)] & wanted


@keeps()
class Floods:
    """A resource of the world. It keeps each flood for as long as the same cells are open."""

    def __init__(self, world: World) -> None:
        self._world, self._shapes = world, world.resource(ShapeIndex)
        self.learn_content()

    def learn_content(self) -> None:
        #: By the kinds that close cells: a stamp, what they were like, the boards, and the flood.
        self._kept: dict[tuple[str, ...], tuple[object, bytes, list[bytes], Flood]] = {}

    def around(self, kinds: tuple[str, ...]) -> Flood:
        world, stamp, kept = self._world, self._shapes.stamp(), self._kept.get(kinds)
        grid = world.resource(Grid)
        codes = [board.codes for board in grid.ground.boards] if grid.ground else []
        is_still = kept is not None and stamp is not None and stamp == kept[0]
        likeness = kept[1] if kept and is_still else likeness_of(world, rows_among(world, kinds))
        world.spend(10 + sum(map(len, codes)) // 4096 + (not is_still) * len(likeness) // 4096)
        if kept and likeness == kept[1] and codes == kept[2]:
            boards, flood = kept[2:]
        else:
            boards, flood = list(map(bytes, codes)), Flood(grid, kinds)
            if len(self._kept) >= _MOST_FLOODS:
                self._kept.clear()
        self._kept[kinds] = stamp, likeness, boards, flood
        return flood
