"""The cells of a level, and who is on them. It is read from positions, so it is never stale."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np

from ecsarcade.core.columns import HALF_SIZE, POSITION, RESTING_HEADING, Floats, Mask, Rows
from ecsarcade.core.entity import Entity, by_id
from ecsarcade.core.roles import keeps
from ecsarcade.core.world import World
from ecsarcade.gameplay.grid.cover import Cover, Covers
from ecsarcade.gameplay.grid.occupancy import Occupancy
from ecsarcade.maths.columns import remainder
from ecsarcade.physics.ground import ground_in
from ecsarcade.schema import limits
from ecsarcade.schema.errors import Fault
from ecsarcade.schema.fields import Boolean, Number, Record, Vector
from ecsarcade.schema.types import Point

Cell = tuple[int, int]

#: A way is an index into this: a heading in quarter turns.
WAYS: tuple[Cell, ...] = ((1, 0), (0, 1), (-1, 0), (0, -1))
WAY_VECTORS = np.array(WAYS, np.float64).T
_DEGREES = 0.0, 90.0, 180.0, -90.0
WAY_DEGREES = np.array(_DEGREES)
_WAY_COUNT = np.array(float(len(WAYS)))


def way_of(degrees: float) -> int:
    return round(degrees / 90) % 4


def ways_of(degrees: Floats) -> Rows:
    return remainder(np.rint(degrees / 90), _WAY_COUNT).astype(np.intp)


def degrees_of(way: int) -> float:
    return _DEGREES[way]


def opposite(way: int) -> int:
    return (way + 2) % 4


def facing(entity: Entity) -> int:
    return way_of(entity.cells[RESTING_HEADING][entity.row])


def is_among(entity: Entity, kinds: Iterable[str]) -> bool:
    return any(map(entity.prefab.kinds.__contains__, kinds))


@keeps()
class Grid:
    """A resource of the world: the size and place of its cells."""

    def __init__(self, world: World) -> None:
        if world.settings["grid"] is None:
            raise Fault("this level has no grid; give it or the game one, as in grid: {cell: 16}")
        self.world = world
        self.learn_content()

    def learn_content(self) -> None:
        world, setting = self.world, self.world.settings["grid"]
        self.ground = ground_in(world)
        if setting is None:  # edited away: the level keeps the one that it began with
            return
        self.side: float = setting["cell"]
        origin: Point = setting["origin"] or (world.field.left, world.field.top)
        self.left, self.top = origin
        spans = world.field.right - self.left, world.field.bottom - self.top
        self.columns, self.rows = map(
            int, setting["size"] or [max(1, s // self.side) for s in spans]
        )
        _checked_size((float(self.columns), float(self.rows)))
        # A grid that goes right round a ring has no edge there either.
        self.wraps_across, self.wraps_down = (
            setting["wrap"] or math.isclose(count * self.side, period)
            for count, period in zip((self.columns, self.rows), world.ring, strict=True)
        )
        self.corner: Floats = np.array(origin)[:, None]
        self.occupancy = Occupancy(world, origin, self.side)
        self.covers = Covers(world, self.corner, self.side, (self.columns, self.rows))

    def cell_of(self, point: Point) -> Cell:
        column, row = (point[0] - self.left) / self.side, (point[1] - self.top) / self.side
        return math.floor(column), math.floor(row)

    def centre(self, cell: Cell) -> Point:
        return self.left + (cell[0] + 0.5) * self.side, self.top + (cell[1] + 0.5) * self.side

    def centres(self, cells: Floats) -> Floats:
        return self.corner + (cells + 0.5) * self.side

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.columns and 0 <= cell[1] < self.rows

    def beside(self, cell: Cell, way: int) -> Cell | None:
        """None past an edge that does not wrap."""
        column, row = cell[0] + WAYS[way][0], cell[1] + WAYS[way][1]
        if self.wraps_across:
            column %= self.columns
        if self.wraps_down:
            row %= self.rows
        return (column, row) if self.holds((column, row)) else None

    def occupants(self, cell: Cell) -> list[Entity]:
        """Those whose position is in the cell or whose shape's box covers its centre, by id."""
        world = self.world
        rows = self.occupancy.rows_at(cell, self.centre(cell))
        world.spend(10 + world.columns.count // 256 + len(rows) // 2)
        return sorted(map(world.by_row.__getitem__, rows), key=by_id) if rows else []

    def occupants_of_kind(self, cell: Cell, kind: str) -> list[Entity]:
        if not (self.holds(cell) and (cover := self.covers.if_often_asked((kind,)))):
            return [each for each in self.occupants(cell) if kind in each.prefab.kinds]
        return self._listed(cover, cell, kind)

    def _listed(self, cover: Cover, cell: Cell, kind: str) -> list[Entity]:
        """Those of a kind that a cover has on a cell, and that are still there."""
        world, found = self.world, []
        rows = cover.rows_on(cell[1] * self.columns + cell[0])
        world.spend(10 + len(rows) // 2)
        for row in rows:
            if world.columns.id_of[row] and kind in (each := world.by_row[row]).prefab.kinds:
                found.append(each)
        return found

    def is_open(self, cell: Cell | None, kinds: tuple[str, ...]) -> bool:
        """The cell is on the grid, or None."""
        if cell is None or (self.ground and self.is_solid(cell)):
            return False
        if not kinds:
            return True
        if cover := self.covers.if_often_asked(kinds):
            is_listed = cell[1] * self.columns + cell[0] in cover.key_set
            return not (is_listed and any(self._listed(cover, cell, kind) for kind in kinds))
        return not any(is_among(e, kinds) for e in self.occupants(cell))

    def note_bump(self, mover: Entity, cell: Cell, way: int) -> None:
        """A solid value has stopped a step."""
        assert self.ground is not None
        self.ground.note_bump(mover, self.centre(cell), (0.0 - WAYS[way][0], 0.0 - WAYS[way][1]))

    def is_solid(self, cell: Cell) -> bool:
        """Whether one of the game's `boards` is solid at its centre."""
        return bool(self.ground and self.ground.is_solid_at(self.centre(cell)))

    def taken(self, kinds: Iterable[str]) -> Mask:
        """By row and column: whether an entity of these kinds, or a solid value, occupies it."""
        world, taken = self.world, np.zeros((self.rows, self.columns), np.bool_)
        rows = np.concatenate([np.zeros(0, np.intp), *(world.of_kind(k).rows for k in kinds)])
        world.spend(20 + len(rows) // 64 + taken.size // 256)
        data, size = world.columns.data, np.array([[self.columns], [self.rows]] * 2, float)
        at = (data[POSITION].take(rows, axis=1) - self.corner) / self.side - 0.5
        reach = np.maximum(data[HALF_SIZE].take(rows, axis=1) / self.side, 0.5)
        sides = np.floor(np.concatenate([at - reach, at + reach])) + 1.0
        lefts, tops, rights, bottoms = boxes = np.minimum(np.maximum(sides, 0.0), size).astype(int)
        areas = (rights - lefts) * (bottoms - tops)
        taken.put((tops * self.columns + lefts).compress(areas == 1), True)
        for left, top, right, bottom in boxes.compress(areas > 1, 1).T.tolist():
            world.spend(1 + (right - left) * (bottom - top) // 4096)
            taken[top:bottom, left:right] = True
        if self.ground:
            xs = self.left + (np.arange(self.columns) + 0.5) * self.side
            ys = self.top + (np.arange(self.rows) + 0.5) * self.side
            taken |= self.ground.solid_at(xs, ys[:, None])
        return taken


def _checked_size(size: Any) -> Any:
    if min(size) < 1 or not all(side.is_integer() for side in size):
        raise Fault("a grid's size is its columns and rows: two whole numbers from 1")
    if size[0] * size[1] > limits.MAP_CELLS:
        raise Fault(f"past the grid size limit of {limits.MAP_CELLS:,} cells")
    return size


GRID = Record(
    {
        "cell": Number("The side of a square cell, in pixels.", least=1, most=1024),
        "origin": Vector("The top-left corner of the first cell. By default, the field's.", None),
        "size": Vector("Columns and rows. By default, as many as fit.", None).then(_checked_size),
        "wrap": Boolean("A step past one edge comes in at the other.", False),
    },
    "The cells that grid movers step on.",
    None,
    shorthand="cell",
)
