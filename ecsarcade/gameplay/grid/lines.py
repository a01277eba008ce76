"""A grid mover with the followers behind it, and how they are drawn between cells."""

from typing import Any

import numpy as np

from ecsarcade.core.columns import POSITION, RESTING_HEADING, START, Floats, Rows, column
from ecsarcade.core.entity import Entity
from ecsarcade.core.world import World
from ecsarcade.gameplay.grid.board import (
    WAY_VECTORS,
    Board,
    Cell,
    degrees_of,
    facing,
    is_among,
    opposite,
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


def glide_offsets(data: Floats, rows: Rows, blend: float) -> Floats:
    """From where each entity is to where it is drawn."""
    offsets: Floats = data[GLIDE].take(rows, axis=1) * glide_left(data, rows, blend)
    return offsets


def glide_left(data: Floats, rows: Rows, blend: float) -> Floats:
    left: Floats = data[GLIDE_LEFT].take(rows) - data[GLIDE_PACE].take(rows) * blend
    return left.clip(0.0)


class Line:
    """`members` are the mover and then its followers, in order."""

    def __init__(self, world: World, mover: Entity) -> None:
        self.world, self.mover = world, mover
        #: The cell that the last member left in the latest step, and the way it had faced there.
        self.vacated: tuple[Cell, int] | None = None
        self.has_stepped = False
        self.pushed: Entity | None = None
        self.glide_left = 0.0
        self._members = [mover]
        self._rows: Rows | None = None
        self._checked_version = -1

    @property
    def members(self) -> list[Entity]:
        if self._checked_version != self.world.version:
            self._checked_version = self.world.version
            if not self._are_all_following():
                staying = [e for e in self._members[1:] if e.alive and "grid_follower" in e.parts]
                for leaver in set(self._members[1:]).difference(staying):
                    leaver.cells[GLIDE_LEFT][leaver.row] = 0.0
                self._members, self._rows, self.vacated = [self.mover, *staying], None, None
        return self._members

    @property
    def rows(self) -> Rows:
        return self._rows_of(self.members)

    def _rows_of(self, members: list[Entity]) -> Rows:
        if self._rows is None:
            self._rows = np.array([member.row for member in members], np.intp)
            self._ids = np.array([member.id for member in members], np.int64)
        return self._rows

    def _are_all_following(self) -> bool:
        """By columns, since a line may be long. A row that was freed holds another id or none."""
        columns, rows = self.world.columns, self._rows_of(self._members)[1:]
        follows = columns.flags[rows] & self.world.game.registry.bits["grid_follower"]
        return bool(follows.all() and (columns.ids[rows] == self._ids[1:]).all())

    def behind(self, member: Entity) -> Entity | None:
        """The follower that takes this member's cell at the next step."""
        after = int((self.rows == member.row).argmax()) + 1
        return self.members[after] if after < len(self.members) else None

    def advance(self, board: Board, cell: Cell, way: int) -> None:
        """The mover enters a cell, and each follower takes the place of the one before it."""
        data, rows, last = self.world.columns.data, self.rows, self.members[-1]
        self.world.spend(10 + len(rows) // 16)
        self.vacated, self.has_stepped = (board.cell_of(last.position), facing(last)), True
        old, headings = data[POSITION].take(rows, axis=1), data[RESTING_HEADING].take(rows)
        new = np.column_stack([board.centre(cell), old[:, :-1]])
        headings = np.concatenate([[degrees_of(way)], headings[:-1]])
        data[POSITION, rows] = data[START, rows] = new
        data[RESTING_HEADING, rows] = headings
        moved = (new != old).any(axis=0)
        data[GLIDE, rows] = WAY_VECTORS.take(ways_of(headings), axis=1) * moved * -board.side

    def push(self, board: Board, thing: Entity, cell: Cell, way: int) -> None:
        self.pushed = thing
        thing.jump(*board.centre(cell))
        self.world.columns.data[GLIDE, thing.row] = WAY_VECTORS[:, way] * -board.side

    def glide(self, left: float, pace: float) -> None:
        data, rows = self.world.columns.data, self.rows
        if self.pushed:
            rows = np.append(rows, self.pushed.row)
        self.glide_left = left
        data[GLIDE_LEFT, rows], data[GLIDE_PACE, rows] = left, pace
        if not left:
            self.pushed = None

    def join(self, board: Board, follower: Entity) -> None:
        members, rows = self.members, self.rows
        cell, way = self._place_after(board, members[-1])
        follower.jump(*board.centre(cell))
        follower.cells[RESTING_HEADING][follower.row] = degrees_of(way)
        members.append(follower)
        self._rows, self._ids = np.append(rows, follower.row), np.append(self._ids, follower.id)

    def _place_after(self, board: Board, last: Entity) -> tuple[Cell, int]:
        """With no cell to be had, it shares the last one's and comes out as the line moves on."""
        shared = board.cell_of(last.position), facing(last)
        if not self.has_stepped:
            return self._coil(board, last, shared[0]) or shared
        vacated, self.vacated = self.vacated, None
        return vacated if vacated and self._is_vacant(board, vacated[0]) else shared

    def _coil(self, board: Board, last: Entity, end: Cell) -> tuple[Cell, int] | None:
        """Straight back from the mover, then to and fro beside it, leaving its way ahead clear."""
        ahead = facing(self.mover)
        turns = (2,) if last is self.mover else (2, 0, 3, 1)
        for way in ((ahead + turn) % 4 for turn in turns):
            cell = board.beside(end, way)
            has_wrapped = cell is not None and abs(cell[0] - end[0]) + abs(cell[1] - end[1]) != 1
            if cell is not None and not has_wrapped and self._is_vacant(board, cell):
                last.cells[RESTING_HEADING][last.row] = degrees_of(opposite(way))
                return cell, opposite(way)
        return None

    def _is_vacant(self, board: Board, cell: Cell) -> bool:
        kinds = self.mover.parts.get("grid_mover", {}).get("blocked_by", ())
        lines = self.world.resource(Lines)
        return not any(lines.of_member(e) or is_among(e, kinds) for e in board.occupants(cell))


class Lines:
    """A resource of the world: the line of each grid mover."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._by_member: dict[Entity, Line] = {}

    def of_mover(self, mover: Entity) -> Line:
        line = self._by_member.get(mover)
        if line is None or line.mover is not mover:
            line = Line(self._world, mover)
            self.enrol(mover, line)
        return line

    def of_member(self, entity: Entity) -> Line | None:
        if "grid_mover" in entity.parts:
            return self.of_mover(entity) if entity.alive else None
        line = self._by_member.get(entity) if "grid_follower" in entity.parts else None
        return line if line and line.mover.alive else None

    def enrol(self, entity: Entity, line: Line) -> None:
        if len(self._by_member) > 2 * self._world.count + 64:
            self._by_member = {e: its for e, its in self._by_member.items() if e.alive}
        self._by_member[entity] = line


def follow(world: World, entity: Entity, follower: dict[str, Any] | None) -> None:
    if follower is None:
        return
    lines = world.resource(Lines)
    if (old := lines.of_member(entity)) and entity in old.members:
        return
    leader = follower["leader"] or entity.owner
    line = None if leader is None else lines.of_member(leader)
    if line is None:
        raise Fault(
            f"'{entity.type}' has no one to follow; "
            "spawn it from a rule of a grid_mover, or give grid_follower a leader"
        )
    line.join(world.resource(Board), entity)
    lines.enrol(entity, line)
