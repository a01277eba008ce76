"""The system that lets grid movers wait, and has those that are due take a round of steps."""

from ecsarcade.core.columns import Rows
from ecsarcade.core.entity import Entity
from ecsarcade.core.roles import keeps
from ecsarcade.core.system import GroupSystem
from ecsarcade.crowds.turns import is_crowd
from ecsarcade.gameplay.grid import crowd, turns
from ecsarcade.gameplay.grid.columns import DUE, PROGRESS, READY, pace_of
from ecsarcade.gameplay.grid.lines import LINE_GLIDE, Lines, lead
from ecsarcade.gameplay.grid.moves import Round
from ecsarcade.physics.shape_index import ShapeIndex
from ecsarcade.revisions import sweeps_all_motion

#: What a mover's wait costs one by one, in short rules.
_WAIT_COST = 3


@keeps()
class GridSystem(GroupSystem):
    name, components = "grid", ("grid_mover",)

    def start_level(self) -> None:
        #: Then even one that does not cruise waits for its first step.
        self._is_old = not sweeps_all_motion(self.world.game.revision)
        self._lines, self._shapes = self.world.resource(Lines), self.world.resource(ShapeIndex)

    def workload(self) -> int:
        return super().workload() + self.world.having("grid_follower").count

    def process(self) -> None:
        world, group = self.world, self.group
        if group.count > 1 and is_crowd(world, _WAIT_COST * group.count):
            if len(rows := crowd.wait(world, world.old_rows(group), self._is_old)):
                self._take_rounds([], rows)
        elif movers := [*filter(self._wait, group.entities)]:
            self._take_rounds(movers)

    def _take_rounds(self, movers: list[Entity], crowd_rows: Rows | None = None) -> None:
        """Those that are due are given in one form or the other."""
        world, shapes = self.world, self._shapes
        shapes.lull = object()
        try:
            if crowd_rows is not None:
                movers = crowd.take_rounds(world, crowd_rows)
            while ways := [(e, way) for e in movers if (way := self._take_way(e)) is not None]:
                Round(world).take(ways)
                movers = [mover for mover, _ in ways if _is_due(mover)]
        finally:
            shapes.lull = None

    def _wait(self, entity: Entity) -> bool:
        """Let a tick pass, and tell whether its step is due."""
        world, cells, row = self.world, entity.cells, entity.row
        if entity.id > world.last_old_id:
            return False
        mover, pace = entity.parts_column[row]["grid_mover"], pace_of(entity)
        if mover["controls"] and world.input.held:
            turns.read_presses(world, entity)
        if left := cells[LINE_GLIDE][row]:
            self._lines.glide(lead(world, entity), left - pace if left > pace else 0.0, pace)
        if not mover["active"]:
            return False
        if mover["cruise"] or self._is_old:
            cells[PROGRESS][row] += pace
        elif not pace:
            return False
        elif cells[PROGRESS][row] == READY:
            cells[PROGRESS][row] = max(READY, pace)
        else:
            cells[PROGRESS][row] += pace
        return bool(cells[PROGRESS][row] >= DUE)

    def _take_way(self, entity: Entity) -> int | None:
        way, progress = turns.take_way(self.world, entity), entity.cells[PROGRESS]
        # At rest it stays ready, so that it answers a press at once.
        left = 1 - pace_of(entity) if way is None else progress[entity.row] - 1
        progress[entity.row] = max(0.0, left)
        return way


def _is_due(entity: Entity) -> bool:
    mover = entity.parts.get("grid_mover")
    is_going = entity.alive and mover is not None and mover["active"]
    return bool(is_going and entity.cells[PROGRESS][entity.row] >= DUE)
