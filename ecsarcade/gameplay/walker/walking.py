"""Moves each walker through the terrain, then fires its triggers and picks its animation."""

from collections.abc import Sequence
from operator import attrgetter, itemgetter

import numpy as np

from ecsarcade.core.columns import FORM, RATE, VY, Rows
from ecsarcade.core.entity import Entity
from ecsarcade.core.roles import keeps
from ecsarcade.core.system import System
from ecsarcade.gameplay.walker.columns import ANIMATE, CLIMBING, FACING, GROUNDED, WISH_X
from ecsarcade.gameplay.walker.crowd import CrowdStride
from ecsarcade.gameplay.walker.neighbours import Neighbours
from ecsarcade.gameplay.walker.outcome import Outcome, conclude, listeners
from ecsarcade.gameplay.walker.stride import Stride
from ecsarcade.physics.contacts import Contacts
from ecsarcade.physics.terrain import Terrain

#: More walkers than this move as a crowd.
FEW = 16

_POSE_KEYS = "animation", "playing", "flip_x"
_pose_of = itemgetter(*_POSE_KEYS)
_MOTIONS = (
    ("idle", True), ("walk", True), ("fall", True), ("jump", True),
    ("climb", False), ("climb", True)
)  # fmt: skip
#: By twice the index of a motion, plus 1 if it faces left.
_POSES = [(*motion, flips) for motion in _MOTIONS for flips in (False, True)]


@keeps()
class WalkingSystem(System):
    name, components = "walker", ("walker",)

    def start_level(self) -> None:
        self._neighbours: Neighbours | None = None

    def process(self) -> None:
        world = self.world
        group = world.having("walker")
        if not group.count:
            return
        terrain = world.resource(Terrain)
        terrain.refresh()
        listens = world.game.derive(listeners, listeners)
        outcomes: list[Outcome] = []
        singles: Sequence[Entity]
        if is_crowd := group.count > FEW:
            crowd = CrowdStride(world, group.rows)
            self._neighbours = crowd.find_neighbours(terrain, self._neighbours)
            outcomes, rows = crowd.take(terrain, self._neighbours)
            singles = world.at(rows)
        else:
            singles = group.entities
        cells = world.columns.cells
        for entity in singles:
            row = entity.row
            if cells[RATE][row] and cells[FORM][row]:
                outcomes.append(Stride(world, terrain, entity, listens[entity.prefab.index].ledge))
                if cells[ANIMATE][row] and not is_crowd:
                    self._animate(entity)
        if is_crowd:
            self._animate_crowd(group.rows)
            outcomes.sort(key=attrgetter("entity.id"))
        contacts, news = world.resource(Contacts), []
        for each in outcomes:
            if happenings := conclude(world, contacts, each, listens[each.entity.prefab.index]):
                news.append((each.entity, happenings))
        # Rules wait until all have moved, since they may change the terrain.
        for entity, happenings in news:
            for trigger, names in happenings:
                world.rules.fire(entity, trigger, names=names)

    def _animate(self, entity: Entity) -> None:
        cells, row = entity.cells, entity.row
        if cells[CLIMBING][row]:
            motion = 4 + (cells[VY][row] != 0)
        elif cells[GROUNDED][row]:
            motion = cells[WISH_X][row] != 0
        else:
            motion = 2 + (cells[VY][row] < 0)
        self._show(entity, _POSES[2 * motion + (cells[FACING][row] < 0)])

    def _animate_crowd(self, rows: Rows) -> None:
        data, by_row = self.world.columns.data, self.world.by_row
        rows = rows[data[ANIMATE].take(rows).nonzero()[0]]
        if not len(rows):
            return
        rows = rows[data[RATE][rows] * data[FORM][rows] != 0]
        vy = data[VY][rows]
        motions = np.where(data[GROUNDED][rows], data[WISH_X][rows] != 0, 2 + (vy < 0))
        motions = np.where(data[CLIMBING][rows], 4 + (vy != 0), motions)
        poses = 2 * motions + (data[FACING][rows] < 0)
        for row, pose in zip(rows.tolist(), poses.tolist(), strict=True):
            self._show(by_row[row], _POSES[pose])

    def _show(self, entity: Entity, pose: tuple[str, bool, bool]) -> None:
        look = entity.parts.get("look")
        if look is not None and _pose_of(look) != pose:
            self.world.put(entity, "look", look | dict(zip(_POSE_KEYS, pose, strict=True)))
