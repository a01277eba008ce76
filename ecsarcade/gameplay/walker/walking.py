"""Moves each walker through the terrain, then fires its triggers and picks its animation."""

from collections.abc import Sequence
from operator import attrgetter, itemgetter

import numpy as np

from ecsarcade.core.columns import FORM, RATE, VY, Rows
from ecsarcade.core.entity import Entity, by_id
from ecsarcade.core.roles import keeps
from ecsarcade.core.system import System
from ecsarcade.gameplay.walker.columns import ANIMATE, CLIMBING, FACING, GROUNDED, WISH_X
from ecsarcade.gameplay.walker.crowd import CrowdStride
from ecsarcade.gameplay.walker.lanes import Lanes
from ecsarcade.gameplay.walker.neighbours import Neighbours
from ecsarcade.gameplay.walker.outcome import Outcome, conclude, listeners
from ecsarcade.gameplay.walker.stride import Stride
from ecsarcade.gameplay.walker.traffic import Traffic
from ecsarcade.physics.contacts import Contacts
from ecsarcade.physics.terrain import Terrain

#: More walkers than this move as a crowd.
FEW = 16
#: Once lanes have left too many walkers in so many ticks, they are not tried for a while.
_MOST_MISSES, _PAUSE = 48, 900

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
        self._lanes: Lanes | None = None
        self._traffic: Traffic | None = None
        self._tries_lanes_at = self._misses = 0

    def process(self) -> None:
        world = self.world
        group = world.having("walker")
        if not group.count:
            return
        terrain = world.resource(Terrain)
        terrain.refresh()
        listens = world.game.derive(listeners, listeners)
        lanes = self._lanes
        if lanes is None or lanes.still is not terrain.still or lanes.field != world.field:
            lanes = self._lanes = Lanes(world, terrain)
        outcomes: list[Outcome] = []
        singles: Sequence[Entity]
        if is_crowd := group.count > FEW:
            outcomes, rows = self._move_crowd(lanes, group.rows)
            singles = sorted(map(world.by_row.__getitem__, rows), key=by_id)
        else:
            singles = group.entities
        cells = world.columns.cells
        for entity in singles:
            row = entity.row
            if cells[RATE][row] and cells[FORM][row]:
                if is_crowd or not lanes.stroll(entity):
                    hears_ledges = listens[entity.prefab.index].ledge
                    outcomes.append(Stride(world, terrain, entity, hears_ledges))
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

    def _move_crowd(self, lanes: Lanes, rows: Rows) -> tuple[list[Outcome], list[int]]:
        """Returns the outcomes that matter, and the rows that must still be moved one by one.

        Lanes are quickest while nearly all keep to them. `CrowdStride` costs the same whatever
        the walkers meet. Both give the same result, so the choice is no part of the state.
        """
        world, traffic, left = self.world, self._traffic, None
        if world.tick >= self._tries_lanes_at:
            if traffic is None or not traffic.serves(lanes, rows):
                traffic = self._traffic = Traffic(world, lanes, rows, traffic)
            left = traffic.move()
            if len(left) <= FEW // 2 + len(rows) // 128:
                self._misses = max(0, self._misses - 1)
                return [], [rows.item(index) for index in left]
            self._misses += 1
            if self._misses >= _MOST_MISSES:
                self._misses, self._tries_lanes_at = 0, world.tick + _PAUSE
        crowd = CrowdStride(world, rows, left)
        self._neighbours = crowd.find_neighbours(lanes.terrain, self._neighbours)
        outcomes, odd = crowd.take(lanes.terrain, self._neighbours)
        return outcomes, odd.tolist()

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
