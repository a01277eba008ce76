"""A round of steps, taken one by one. All are judged together, so no mover gains by its id."""

from dataclasses import dataclass, field

from ecsarcade.core.columns import RESTING_HEADING
from ecsarcade.core.entity import Entity
from ecsarcade.core.world import World
from ecsarcade.gameplay.grid import events
from ecsarcade.gameplay.grid.cells import Cell, Grid, degrees_of, facing, is_among
from ecsarcade.gameplay.grid.columns import PROGRESS, pace_of
from ecsarcade.gameplay.grid.lines import Line, Lines, lead, line_of
from ecsarcade.physics.shape_index import ShapeIndex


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


class Round:
    def __init__(self, world: World) -> None:
        self._world, self._grid, self._lines = world, world.resource(Grid), world.resource(Lines)

    def take(self, ways: list[tuple[Entity, int]]) -> None:
        """Each mover, in order of id, tries to step its way. Then the rules are told."""
        moves = [self._plan(mover, way) for mover, way in ways]
        self._judge(moves)
        for move in moves:
            self.carry_out(move.line, move.way, None if move.is_blocked else move.target, move.push)
        self._world.resource(ShapeIndex).lull = object()
        self._tell(moves)

    def _plan(self, mover: Entity, way: int) -> Move:
        world, grid = self._world, self._grid
        origin = grid.cell_of(mover.position)
        turned = degrees_of((way - facing(mover)) % 4)
        move = Move(lead(world, mover), way, turned, origin, grid.beside(origin, way))
        if move.target is None:
            move.block(None)
        elif grid.ground and grid.is_solid(move.target):
            move.block(None)
            grid.note_bump(mover, move.target, way)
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
        mover, grid = move.line.mover.parts["grid_mover"], self._grid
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
        self._world.spend(len(move.occupants) + len(rivals))
        for occupant in move.occupants:
            line, there = line_of(self._world, occupant), [occupant]
            if line in going:
                is_head_on = occupant is line.mover and move.crosses(going[line])
                there = there * is_head_on + [e for e in [self._lines.behind(line, occupant)] if e]
            if obstacle := next(filter(move.is_barred_by, there), None):
                return obstacle
        others = (r.line.mover for r in rivals if r is not move and r.line in going)
        return next(filter(move.is_barred_by, others), None)

    def carry_out(
        self, line: Line, way: int, target: Cell | None, push: tuple[Entity, Cell] | None = None
    ) -> None:
        """With no target, it is blocked."""
        lines, mover = self._lines, line.members[0]
        if target is None:
            # Before followers it keeps the heading that it came in by: turning back is into them.
            if len(lines.close_up(line)) == 1:
                mover.cells[RESTING_HEADING][mover.row] = degrees_of(way)
            return
        if line.pushed:
            lines.glide(line, 0.0, 0.0)
        lines.advance(line, self._grid, target, way)
        if push:
            lines.push(line, self._grid, *push, way)
        if mover.parts["grid_mover"]["glide"]:
            lines.glide(line, max(0.0, 1 - mover.cells[PROGRESS][mover.row]), pace_of(mover))

    def _tell(self, moves: list[Move]) -> None:
        world, meetings = self._world, self._meetings(moves)
        for move in moves:
            if move.is_blocked:
                events.tell_blocked(world, move.line.mover, move.obstacle)
        for first, second in meetings:
            events.tell_meeting(world, first, second)
        for move in moves:
            if not move.is_blocked:
                names = {"previous": self._grid.centre(move.origin), "turned": move.turned}
                world.rules.fire(move.line.mover, "step", names=names)

    def _meetings(self, moves: list[Move]) -> list[tuple[Entity, Entity]]:
        grid, pairs = self._grid, {}
        if not self._world.listening("meet").count:
            return []
        gone = {move.line.mover: move for move in moves if not move.is_blocked}
        for mover, move in gone.items():
            crossed = [e for e in move.occupants if e in gone and move.crosses(gone[e])]
            for other in [*grid.occupants(grid.cell_of(mover.position)), *crossed]:
                if other is not mover:
                    pair = (mover, other) if mover.id < other.id else (other, mover)
                    pairs[pair[0].id, pair[1].id] = pair
        return [pairs[ids] for ids in sorted(pairs)]
