"""Picks the animation of each walker that has `animate`, and which way it faces."""

from operator import is_not

import numpy as np

from ecsarcade.core.changes import Change
from ecsarcade.core.columns import VY, Rows
from ecsarcade.core.entity import Entity
from ecsarcade.core.parts import FIELD_COLUMNS, Parts
from ecsarcade.core.world import World
from ecsarcade.gameplay.walker.columns import CLIMBING, FACING, GROUNDED, WISH_X

#: Each motion's animation, and whether that plays.
_MOTIONS = (
    ("idle", True), ("walk", True), ("fall", True), ("jump", True),
    ("climb", False), ("climb", True)
)  # fmt: skip
_REMEMBERED = 1024


class Poses:
    """It serves until the game is edited."""

    def __init__(self, world: World) -> None:
        self._world, self._flips = world, FIELD_COLUMNS["look"]["flip_x"].column
        self._changes: dict[tuple[Parts, int], Change] = {}
        #: The crowd's rows, and each one's parts and motion as `show_crowd` last left them.
        self._last: tuple[Rows, list[Parts], Rows] | None = None

    def show(self, entity: Entity) -> None:
        cells, row = entity.cells, entity.row
        if cells[CLIMBING][row]:
            motion = 4 + (cells[VY][row] != 0)
        elif cells[GROUNDED][row]:
            motion = cells[WISH_X][row] != 0
        else:
            motion = 2 + (cells[VY][row] < 0)
        if (look := entity.parts_column[row].get("look")) is None:
            return
        if (look["animation"], look["playing"]) != _MOTIONS[motion]:
            self._world.apply(entity, self._change(entity.parts_for("look"), motion))
        if cells[self._flips][row] != (flips := cells[FACING][row] < 0):
            self._world.set_field(
                entity, self._world.game.registry.properties["look.flip_x"], flips
            )

    def show_crowd(self, rows: Rows) -> None:
        """`show`, for those for whom something has changed."""
        columns = self._world.columns
        data, parts_of = columns.arrays, columns.parts.__getitem__
        vy, parts = data[VY][rows], list(map(parts_of, rows.tolist()))
        motions = np.where(data[GROUNDED][rows], data[WISH_X][rows] != 0, 2 + (vy < 0))
        motions = np.where(data[CLIMBING][rows], 4 + (vy != 0), motions)
        is_stale = np.ones(len(rows), bool)
        if self._last and self._last[0] is rows:
            is_stale = np.fromiter(map(is_not, parts, self._last[1]), bool, len(rows))
            is_stale |= motions != self._last[2]
            is_stale |= data[self._flips][rows] != (data[FACING][rows] < 0)
        for index in is_stale.nonzero()[0].tolist():
            self.show(self._world.by_row[row := rows.item(index)])
            parts[index] = parts_of(row)
        self._last = rows, parts, motions

    def _change(self, parts: Parts, motion: int) -> Change:
        if (parts, motion) not in self._changes:
            if len(self._changes) >= _REMEMBERED:
                self._changes.clear()
            pose = dict(zip(("animation", "playing"), _MOTIONS[motion], strict=True))
            change = self._world.changes.put(parts, "look", parts["look"] | pose, pose)
            self._changes[parts, motion] = change
        return self._changes[parts, motion]
