"""Steps. All that are due together are judged together, so no mover gains by its id."""

from dataclasses import dataclass, field
from typing import Any

from ecsarcade.core.clock import DT
from ecsarcade.core.columns import RATE, RESTING_HEADING, column
from ecsarcade.core.entity import Entity
from ecsarcade.core.roles import keeps
from ecsarcade.core.system import GroupSystem
from ecsarcade.gameplay.grid import turns
from ecsarcade.gameplay.grid.cells import WAYS, Cell, Grid, degrees_of, facing, is_among
from ecsarcade.gameplay.grid.lines import Line, Lines, lead, line_of
from ecsarcade.revisions import sweeps_all_motion

#: How much of the wait for the next step has passed. What is left over carries on.
PROGRESS = column("grid_progress", only_with="grid_mover")
#: A new mover that does not cruise has no wait before its first step.
READY = 1.0
_DUE = 1 - 1e-9
_MOST_STEPS = 32  # of one mover in one tick


@dataclass(slots=True, eq=False)
class Move:
    line: Line
    way: int
    turned: float
    origin: Cell
    target: Cell | None  # None is past the edge
    occupants: list[Entity] = field(default_factory=list)
    is_blocked: bool = False
    obstacle: Entity | None = None
    push: tuple[Entity, Cell] | None = None

    @property
    def minds_others(self) -> bool:
        mover = self.line.mover.parts["grid_mover"]
        return bool(mover["blocked_by"] or mover["pushes"])

    def is_barred_by(self, other: Entity) -> bool:
        return is_among(other, self.line.mover.parts["grid_mover"]["blocked_by"])

    def block(self, obstacle: Entity | None) -> None:
        self.is_blocked, self.obstacle = True, obstacle

    def crosses(self, other: "Move") -> bool:
        return (self.origin, self.target) == (other.target, other.origin)


