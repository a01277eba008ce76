"""Fits a walker whose shape has changed into the terrain, by growing the box that it had.

Where there is no room it walks on with a smaller box: it is *cramped*, and tries again each tick.
"""

import math

from ecsarcade.core.columns import (
    FORM,
    HALF_HEIGHT,
    HALF_SIZE,
    HALF_WIDTH,
    ROTATION,
    START_X,
    START_Y,
    VY,
    Cells,
    X,
    Y,
)
from ecsarcade.core.entity import Entity
from ecsarcade.core.game import Game
from ecsarcade.core.roles import keeps
from ecsarcade.core.system import System
from ecsarcade.core.world import World
from ecsarcade.gameplay.walker.columns import (
    CLIMBING,
    DIP,
    FIT,
    FIT_HEIGHT,
    FIT_WIDTH,
    GROUNDED,
    STARTED,
    STEEPEST,
    STEP,
    UNFITTED,
)
from ecsarcade.gameplay.walker.ladders import floors_pierced
from ecsarcade.gameplay.walker.surroundings import pieces_at, things_near
from ecsarcade.gameplay.walker.sweep import Slider, Stop
from ecsarcade.physics.pieces import FLUSH
from ecsarcade.physics.shapes import rotated
from ecsarcade.physics.sweeps import Sweeps
from ecsarcade.physics.terrain import Terrain
from ecsarcade.revisions import sweeps_all_motion
from ecsarcade.schema.types import Point

_WIDENING, _MOST_WIDENINGS = 2.0, 64  # it widens so many pixels at a time, to follow a slope
_FEW = 16


@keeps()
class Fitting:
    """A resource of the world."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._is_on = sweeps_all_motion(world.game.revision)
        self._stamp: object = None
        #: Those that lack room, each with a solid that is in its way.
        self.cramped: dict[Entity, Entity | None] = {}

    def fit_all(self, has_moved: bool) -> None:
        """`has_moved`: the walkers have taken this tick's step."""
        world = self._world
        stamp = world.version, world.columns.jumps
        if not self._is_on or (stamp == self._stamp and not self.cramped):
            return
        self.cramped = {}
        if misfits := self._misfits():
            terrain = world.resource(Terrain)
            terrain.refresh()
            for entity in misfits:
                fit = _Fit(world, terrain, entity, has_moved)
                if fit.is_cramped:
                    self.cramped[entity] = fit.squeezer
            world.columns.jumps += 1
        self._stamp = world.version, world.columns.jumps

    def _misfits(self) -> list[Entity]:
        world, group = self._world, self._world.having("walker")
        cells, data = world.columns.cells, world.columns.data
        if group.count <= _FEW and _do_all_fit(cells, group.entities):
            return []
        rows = group.rows
        fit, half = data[FIT].take(rows, 1), data[HALF_SIZE].take(rows, 1)
        if fit.tobytes() == half.tobytes() and not data[DIP].take(rows).any():
            return []
        if (is_new := fit[0] == UNFITTED).any():
            self._note_first_sizes(rows[is_new & (data[FORM].take(rows) != 0)].tolist())
            fit = data[FIT].take(rows, 1)
        is_off = (fit != half).any(axis=0) | (data[DIP].take(rows) != 0)
        return [each for each in world.at(rows[is_off]) if cells[FORM][each.row]]

    def _note_first_sizes(self, rows: list[int]) -> None:
        data, sweeps = self._world.columns.data, self._world.resource(Sweeps)
        data[FIT, rows], new = data[HALF_SIZE, rows], set(rows)
        for entity in sweeps.resized():  # a tween may have begun before the first look at it
            if entity.row in new and (box := sweeps.old_box(entity)):
                corners = tuple([(x, y) for x in box[::2] for y in box[1::2]])
                if entity.parts["shape"]["circle"] is None:
                    corners = rotated(corners, entity.cells[ROTATION][entity.row])
                data[FIT, entity.row] = [max(map(abs, each)) for each in zip(*corners, strict=True)]


def _do_all_fit(cells: Cells, walkers: tuple[Entity, ...]) -> bool:
    fit_widths, fit_heights, dips = cells[FIT_WIDTH], cells[FIT_HEIGHT], cells[DIP]
    widths, heights = cells[HALF_WIDTH], cells[HALF_HEIGHT]
    for walker in walkers:
        row = walker.row
        if fit_widths[row] != widths[row] or fit_heights[row] != heights[row] or dips[row]:
            return False
    return True


@keeps()
class FittingSystem(System):
    """After the last rules, so that no tick ends with a walker sunk in its floor."""

    name, components = "walker fit", ("walker",)

    @classmethod
    def is_needed(cls, game: Game) -> bool:
        return super().is_needed(game) and sweeps_all_motion(game.revision)

    def process(self) -> None:
        self.world.resource(Fitting).fit_all(has_moved=True)


