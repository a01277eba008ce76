"""Moves each walker through the terrain, then fires its triggers and picks its animation."""

from collections.abc import Sequence
from operator import attrgetter

from ecsarcade.core.columns import FORM, RATE, Rows
from ecsarcade.core.entity import Entity
from ecsarcade.core.roles import keeps
from ecsarcade.core.system import GroupSystem
from ecsarcade.gameplay.walker.columns import ANIMATE, CLIMBING, GROUNDED, ground_of
from ecsarcade.gameplay.walker.crowd import CrowdStride
from ecsarcade.gameplay.walker.fitting import Fitting
from ecsarcade.gameplay.walker.lanes import Lanes
from ecsarcade.gameplay.walker.outcome import Outcome, conclude, listeners
from ecsarcade.gameplay.walker.poses import Poses
from ecsarcade.gameplay.walker.rungs import Rungs
from ecsarcade.gameplay.walker.stride import Stride
from ecsarcade.physics.contacts import Contacts
from ecsarcade.physics.sweeps import Sweeps
from ecsarcade.physics.terrain import Terrain
from ecsarcade.revisions import sweeps_all_motion

#: More walkers than this move as a crowd.
FEW = 16
_MOST_STOREYS = 16

_BY_ID = attrgetter("entity.id")


@keeps()
class WalkingSystem(GroupSystem):
    name, components = "walker", ("walker",)

    def learn_content(self) -> None:
        super().learn_content()
        self._poses = Poses(self.world)
        self._crowd: CrowdStride | None = None
        self._listens = self.world.game.derive(listeners, listeners)

    def start_level(self) -> None:
        self._lanes: Lanes | None = None
        self._rungs: Rungs | None = None
        self._cramped: dict[Entity, Entity | None] = {}

    def process(self) -> None:
        world, group = self.world, self.group
        if not group.count:
            return
        terrain, fitting = world.resource(Terrain), world.resource(Fitting)
        fitting.fit_all(has_moved=False)
        self._cramped = fitting.cramped
        terrain.refresh()
        if group.count > FEW and not terrain.ground:
            outcomes = self._move_crowd(terrain, group.rows)
        else:
            outcomes = self._move_each(terrain, group.entities)
        if outcomes:
            self._conclude(outcomes)

    def _conclude(self, outcomes: list[Outcome]) -> None:
        world, listens = self.world, self._listens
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

    def _move_each(self, terrain: Terrain, walkers: tuple[Entity, ...]) -> list[Outcome]:
        world, lanes, cramped = self.world, self._lanes, self._cramped
        outcomes: list[Outcome] = []
        if lanes is None or lanes.still is not terrain.still:
            lanes = self._lanes = Lanes(world, terrain)
        for entity in self._in_order(terrain, walkers):
            cells, row = entity.cells, entity.row
            if cells[RATE][row] and cells[FORM][row]:
                if terrain.ground or (cramped and entity in cramped) or not lanes.stroll(entity):
                    self._climb_or_stride(terrain, entity, outcomes)
                if cells[ANIMATE][row]:
                    self._poses.show(entity)
        return sorted(outcomes, key=_BY_ID) if terrain.has_walkers else outcomes

    def _move_crowd(self, terrain: Terrain, rows: Rows) -> list[Outcome]:
        world, crowd = self.world, self._crowd
        if crowd is None or crowd.rows is not rows:
            crowd = self._crowd = CrowdStride(world, rows)
        outcomes, odd = crowd.take(terrain, [each.row for each in self._cramped])
        for entity in self._in_order(terrain, world.at(odd)) if len(odd) else ():
            self._climb_or_stride(terrain, entity, outcomes)
        if len(crowd.animated):
            self._poses.show_crowd(crowd.animated)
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

    def _climb_or_stride(self, terrain: Terrain, entity: Entity, outcomes: list[Outcome]) -> None:
        if entity.cells[CLIMBING][entity.row] and self._climbs_plainly(terrain, entity):
            return
        stride = Stride(self.world, terrain, entity, self._listens[entity.prefab.index].ledge)
        if self._cramped and stride.squeezer is None:
            stride.squeezer = self._cramped.get(entity)
        outcomes.append(stride)

    def _climbs_plainly(self, terrain: Terrain, entity: Entity) -> bool:
        world = self.world
        if terrain.ground or entity in self._cramped or not sweeps_all_motion(world.game.revision):
            return False
        if self._rungs is None or self._rungs.still is not terrain.still:
            self._rungs = Rungs(world, terrain)
        return self._rungs.climb(entity)
