"""The cells that many movers are about to enter, and what bars them."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ecsarcade.core.columns import POSITION, Floats, Mask, Rows
from ecsarcade.core.world import World
from ecsarcade.crowds.values import same_in_all
from ecsarcade.gameplay.grid.cells import WAY_VECTORS, Grid
from ecsarcade.gameplay.grid.columns import BARRIERS
from ecsarcade.maths.distinct import distinct

_FARTHEST = 2.0**40  # cells; far beyond, a step of one is lost in rounding


class Targets(NamedTuple):
    """For each mover. Cells are pairs of a column and a row."""

    origins: Floats
    cells: Floats
    keys: Rows  # of `cells`, where they are on the grid
    is_on_grid: Mask
    is_solid: Mask | None  # None in a game with no solid board

    @property
    def is_open(self) -> Mask:
        """Entities aside. It is a new array."""
        return self.is_on_grid.copy() if self.is_solid is None else self.is_on_grid & ~self.is_solid


def targets_of(world: World, rows: Rows, ways: Rows) -> Targets | None:
    """None if one of them is too far away."""
    grid = world.resource(Grid)
    origins = np.floor((world.columns.data[POSITION].take(rows, 1) - grid.corner) / grid.side) + 0.0
    if not np.abs(origins).max() < _FARTHEST:
        return None
    across, down = cells = origins + WAY_VECTORS.take(ways, 1)
    if grid.wraps_across:
        across %= grid.columns
    if grid.wraps_down:
        down %= grid.rows
    is_on_grid = (np.minimum(across, down) >= 0.0) & (across < grid.columns) & (down < grid.rows)
    is_solid = None
    if grid.ground:
        is_solid = is_on_grid & grid.ground.solid_at(*grid.centres(cells))
    keys = (down * grid.columns + across).astype(np.intp)
    return Targets(origins, cells, keys, is_on_grid, is_solid)


def by_barriers(world: World, rows: Rows, among: Mask) -> Iterator[tuple[tuple[str, ...], Rows]]:
    """Each `blocked_by` that is not empty, with the indices of the movers that have it."""
    codes = world.columns.arrays[BARRIERS].take(rows)
    only = same_in_all(codes)
    for code in [only] if type(only) is float else distinct(codes).tolist():
        if code and len(some := (among & (codes == code)).nonzero()[0]):
            yield world.columns.parts[rows.item(some.item(0))]["grid_mover"]["blocked_by"], some


def can_step(world: World, rows: Rows, ways: Rows) -> Mask | None:
    """What `turns.can_step` gives for each. None if that is not quickly told."""
    if (targets := targets_of(world, rows, ways)) is None:
        return None
    is_open = targets.is_open
    for kinds, some in by_barriers(world, rows, is_open):
        if (cover := world.resource(Grid).covers.of_kinds(kinds)) is None:
            return None
        is_open[some] = ~cover.has_any_on(targets.keys.take(some))
    return is_open