class _Fit:
    """Making one moves the walker, and the start of its way with it."""

    def __init__(self, world: World, terrain: Terrain, entity: Entity, has_moved: bool) -> None:
        cells, row = entity.cells, entity.row
        x, y = entity.position if has_moved else (cells[START_X][row], cells[START_Y][row])
        old: Point = cells[FIT_WIDTH][row], cells[FIT_HEIGHT][row]
        new: Point = cells[HALF_WIDTH][row], cells[HALF_HEIGHT][row]
        self._steepest: float = cells[STEEPEST][row]
        may_stand = cells[GROUNDED][row] or not cells[STARTED][row]
        self._stands = bool(may_stand) and cells[VY][row] >= 0
        self._step: float = cells[STEP][row] * self._stands
        self._stops: list[Stop] = []
        self._world = world
        self._body = body = Slider([x, y + cells[DIP][row]], old, [])

        change = abs(new[0] - old[0]) + abs(new[1] - old[1])
        box = body.box(2 * change * (1 + self._steepest) + self._step + 1)
        things = things_near(world, terrain, entity, box)
        if has_moved:
            body.pieces = [piece for _, pieces in things for piece in pieces]
        else:
            body.pieces = [piece for piece, _ in pieces_at(things, 0.0)]
        if cells[CLIMBING][row]:
            pierced = floors_pierced(world, terrain, entity, body.at, old)
            body.pieces = [p for p in body.pieces if not (p.one_way or p.entity in pierced)]

        self._shrink((min(old[0], new[0]), min(old[1], new[1])))
        self._widen(new[0])
        self._heighten(new[1])
        self.is_cramped = body.half != new
        solids = (piece.entity for _, piece, _ in self._stops if not piece.one_way)
        self.squeezer = next(filter(None, solids), None)
        cells[FIT_WIDTH][row], cells[FIT_HEIGHT][row] = body.half
        cells[DIP][row] = dip = new[1] - body.half[1]  # its head is what does not fit
        dx, dy = body.at[0] - x, body.at[1] - dip - y
        for index, amount in ((X, dx), (START_X, dx), (Y, dy), (START_Y, dy)):
            cells[index][row] += amount

    def _shrink(self, half: Point) -> None:
        body = self._body
        narrower, shorter = body.half[0] - half[0], body.half[1] - half[1]
        body.half = half
        if not (self._stands and (narrower or shorter)):
            return
        x = body.at[0]
        for aside in (0.0, -narrower, narrower):  # at a brink, it keeps the foot that it stood on
            body.at[0] = x + aside
            free, stops = body.look(1, shorter + narrower * self._steepest + 2 * FLUSH)
            if stops:
                body.at[1] += free
                return
        body.at[0] = x

    def _widen(self, across: float) -> None:
        body = self._body
        if (lack := 2 * (across - body.half[0])) <= 0:
            return
        each = lack / 2 / min(math.ceil(lack / 2 / _WIDENING), _MOST_WIDENINGS)
        open_sides = [-1.0, 1.0]
        while open_sides and lack > FLUSH / 1000:
            side = open_sides.pop(0)
            self._world.spend(2 + len(body.pieces))
            y = body.at[1]
            self._rise_for(way := side * min(each, lack))
            free, stops = body.look(0, way)
            if abs(way - free) > FLUSH / 2:
                self._stops += stops
            else:
                free = way
                open_sides.append(side)
            lack -= self._stretch(0, free if free * side > 0 else 0.0)
            if stops:  # it rose for more than it gained
                body.slide(1, y - body.at[1])
        if lack <= FLUSH:
            body.half, self._stops = (across, body.half[1]), []

    def _rise_for(self, way: float) -> None:
        """Lift it over the slope or the low ledge that one side is about to reach."""
        body, rise = self._body, 0.0
        side = body.at[0] + math.copysign(body.half[0], way)
        for piece in body.pieces:
            top = piece.extent(1, min(side, side + way), max(side, side + way))
            if (
                top is None
                or abs(top[2]) > self._steepest
                or (piece.is_ladder and not piece.points)
            ):
                continue
            under = body.extent(piece, 1)
            if under is None or under[0] >= body.feet - FLUSH:
                need = body.feet - top[0]
                if need <= max(self._step, abs(way) * self._steepest * bool(piece.points)) + FLUSH:
                    rise = max(rise, need)
        if rise and not body.look(1, -rise)[1]:
            body.at[1] -= rise

    def _heighten(self, down: float) -> None:
        body = self._body
        if (lack := 2 * (down - body.half[1])) <= 0:
            return
        below, (above, ceilings) = max(0.0, body.look(1, lack)[0]), body.look(1, -lack)
        above = max(0.0, -above)
        lower = min(below, max(lack / 2, lack - above))
        self._stretch(1, lower)
        if lack - lower - self._stretch(1, -min(above, lack - lower)) > FLUSH:
            self._stops += ceilings
        else:
            body.half = body.half[0], down

    def _stretch(self, axis: int, way: float) -> float:
        """Move one side of its box outward. Returns how far."""
        body, half = self._body, list(self._body.half)
        body.at[axis] += way / 2
        half[axis] += abs(way) / 2
        body.half = half[0], half[1]
        return abs(way)
