"""Moves at once all the walkers of a crowd that keep to the lanes of their last steps."""

import math

import numpy as np

from ecsarcade.core.clock import DT
from ecsarcade.core.columns import (
    FORM,
    HALF_HEIGHT,
    HALF_WIDTH,
    RATE,
    START_X,
    START_Y,
    VY,
    Floats,
    Rows,
    X,
    Y,
)
from ecsarcade.core.world import World
from ecsarcade.gameplay.walker import columns as own
from ecsarcade.gameplay.walker.lanes import MARGIN, Lane, Lanes
from ecsarcade.physics.broad_phase import overlapping
from ecsarcade.physics.columns import FLOORED, WALLED

_MOTION = X, Y, VY, START_X, START_Y, RATE
_Y, _VY, _START_Y, _RATE, _HALF_WIDTH, _GROUNDED, _STEP = 1, 2, 4, 5, 6, 8, 10  # in `values`
_END, _START, _HALF_SIZE = slice(0, 2), slice(3, 5), slice(6, 8)
#: A walker keeps its lane only while these stay as they were.
_FIXED = (
    HALF_WIDTH, HALF_HEIGHT, own.GROUNDED, own.GROUND_ID, own.STEP, own.TURN, own.CLIMBING,
    own.TROUBLED, own.DROPS, own.WISH_Y, own.STARTED,
)  # fmt: skip
_QUOTA = 32
_LEAST_RATE = math.ulp(0.0)


class Traffic:
    """For each walker, the least and the most that some columns may hold while it is in lane."""

    def __init__(self, world: World, lanes: Lanes, rows: Rows, earlier: "Traffic | None") -> None:
        self._world, self.lanes, self.rows = world, lanes, rows
        self._data, self._ids = world.columns.data, world.columns.ids[rows]
        self._has_edges = world.having("edges").count > 0
        self._fixed = _FIXED + (WALLED, FLOORED) * self._has_edges
        self._cells = np.array(_MOTION + self._fixed)[:, None] * self._data.shape[1] + rows
        self._bounds: Floats = np.full((2, *self._cells.shape), math.nan)
        if earlier and earlier.lanes is lanes and earlier._has_edges == self._has_edges:
            before = earlier.rows.searchsorted(rows).clip(max=len(earlier.rows) - 1)
            self._bounds = earlier._bounds.take(before, axis=2)
            self._bounds[0, 0, earlier._ids[before] != self._ids] = math.nan

    def serves(self, lanes: Lanes, rows: Rows) -> bool:
        world = self._world
        is_same = lanes is self.lanes and rows is self.rows and world.columns.data is self._data
        return is_same and self._has_edges == (world.having("edges").count > 0)

    def move(self) -> list[int]:
        """Returns the indices in `rows` of those that it has not moved."""
        values, (least, most) = self._data.take(self._cells), self._bounds
        keeps = np.logical_and.reduce((values >= least) & (values <= most))
        start = values[_START]
        back = start - values[_END]
        if self.lanes.terrain.has_movers:
            keeps[self._near_movers(values, np.abs(back))] = False
        # As `Lanes.stroll` has it, to the rounding and the sign of a zero.
        moved = start - back
        np.minimum(moved[_Y], most[_START_Y], out=moved[_Y])
        moved[_Y] += 0.0
        np.copyto(values[_END], moved, where=keeps)
        np.putmask(values[_VY], np.logical_and(keeps, values[_GROUNDED]), 0.0)
        self._data.put(self._cells[: _VY + 1], values[: _VY + 1])
        astray = (~keeps).nonzero()[0]
        # A large crowd finds its lanes over several ticks, each starting somewhere else.
        quota, unserved = _QUOTA + len(keeps) // 24, []
        if len(astray) > quota:
            astray = astray[values[_RATE][astray] != 0]
            astray = np.roll(astray, self._world.tick * quota)
            astray, unserved = astray[:quota], astray[quota:].tolist()
        return self._stroll_each(astray.tolist()) + unserved

    def _stroll_each(self, indices: list[int]) -> list[int]:
        cells, by_row, stuck = self._world.columns.cells, self._world.by_row, []
        for index in indices:
            row = self.rows.item(index)
            if cells[RATE][row] and cells[FORM][row]:
                if lane := self.lanes.stroll(by_row[row]):
                    self._enter(index, row, lane)
                else:
                    stuck.append(index)
        return stuck

    def _enter(self, index: int, row: int, lane: Lane) -> None:
        cells, (left, top, right, _, level, *_) = self._world.columns.cells, lane
        y, down, inf = cells[Y][row], cells[HALF_HEIGHT][row], math.inf
        if not cells[own.GROUNDED][row]:
            lowest = level - down - 2 * MARGIN
            least, most = [left, top, -inf, left, top], [right, lowest, inf, right, lowest]
        elif y + (level - (y + down)) == y:
            least, most = [left, y, 0.0, left, y], [right, inf, inf, right, y]
        else:
            return
        fixed = [cells[column][row] for column in self._fixed]
        self._bounds[:, :, index] = [*least, _LEAST_RATE, *fixed], [*most, inf, *fixed]

    def _near_movers(self, values: Floats, ways: Floats) -> Rows:
        """It looks at least as far as `Stride` does."""
        data, rows, start = self._data, self.rows, values[_START]
        reach = (ways[0] + ways[1]) * (1 + data[own.STEEPEST].take(rows)) + 1
        reach += (
            (data[own.CLIMB_SPEED].take(rows) + data[own.SPEED].take(rows)) * DT * values[_RATE]
        )
        half = values[_HALF_SIZE] + (reach + values[_STEP] + values[_HALF_WIDTH])
        around = np.concatenate([start - half, start + half])
        return overlapping(around, self.lanes.terrain.moving_boxes())[0]
