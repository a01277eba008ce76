"""Moves each walker through the terrain, then fires its triggers and picks its animation."""

from collections.abc import Sequence
from operator import attrgetter, itemgetter

import numpy as np

from ecsarcade.core.columns import FORM, RATE, VY, Rows
from ecsarcade.core.entity import Entity
from ecsarcade.core.roles import keeps
from ecsarcade.core.system import System
from ecsarcade.gameplay.walker.columns import ANIMATE, CLIMBING, FACING, GROUNDED, WISH_X, ground_of
from ecsarcade.gameplay.walker.crowd import CrowdStride
from ecsarcade.gameplay.walker.fitting import Fitting
from ecsarcade.gameplay.walker.lanes import Lanes
from ecsarcade.gameplay.walker.outcome import Listens, Outcome, conclude, listeners
from ecsarcade.gameplay.walker.stride import Stride
from ecsarcade.physics.contacts import Contacts
from ecsarcade.physics.sweeps import Sweeps
from ecsarcade.physics.terrain import Terrain
from ecsarcade.revisions import sweeps_all_motion

#: More walkers than this move as a crowd.
FEW = 16
_MOST_STOREYS = 16

_BY_ID = attrgetter("entity.id")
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
        self._crowd: CrowdStride | None = None
        self._lanes: Lanes | None = None
        self._cramped: dict[Entity, Entity | None] = {}

    def process(self) -> None:
        world = self.world
        group = world.having("walker")
        if not group.count:
            return
        terrain, fitting = world.resource(Terrain), world.resource(Fitting)
        fitting.fit_all(has_moved=False)
        self._cramped = fitting.cramped
        terrain.refresh()
        listens = world.game.derive(listeners, listeners)
        if group.count > FEW and not terrain.ground:
            outcomes = self._move_crowd(terrain, group.rows, listens)
        else:
            outcomes = self._move_each(terrain, group.entities, listens)
        contacts, news = world.resource(Contacts), []
        for each in outcomes:
            if happenings := conclude(world, contacts, each, listens[each.entity.prefab.index]):
                news.append((each.entity, happenings))
        # Rules wait until all have moved, since they may change the terrain.
        for entity, happenings in news:
            world.resource(Sweeps).is_late = True
            for trigger, names in happenings:
                if trigger == "ladder_end":
                    if entity.alive:
                        world.rules.fire(entity, trigger, names["end"])
                elif "other" not in names or not sweeps_all_motion(world.game.revision):
                    world.rules.fire(entity, trigger, names=names)
                elif entity.alive:
                    world.rules.run_all(
                        entity.prefab.rules.on(trigger), entity, names, entity.visit
                    )

    def _move_each(
        self, terrain: Terrain, walkers: tuple[Entity, ...], listens: list[Listens]
    ) -> list[Outcome]:
        world, lanes, cramped = self.world, self._lanes, self._cramped
        outcomes: list[Outcome] = []
        if lanes is None or lanes.still is not terrain.still:
            lanes = self._lanes = Lanes(world, terrain)
        for entity in self._in_order(terrain, walkers):
            cells, row = entity.cells, entity.row
            if cells[RATE][row] and cells[FORM][row]:
                if terrain.ground or (cramped and entity in cramped) or not lanes.stroll(entity):
                    outcomes.append(self._stride(terrain, entity, listens))
                if cells[ANIMATE][row]:
                    self._animate(entity)
        return sorted(outcomes, key=_BY_ID) if terrain.has_walkers else outcomes

    def _move_crowd(self, terrain: Terrain, rows: Rows, listens: list[Listens]) -> list[Outcome]:
        world, crowd = self.world, self._crowd
        if crowd is None or crowd.rows is not rows:
            crowd = self._crowd = CrowdStride(world, rows)
        outcomes, odd = crowd.take(terrain, [each.row for each in self._cramped])
        for entity in self._in_order(terrain, world.at(odd)) if len(odd) else ():
            outcomes.append(self._stride(terrain, entity, listens))
        if len(crowd.animated):
            self._animate_crowd(crowd.animated)
        return sorted(outcomes, key=_BY_ID)

    def _in_order(self, terrain: Terrain, walkers: Sequence[Entity]) -> Sequence[Entity]:
        """One that stands on another goes after it."""
        if not (terrain.has_walkers and sweeps_all_motion(self.world.game.revision)):
            return walkers
        return sorted(walkers, key=self._storey)

    def _storey(self, entity: Entity) -> int:
        for storey in range(_MOST_STOREYS):
            ground = (
                ground_of(self.world, entity.row) if entity.cells[GROUNDED][entity.row] else None
            )
            if ground is None or "walker" not in ground.parts:
                return storey
            entity = ground
        return _MOST_STOREYS

    def _stride(self, terrain: Terrain, entity: Entity, listens: list[Listens]) -> Stride:
        stride = Stride(self.world, terrain, entity, listens[entity.prefab.index].ledge)
        if self._cramped and stride.squeezer is None:
            stride.squeezer = self._cramped.get(entity)
        return stride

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
