"""Keeps positions inside a field that is a ring."""

import numpy as np

from ecsarcade.core.columns import POSITION, START, Mask, Rows
from ecsarcade.core.game import Game
from ecsarcade.core.roles import keeps
from ecsarcade.core.system import System
from ecsarcade.core.world import Ring, World
from ecsarcade.physics.ring import short
from ecsarcade.physics.ways import Ways


@keeps()
class WrapSystem(System):
    """Runs after the last rule, since rules move and spawn things. Movement and edges wrap too."""

    name = "ring"

    @classmethod
    def is_needed(cls, game: Game) -> bool:
        return game.uses("setting", "field_wraps")

    def process(self) -> None:
        wrap_positions(self.world, self.world.ring)


def wrap_positions(world: World, ring: Ring) -> None:
    """A tick's whole way shifts with its end, so that sweeps and drawing see no jump."""
    each = world.columns.motion
    for axis, period in enumerate(ring):
        if not period:
            continue
        ends, starts = each.position[axis], each.start[axis]
        low, high = world.field[axis], world.field[axis + 2]
        if not len(rows := _on_field(world, (ends < low) | (ends >= high))):
            continue
        old = ends[rows]
        new = old - period * ((old - low) // period)
        new[~((low <= new) & (new < high))] = low  # by rounding
        starts[rows], ends[rows] = new + (starts[rows] - old), new
        world.columns.jumps += 1
        if turns := world.resource(Ways).turns:
            for row, amount in zip(rows.tolist(), (new - old).tolist(), strict=True):
                if path := turns.get(world.by_row[row]):
                    dx, dy = (0.0, amount) if axis else (amount, 0.0)
                    path[:] = [(moment, x + dx, y + dy) for moment, x, y in path]


def shorten_ways(world: World, ring: Ring) -> None:
    """A tween goes on from where it would be with no seam, which may be laps from its entity."""
    data = world.columns.used
    for period, ends, starts in zip(ring, data[POSITION], data[START], strict=True):
        if period and len(rows := _on_field(world, np.abs(ends - starts) > period / 2)):
            starts[rows] = ends[rows] - short(ends[rows] - starts[rows], period)


def _on_field(world: World, is_wanted: Mask) -> Rows:
    """Those of some rows that hold an entity whose place is in the field and not on the screen."""
    parts, rows = world.columns.parts, is_wanted.nonzero()[0]
    if len(rows):
        rows = rows[world.columns.ids.take(rows) != 0]
        rows = rows[[not parts[row].get("look", {}).get("fixed") for row in rows.tolist()]]
    return rows
