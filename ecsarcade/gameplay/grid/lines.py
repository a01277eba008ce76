"""A grid mover with the followers behind it, and how they are drawn between cells."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ecsarcade.core.columns import (
    POSITION,
    RESTING_HEADING,
    START,
    START_X,
    START_Y,
    Columns,
    Floats,
    Rows,
    X,
    Y,
    column,
)
from ecsarcade.core.entity import Entity
from ecsarcade.core.roles import keeps
from ecsarcade.core.world import World
from ecsarcade.gameplay.grid.cells import (
    WAY_VECTORS,
    WAYS,
    Cell,
    Grid,
    degrees_of,
    facing,
    is_among,
    opposite,
    way_of,
    ways_of,
)
from ecsarcade.schema.errors import Fault

#: From an entity's cell back to the one that it left, in pixels. It is drawn `GLIDE_LEFT` of the
#: way there as a tick begins, and `GLIDE_PACE` less as the tick ends.
GLIDE_X = column("glide_x", hashed=False, only_with="grid_mover")
GLIDE_Y = column("glide_y", hashed=False, only_with="grid_mover")
GLIDE = slice(GLIDE_X, GLIDE_Y + 1)
GLIDE_LEFT = column("glide_left", hashed=False, only_with="grid_mover")
GLIDE_PACE = column("glide_pace", hashed=False, only_with="grid_mover")
#: What a `Line` keeps in its mover's columns, so that many lines of one can move together.
LINE_GLIDE = column("line_glide", hashed=False, only_with="grid_mover")
_VACATED_COLUMN = column("vacated_column", hashed=False, only_with="grid_mover")
_VACATED_ROW = column("vacated_row", hashed=False, only_with="grid_mover")
#: A way, or one of the two values after it.
_VACATED_WAY = column("vacated_way", -2.0, hashed=False, only_with="grid_mover")
_NO_STEP_YET, _NONE_VACATED = -2.0, -1.0
#: It is 0 only for a mover with no followers, and nothing pushed that still glides.
TOWS = column("line_tows", hashed=False, only_with="grid_mover")
#: Up to so many members, a loop is quicker than NumPy.
FEW = 24


def glide_offsets(data: Floats, rows: Rows, blend: float) -> Floats:
    """From where each entity is to where it is drawn."""
    offsets: Floats = data[GLIDE].take(rows, axis=1) * glide_left(data, rows, blend)
    return offsets


def glide_left(data: Floats, rows: Rows, blend: float) -> Floats:
    left: Floats = data[GLIDE_LEFT].take(rows) - data[GLIDE_PACE].take(rows) * blend
    return left.clip(0.0)


@keeps(state=["members", "vacated", "has_stepped", "pushed", "glide_left"])
@dataclass(slots=True, eq=False)
class Line:
    """A record of a grid mover."""

    #: The mover and then its followers, in order. Those that left stay until `Lines.close_up`.
    members: list[Entity]
    pushed: Entity | None = None

    @property
    def mover(self) -> Entity:
        return self.members[0]

    @property
    def followers(self) -> list[Entity]:
        return [each for each in self.members[1:] if each.alive and "grid_follower" in each.parts]

    @property
    def vacated(self) -> tuple[Cell, int] | None:
        """The cell that the last member left in the latest step, and the way it had faced there."""
        cells, row = self.mover.cells, self.mover.row
        if (way := cells[_VACATED_WAY][row]) < 0:
            return None
        return (int(cells[_VACATED_COLUMN][row]), int(cells[_VACATED_ROW][row])), int(way)

    def forget_vacated(self) -> None:
        if self.has_stepped:
            self.mover.cells[_VACATED_WAY][self.mover.row] = _NONE_VACATED

    @property
    def has_stepped(self) -> bool:
        return bool(self.mover.cells[_VACATED_WAY][self.mover.row] != _NO_STEP_YET)

    @property
    def glide_left(self) -> float:
        left: float = self.mover.cells[LINE_GLIDE][self.mover.row]
        return left


@dataclass(slots=True)
class Following:
    """A record of a follower: whose line it joined."""

    mover: Entity


def line_of(world: World, entity: Entity) -> Line | None:
    """The line that it leads or follows in."""
    parts = entity.parts
    if "grid_mover" not in parts and "grid_follower" not in parts:
        return None
    if line := world.record(entity, Line):
        return line
    following = world.record(entity, Following)
    return None if following is None else world.record(following.mover, Line)


@keeps()
class Lines:
    """A resource of the world, which moves lines. It remembers their rows, as they may be long."""

    def __init__(self, world: World) -> None:
        self._world = world
        #: By mover: the world's version when its line was last closed up, the rows and their ids.
        self._known: dict[Entity, tuple[int, Rows, Rows]] = {}

    def drawn_rows(self, mover: Entity) -> Rows:
        """The rows of a mover and its followers. It changes nothing, so drawing may call it."""
        if mover not in self._known:  # a closed world has no records
            line = None if self._world.is_closed else self._world.record(mover, Line)
            members = [mover, *(line.followers if line else ())]
            return np.array([member.row for member in members], np.intp)
        _, rows, ids = self._known[mover]
        columns, bit = self._world.columns, self._world.game.registry.bits["grid_follower"]
        stays = (columns.ids[rows] == ids) & (columns.flags[rows] & bit != 0)
        stays[0] = True
        staying: Rows = rows[stays]
        return staying

    def close_up(self, line: Line) -> Rows:
        """Drop the followers that have left. Returns the rows of the members."""
        world, known = self._world, self._known.get(line.mover)
        if known and known[0] == world.version:
            return known[1]
        if known and self._are_following(known[1][1:], known[2][1:]):
            _, rows, ids = known
        else:
            staying = line.followers
            if len(staying) + 1 < len(line.members):
                for leaver in set(line.members[1:]).difference(staying):
                    leaver.cells[GLIDE_LEFT][leaver.row] = 0.0
                line.members = [line.mover, *staying]
                line.forget_vacated()
            rows = np.array([member.row for member in line.members], np.intp)
            ids = world.columns.ids[rows]
            if len(self._known) > 2 * world.count + 64:
                self._known = {mover: its for mover, its in self._known.items() if mover.alive}
        self._known[line.mover] = world.version, rows, ids
        return rows

    def _are_following(self, rows: Rows, ids: Rows) -> bool:
        """By columns. A row that was freed holds another id or none."""
        if not len(rows):
            return True
        columns, bit = self._world.columns, self._world.game.registry.bits["grid_follower"]
        is_same = columns.ids[rows].tobytes() == ids.tobytes()
        return is_same and np.count_nonzero(columns.flags[rows] & bit) == len(rows)

    def behind(self, line: Line, member: Entity) -> Entity | None:
        """The follower that takes this member's cell at the next step."""
        after = int((self.close_up(line) == member.row).argmax()) + 1
        return line.members[after] if after < len(line.members) else None

    def advance(self, line: Line, grid: Grid, cell: Cell, way: int) -> None:
        """The mover enters a cell, and each follower takes the place of the one before it."""
        rows, last = self.close_up(line), line.members[-1]
        self._world.spend(10 + len(rows) // 16)
        cells, own = self._world.columns.cells, line.members[0].row
        cells[_VACATED_COLUMN][own], cells[_VACATED_ROW][own] = grid.cell_of(last.position)
        cells[_VACATED_WAY][own] = facing(last)
        if len(rows) > FEW:
            data = self._world.columns.data
            old, headings = data[POSITION].take(rows, axis=1), data[RESTING_HEADING].take(rows)
            new = np.empty_like(old)
            new[:, 0], new[:, 1:] = grid.centre(cell), old[:, :-1]
            headings[1:], headings[0] = headings[:-1], degrees_of(way)
            data[POSITION, rows] = data[START, rows] = new
            data[RESTING_HEADING, rows] = headings
            moved = np.logical_or(*(new != old))
            data[GLIDE, rows] = WAY_VECTORS.take(ways_of(headings), axis=1) * moved * -grid.side
            return
        place, heading = grid.centre(cell), degrees_of(way)
        for row in rows.tolist():
            old_place, old_heading = (cells[X][row], cells[Y][row]), cells[RESTING_HEADING][row]
            cells[X][row], cells[Y][row] = cells[START_X][row], cells[START_Y][row] = place
            cells[RESTING_HEADING][row] = heading
            (dx, dy), back = WAYS[way_of(heading)], -grid.side * (place != old_place)
            cells[GLIDE_X][row], cells[GLIDE_Y][row] = dx * back, dy * back
            place, heading = old_place, old_heading

    def push(self, line: Line, grid: Grid, thing: Entity, cell: Cell, way: int) -> None:
        line.pushed, line.mover.cells[TOWS][line.mover.row] = thing, 1.0
        thing.jump(*grid.centre(cell))
        self._world.columns.data[GLIDE, thing.row] = WAY_VECTORS[:, way] * -grid.side

    def glide(self, line: Line, left: float, pace: float) -> None:
        columns, mover = self._world.columns, line.members[0]
        if len(line.members) == 1 and mover.alive:
            columns.cells[GLIDE_LEFT][mover.row], columns.cells[GLIDE_PACE][mover.row] = left, pace
        else:
            rows = self.close_up(line)
            columns.arrays[GLIDE_LEFT][rows], columns.arrays[GLIDE_PACE][rows] = left, pace
        if pushed := line.pushed:
            pushed.cells[GLIDE_LEFT][pushed.row], pushed.cells[GLIDE_PACE][pushed.row] = left, pace
        mover.cells[LINE_GLIDE][mover.row] = left
        if not left:
            line.pushed, mover.cells[TOWS][mover.row] = None, len(line.members) > 1

    def join(self, line: Line, grid: Grid, follower: Entity) -> None:
        self.close_up(line)
        cell, way = _place_after(grid, line)
        follower.jump(*grid.centre(cell))
        follower.cells[RESTING_HEADING][follower.row] = degrees_of(way)
        line.members.append(follower)
        line.mover.cells[TOWS][line.mover.row] = 1.0
        version, rows, ids = self._known[line.mover]
        self._known[line.mover] = (
            version,
            np.append(rows, follower.row),
            np.append(ids, follower.id),
        )


def advance_alone(
    columns: Columns, rows: Rows, left: tuple[Floats, Rows], places: Floats, back: Floats
) -> None:
    """`Lines.advance`, headings aside, for movers that tow nothing.

    They have `left` some cells, facing some ways. `back` leads from their new places to those.
    """
    arrays = columns.arrays
    (arrays[_VACATED_COLUMN][rows], arrays[_VACATED_ROW][rows]), arrays[_VACATED_WAY][rows] = left
    has_moved = (places[0] != arrays[X].take(rows)) | (places[1] != arrays[Y].take(rows))
    arrays[X][rows], arrays[Y][rows] = arrays[START_X][rows], arrays[START_Y][rows] = places
    arrays[GLIDE_X][rows], arrays[GLIDE_Y][rows] = back * has_moved


def glide_alone(columns: Columns, rows: Rows, lefts: Floats, paces: Floats) -> None:
    """`Lines.glide`, for movers that tow nothing."""
    arrays = columns.arrays
    arrays[LINE_GLIDE][rows] = arrays[GLIDE_LEFT][rows] = lefts
    arrays[GLIDE_PACE][rows] = paces


def _place_after(grid: Grid, line: Line) -> tuple[Cell, int]:
    """With no cell to be had, it shares the last one's and comes out as the line moves on."""
    last = line.members[-1]
    shared = grid.cell_of(last.position), facing(last)
    if not line.has_stepped:
        return _coil(grid, line, shared[0]) or shared
    vacated = line.vacated
    line.forget_vacated()
    return vacated if vacated and _is_vacant(grid, line, vacated[0]) else shared


def _coil(grid: Grid, line: Line, end: Cell) -> tuple[Cell, int] | None:
    """Straight back from the mover, then to and fro beside it, leaving its way ahead clear."""
    ahead, last = facing(line.mover), line.members[-1]
    turns = (2,) if last is line.mover else (2, 0, 3, 1)
    for way in ((ahead + turn) % 4 for turn in turns):
        cell = grid.beside(end, way)
        has_wrapped = cell is not None and abs(cell[0] - end[0]) + abs(cell[1] - end[1]) != 1
        if cell is not None and not has_wrapped and _is_vacant(grid, line, cell):
            last.cells[RESTING_HEADING][last.row] = degrees_of(opposite(way))
            return cell, opposite(way)
    return None


def _is_vacant(grid: Grid, line: Line, cell: Cell) -> bool:
    kinds = line.mover.parts.get("grid_mover", {}).get("blocked_by", ())
    return not grid.is_solid(cell) and not any(
        is_among(each, kinds) or "grid_mover" in each.parts or line_of(grid.world, each)
        for each in grid.occupants(cell)
    )


def lead(world: World, mover: Entity) -> Line:
    """A mover's line, which is made if it has none."""
    line = world.record(mover, Line)
    if line is None:
        world.attach(mover, line := Line([mover]))
    return line


def follow(world: World, entity: Entity, follower: dict[str, Any] | None) -> None:
    if follower is None:
        return
    lines = world.resource(Lines)
    if old := line_of(world, entity):
        lines.close_up(old)
        if entity in old.members:
            return
    leader = follower["leader"] or entity.owner
    is_mover = leader and "grid_mover" in leader.parts
    line = None if leader is None else lead(world, leader) if is_mover else line_of(world, leader)
    if line is None:
        raise Fault(
            f"'{entity.type}' has no one to follow; "
            "spawn it from a rule of a grid_mover, or give grid_follower a leader"
        )
    lines.join(line, world.resource(Grid), entity)
    world.attach(entity, Following(line.mover))
