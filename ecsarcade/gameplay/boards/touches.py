"""Runs the contact rules that name a board, for each solid cell that an entity meets."""

from collections.abc import Iterator

import numpy as np

from ecsarcade.core.boards import Board
from ecsarcade.core.columns import CIRCLE, FORM, HALF_HEIGHT, HALF_WIDTH, Floats, Mask
from ecsarcade.core.entity import Entity
from ecsarcade.core.game import Game
from ecsarcade.core.prefab import Prefab
from ecsarcade.core.roles import keeps
from ecsarcade.core.system import System
from ecsarcade.physics.ground import Ground
from ecsarcade.physics.narrow_phase import box_distance
from ecsarcade.physics.probes import box_probes
from ecsarcade.schema.boards import SECTION
from ecsarcade.schema.types import Point

#: The normal at each cell, in the order met.
Touched = dict[Point, Point]

# In pixels. What solids stop lies flush against them; anything else must overlap them.
_FLUSH, _OVERLAP, _POINT = 1e-2, 1e-6, 1e-9


def _watched(game: Game) -> dict[Prefab, list[str]]:
    boards = game.sections[SECTION]
    named = {p: [name for name in boards if name in p.watched] for p in game.prefabs.values()}
    return {prefab: names for prefab, names in named.items() if names}


@keeps(state=["_touched"])
class BoardTouchSystem(System):
    name = "board touches"

    @classmethod
    def is_needed(cls, game: Game) -> bool:
        return bool(game.sections[SECTION])

    def start_level(self) -> None:
        #: By the entity's id and the board's name.
        self._touched: dict[tuple[int, str], Touched] = {}

    def workload(self) -> int:
        return len(self._watchers())

    def process(self) -> None:
        world = self.world
        ground, watched = world.resource(Ground), world.game.derive(_watched, _watched)
        if not (watched or self._touched or ground.turns or ground.bumps):
            return
        earlier, self._touched, news = self._touched, {}, []
        for entity in self._watchers():
            for board in ground.boards:
                if board.name in watched[entity.prefab]:
                    key = entity.id, board.name
                    if now := self._cells_met(ground, entity, board):
                        self._touched[key] = now
                    if now or key in earlier:
                        news.append((entity, board, now, earlier.get(key, {})))
        ground.turns, ground.bumps = {}, {}
        for each in news:
            self._tell(*each)

    def _watchers(self) -> tuple[Entity, ...]:
        watched = self.world.game.derive(_watched, _watched)
        return self.world.of_types(BoardTouchSystem, watched.__contains__).entities

    def _tell(self, entity: Entity, board: Board, now: Touched, before: Touched) -> None:
        for cell, normal in before.items():
            if cell not in now:
                self._run(entity, board, cell, normal, "untouch")
        for cell, normal in now.items():
            if board.is_solid_at(board.point_at(cell)):  # an earlier rule may have cleared it
                triggers = ("touching",) if cell in before else ("touch", "touching")
                self._run(entity, board, cell, normal, *triggers)

    def _run(self, entity: Entity, board: Board, cell: Point, normal: Point, *on: str) -> None:
        rules = [rule for rule in entity.prefab.rules.on(*on) if rule.subject == board.name]
        if rules and entity.alive:
            self.world.rules.run_all(rules, entity, {"cell": cell, "normal": normal}, entity.visit)

    def _cells_met(self, ground: Ground, entity: Entity, board: Board) -> Touched:
        cells, row, parts, end = entity.cells, entity.row, entity.parts, entity.position
        across, down = cells[HALF_WIDTH][row], cells[HALF_HEIGHT][row]
        is_round, bumps = cells[FORM][row] == CIRCLE, ground.bumps.get(entity, ())
        found = {cell: normal for name, cell, normal in bumps if name == board.name}
        narrow = max(across - _OVERLAP, _POINT), max(down - _OVERLAP, _POINT)
        if "walker" in parts:  # twice, so that a cell at its very corner does not count
            halves = (narrow[0], down + _FLUSH), (across + _FLUSH, narrow[1])
            ways, is_round = [(end, end, half) for half in halves], False
        elif "bounce" in parts and board.name in (parts["bounce"]["off"] or [board.name]):
            spots = [*((x, y) for _, x, y in ground.turns.get(entity, ())), end]
            radius, is_round = max(across, down) + _FLUSH, True
            ways = [(spot, spot, (radius, radius)) for spot in dict.fromkeys(spots)]
        else:
            ways = [(end if "grid_mover" in parts else entity.start, end, narrow)]
        for way in ways:
            for *_, cell, normal in sorted(self._along(ground, board, *way, is_round)):
                found.setdefault(cell, normal)
        return found

    def _along(
        self, ground: Ground, board: Board, start: Point, end: Point, half: Point, is_round: bool
    ) -> Iterator[tuple[float, float, Point, Point]]:
        """Each cell that a circle or a box meets: when, how far from its middle, and the normal."""
        (x, y), way = start, (end[0] - start[0], end[1] - start[1])
        box = (
            *(min(x, end[0]) - half[0], min(y, end[1]) - half[1]),
            *(max(x, end[0]) + half[0], max(y, end[1]) + half[1]),
        )
        width, height = board.layout.cell
        reach = width / 2 + half[0], height / 2 + half[1]
        for solids, (column, row), (left, top) in ground.solids_near(board, box):
            rows, columns = solids.nonzero()
            self.world.spend(30 + len(rows) // 16)
            xs, ys = x - left - (columns + 0.5) * width, y - top - (rows + 0.5) * height
            moments, meets = _entries((xs, ys), way, reach)
            self.world.spend(6 * int(meets.sum()))
            numbers = np.array([moments, xs, ys, columns + column, rows + row]).T[meets]
            for moment, dx, dy, *cell in numbers.tolist():
                if is_round:
                    moment = _circle_entry((dx, dy), way, half[0], width / 2, height / 2)
                if moment is not None:
                    dx, dy = dx + way[0] * moment, dy + way[1] * moment
                    sides = (width / 2, height / 2) if is_round else reach
                    _, nx, ny = box_distance(*sides, dx, dy)
                    yield round(moment, 7), dx * dx + dy * dy, (cell[0], cell[1]), (nx, ny)


def _entries(starts: tuple[Floats, Floats], way: Point, reach: Point) -> tuple[Floats, Mask]:
    """When a point enters a box at the origin from each of some starts, and whether it does."""
    enters, leaves = np.zeros(len(starts[0])), np.ones(len(starts[0]))
    for start, length, half in zip(starts, way, reach, strict=True):
        if length:
            ends = (-half - start) / length, (half - start) / length
            enters = np.maximum(enters, np.minimum(*ends))
            leaves = np.minimum(leaves, np.maximum(*ends))
        else:
            leaves[np.abs(start) >= half] = -1.0
    return enters, enters < leaves


def _circle_entry(start: Point, way: Point, radius: float, *half: float) -> float | None:
    if box_distance(half[0], half[1], *start)[0] < radius:
        return 0.0
    end = start[0] + way[0], start[1] + way[1]
    hit = box_probes(*half)[0].segment_query(start, end, radius) if any(way) else None
    return hit.alpha if hit else None