@keeps()
class GridSystem(GroupSystem):
    name, components = "grid", ("grid_mover",)

    def start_level(self) -> None:
        self._is_old = not sweeps_all_motion(self.world.game.revision)
        self._movers: tuple[Entity, ...] = ()
        self._lines: dict[Entity, Line] = {}  # as far as they have been looked up

    def workload(self) -> int:
        return super().workload() + self.world.having("grid_follower").count

    def process(self) -> None:
        world = self.world
        newest, lines = world.last_old_id, world.resource(Lines)
        if (entities := self.group.entities) is not self._movers:
            self._movers, self._lines = entities, {}
        movers = [e for e in entities if e.id <= newest and self._wait(e, lines)]
        while movers:
            occupancy = world.resource(Grid).occupancy
            occupancy.pause = object()
            moves = [move for entity in movers if (move := self._plan(entity))]
            self._judge(moves)
            occupancy.pause = None
            for move in moves:
                self._carry_out(move)
            self._tell(moves)
            movers = [move.line.mover for move in moves if _is_due(move.line.mover)]

    def _wait(self, entity: Entity, lines: Lines) -> bool:
        """Let a tick pass, and tell whether its step is due."""
        cells, row = entity.cells, entity.row
        mover = entity.parts_column[row]["grid_mover"]
        pace = _pace(entity, mover)
        if mover["controls"] and self.world.input.held:
            turns.read_presses(self.world, entity)
        if (line := self._lines.get(entity)) is None:
            line = self._lines[entity] = lead(self.world, entity)
        if line.glide_left:
            lines.glide(line, max(0.0, line.glide_left - pace), pace)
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
        return bool(cells[PROGRESS][row] >= _DUE)

    def _plan(self, entity: Entity) -> Move | None:
        world, way = self.world, turns.take_way(self.world, entity)
        progress = entity.cells[PROGRESS][entity.row]
        if way is None:  # at rest it stays ready, so that it answers a press at once
            entity.cells[PROGRESS][entity.row] = max(
                0.0, 1 - _pace(entity, entity.parts["grid_mover"])
            )
            return None
        entity.cells[PROGRESS][entity.row] = max(0.0, progress - 1)
        grid, line = world.resource(Grid), lead(world, entity)
        origin = grid.cell_of(entity.position)
        move = Move(line, way, degrees_of((way - facing(entity)) % 4), origin, None)
        move.target = grid.beside(origin, way)
        if move.target is None:
            move.block(None)
        elif grid.ground and grid.is_solid(move.target):
            move.block(None)
            normal = 0.0 - WAYS[way][0], 0.0 - WAYS[way][1]
            grid.ground.note_bump(entity, grid.centre(move.target), normal)
        elif move.minds_others or world.listening("meet").count:
            move.occupants = grid.occupants(move.target)
        return move

    def _judge(self, moves: list[Move]) -> None:
        """One that is blocked stays in its cell and may block another, so this goes in rounds."""
        if len(moves) == 1 and not moves[0].occupants:
            return
        pushed_to: set[Cell | None] = {move.target for move in moves}
        for move in moves:
            if move.occupants:
                self._try_push(move, pushed_to)
        by_target: dict[Cell | None, list[Move]] = {}
        for move in moves:
            by_target.setdefault(move.target, []).append(move)
        while True:
            going = {move.line: move for move in moves if not move.is_blocked}
            found = [
                (move, self._obstacle(move, going, by_target[move.target]))
                for move in going.values()
                if move.occupants or (len(by_target[move.target]) > 1 and move.minds_others)
            ]
            stopped = [(move, obstacle) for move, obstacle in found if obstacle is not None]
            if not stopped:
                return
            for move, obstacle in stopped:
                move.block(obstacle)

    def _try_push(self, move: Move, claimed: set[Cell | None]) -> None:
        mover, grid = move.line.mover.parts["grid_mover"], self.world.resource(Grid)
        thing = next((e for e in move.occupants if is_among(e, mover["pushes"])), None)
        if thing is None or move.target is None:
            return
        beyond, kinds = grid.beside(move.target, move.way), mover["blocked_by"] + mover["pushes"]
        if beyond is None or beyond in claimed or not grid.is_open(beyond, kinds):
            move.block(thing)
        else:
            claimed.add(beyond)
            move.push = thing, beyond
            move.occupants.remove(thing)

    def _obstacle(self, move: Move, going: dict[Line, Move], rivals: list[Move]) -> Entity | None:
        """What would share the target with it after this step, or pass through it on the way."""
        lines = self.world.resource(Lines)
        self.world.spend(len(move.occupants) + len(rivals))
        for occupant in move.occupants:
            line, there = line_of(self.world, occupant), [occupant]
            if line in going:
                is_head_on = occupant is line.mover and move.crosses(going[line])
                there = there * is_head_on + [e for e in [lines.behind(line, occupant)] if e]
            if obstacle := next(filter(move.is_barred_by, there), None):
                return obstacle
        others = (r.line.mover for r in rivals if r is not move and r.line in going)
        return next(filter(move.is_barred_by, others), None)

    def _carry_out(self, move: Move) -> None:
        line, grid, entity = move.line, self.world.resource(Grid), move.line.mover
        lines = self.world.resource(Lines)
        if move.is_blocked or move.target is None:
            # Before followers it keeps the heading that it came in by: turning back is into them.
            if len(lines.close_up(line)) == 1:
                entity.cells[RESTING_HEADING][entity.row] = degrees_of(move.way)
            return
        if line.pushed:
            lines.glide(line, 0.0, 0.0)
        lines.advance(line, grid, move.target, move.way)
        if move.push:
            lines.push(line, grid, *move.push, move.way)
        if (mover := entity.parts["grid_mover"])["glide"]:
            left = max(0.0, 1 - entity.cells[PROGRESS][entity.row])
            lines.glide(line, left, _pace(entity, mover))

    def _tell(self, moves: list[Move]) -> None:
        grid, meetings = self.world.resource(Grid), self._meetings(moves)
        for move in moves:
            if move.is_blocked and (mover := move.line.mover).alive:
                self._fire_about(mover, "blocked", move.obstacle, mover.visit)
        for first, second in meetings:
            if first.alive and second.alive:
                second_visit = second.visit
                self._fire_about(first, "meet", second, first.visit)
                self._fire_about(second, "meet", first, second_visit)
        for move in moves:
            if not move.is_blocked:
                names = {"previous": grid.centre(move.origin), "turned": move.turned}
                self.world.rules.fire(move.line.mover, "step", names=names)

    def _meetings(self, moves: list[Move]) -> list[tuple[Entity, Entity]]:
        grid, pairs = self.world.resource(Grid), {}
        if not self.world.listening("meet").count:
            return []
        gone = {move.line.mover: move for move in moves if not move.is_blocked}
        for mover, move in gone.items():
            crossed = [e for e in move.occupants if e in gone and move.crosses(gone[e])]
            for other in [*grid.occupants(grid.cell_of(mover.position)), *crossed]:
                if other is not mover:
                    pair = (mover, other) if mover.id < other.id else (other, mover)
                    pairs[pair[0].id, pair[1].id] = pair
        return [pairs[ids] for ids in sorted(pairs)]

    def _fire_about(self, entity: Entity, trigger: str, other: Entity | None, visit: float) -> None:
        kinds = (None, *(() if other is None else other.prefab.kinds))
        rules = [rule for rule in entity.prefab.rules.on(trigger) if rule.subject in kinds]
        if self._is_old:
            self.world.rules.run_each(rules, entity, {"other": other})
        else:
            self.world.rules.run_all(rules, entity, {"other": other}, visit)


def seconds_to_step(entity: Entity) -> float:
    left: float = (1 - entity.cells[PROGRESS][entity.row]) * entity.parts["grid_mover"]["every"]
    return max(0.0, left)


def _pace(entity: Entity, mover: dict[str, Any]) -> float:
    """Steps in this tick."""
    pace: float = entity.cells[RATE][entity.row] * DT / mover["every"]
    return pace if pace < _MOST_STEPS else _MOST_STEPS


def _is_due(entity: Entity) -> bool:
    mover = entity.parts.get("grid_mover")
    is_going = entity.alive and mover is not None and mover["active"]
    return bool(is_going and entity.cells[PROGRESS][entity.row] >= _DUE)
