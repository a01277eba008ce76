"""One walker's way through one tick: carried, pushed, then climbing, or walking and falling."""

import math
from typing import Any

from ecsarcade.core.clock import DT
from ecsarcade.core.columns import HALF_HEIGHT, HALF_WIDTH, RATE, START_X, START_Y, VX, VY, X, Y
from ecsarcade.core.entity import Entity
from ecsarcade.core.world import SIDES, Bounds
from ecsarcade.gameplay.walker.columns import BOOSTED, CLIMBING, GROUNDED, Footing
from ecsarcade.gameplay.walker.sweep import Slider, Stop
from ecsarcade.physics.columns import SOLID
from ecsarcade.physics.terrain import CLIMBABLE, FLUSH, ONE_WAY, Piece, Terrain, pieces_of, travel
from ecsarcade.schema.types import Point

_FAR = 1e9


class Stride:
    """Starts again from where the tick began. `take` writes the outcome into the entity."""

    def __init__(self, entity: Entity, footing: Footing, terrain: Terrain, field: Bounds) -> None:
        cells, row = entity.cells, entity.row
        self.entity, self.footing = entity, footing
        self.walker: dict[str, Any] = entity.parts["walker"]
        self.span: float = DT * cells[RATE][row]
        self.way = travel(entity)
        self.velocity = list(entity.velocity)
        self.was_grounded = bool(cells[GROUNDED][row]) and self.velocity[1] >= 0
        self.is_climbing = bool(cells[CLIMBING][row])
        self.steepest = math.tan(math.radians(self.walker["slope"])) + 1e-6
        start = cells[START_X][row], cells[START_Y][row]
        self.body = Slider(start, (cells[HALF_WIDTH][row], cells[HALF_HEIGHT][row]), [])
        self.ladders: list[Piece] = []
        self.sides: dict[Piece, str] = {}
        self.floor: list[Stop] = []
        #: What stopped it sideways or overhead, with the normal.
        self.bumps: list[tuple[Piece, Point]] = []
        self.squeezer: Entity | None = None
        self.is_at_ledge = False
        self._gather(terrain, field)

    def take(self) -> None:
        self._be_carried()
        self._be_pushed()
        if not (self.ladders and self._climb()):
            self.is_climbing = False
            self._walk(self.way[0])
            self._fall(self.way[1])
        cells, row = self.entity.cells, self.entity.row
        cells[X][row], cells[Y][row] = self.body.at
        cells[VX][row], cells[VY][row] = self.velocity
        cells[GROUNDED][row], cells[CLIMBING][row] = (
            float(bool(self.floor)),
            float(self.is_climbing),
        )
        if self.floor:
            self.footing.ground = min(self.floor, key=self._aside).piece.entity

    def _aside(self, stop: Stop) -> float:
        left, _, right, _ = stop.piece.box
        return max(left - self.body.at[0], self.body.at[0] - right, 0.0)

    def _gather(self, terrain: Terrain, field: Bounds) -> None:
        (x, y), (across, down), walker = self.body.at, self.body.half, self.walker
        carried = travel(self.footing.ground) if self.footing.ground else (0.0, 0.0)
        reach = sum(map(abs, (*self.way, *carried))) * (1 + self.steepest) + walker["step"]
        reach += (walker["climb_speed"] + walker["speed"]) * self.span + across
        box = x - across - reach, y - down - reach, x + across + reach, y + down + reach
        for other in terrain.near(box):
            if other is not self.entity:
                self._add(other)
        for side, mode in self.entity.parts.get("edges", {}).items():
            if mode in ("stop", "bounce"):
                index = SIDES.index(side)
                beyond = [-_FAR, -_FAR, _FAR, _FAR]
                beyond[index - 2] = field[index]
                if (box[index] - field[index]) * (index - 1.5) >= 0:
                    piece = Piece(None, (beyond[0], beyond[1], beyond[2], beyond[3]))
                    self.sides[piece] = side
                    self.body.pieces.append(piece)

    def _add(self, other: Entity) -> None:
        cells, row = other.cells, other.row
        for piece in pieces_of(other):
            piece.one_way = bool(cells[ONE_WAY][row] or not cells[SOLID][row])
            if cells[CLIMBABLE][row] and self.walker["climb_speed"]:
                self.ladders.append(piece)
            if not (piece.one_way and self.footing.drops):
                self.body.pieces.append(piece)

    def _be_carried(self) -> None:
        ground, body = self.footing.ground, self.body
        if not ground or not (self.entity.cells[GROUNDED][self.entity.row] or self.is_climbing):
            return
        dx, dy = travel(ground)
        if "surface" in ground.parts:
            dx += ground.parts["surface"]["belt"] * DT * ground.cells[RATE][ground.row]
        if dx or dy:
            everything = body.pieces
            body.pieces = [piece for piece in everything if piece.entity is not ground]
            body.slide(1, dy)
            body.slide(0, dx)
            body.pieces = everything

    def _be_pushed(self) -> None:
        body = self.body
        for piece in body.pieces:
            if self.is_climbing and (piece.one_way or self._is_pierced(piece)):
                continue
            if way_out := body.way_out(piece):
                axis, way = way_out
                free, _ = body.look(axis, way, but=piece)
                body.at[axis] += free
                if abs(free - way) > FLUSH and not piece.one_way:
                    self.squeezer = piece.entity
                if axis == 0 or way > 0:
                    sign = math.copysign(1.0, way)
                    self.bumps.append((piece, (0.0, sign) if axis else (sign, 0.0)))

    # Ladders

    def _is_pierced(self, piece: Piece) -> bool:
        """A ladder that runs right through a floor is a way through it."""
        left, top, right, bottom = piece.box
        return any(
            rails[0] < right and rails[2] > left and rails[1] <= top + FLUSH < bottom <= rails[3]
            for rails in (ladder.box for ladder in self._ladders_here())
        )

    def _ladders_here(self) -> list[Piece]:
        (x, y), feet = self.body.at, self.body.feet
        return [
            ladder
            for ladder in self.ladders
            if ladder.box[0] <= x <= ladder.box[2]
            and ladder.box[1] - FLUSH <= feet
            and y <= ladder.box[3]
        ]

    def _climb(self) -> bool:
        """False if it is not on a ladder in this tick."""
        body, (across, down), here = self.body, self.footing.wish, self._ladders_here()
        is_boosted = self.entity.cells[BOOSTED][self.entity.row]
        if not here or is_boosted or not (down or self.is_climbing):
            return False
        everything, top = body.pieces, min(ladder.box[1] for ladder in here)
        pierced = [p for p in everything if not p.one_way and self._is_pierced(p)]
        if across and not down and not any(map(body.way_out, pierced)):
            return False
        body.pieces = [p for p in everything if p not in pierced and p not in self.ladders]
        body.pieces = [p for p in body.pieces if not (p.one_way and self._is_pierced(p))]
        way = max(down * self.walker["climb_speed"] * self.span, top - body.feet)
        if not self.is_climbing and not self._can_start(here[0], way):
            body.pieces = everything
            return False
        if down:
            self._centre_on(here[0])
        free, stops = body.look(1, way) if way else (0.0, [])
        body.at[1] += free
        body.pieces, self.velocity = everything, [0.0, free / self.span]
        self.is_climbing, self.footing.ground = True, here[0].entity
        if body.feet <= top + FLUSH or (stops and way > 0):
            self.is_climbing, self.velocity[1] = False, 0.0
            self.floor = body.look(1, 2 * FLUSH)[1]
        return True

    def _can_start(self, ladder: Piece, way: float) -> bool:
        """Judged from the ladder's middle, so that the rim of a hatch does not hold it back."""
        middle = (ladder.box[0] + ladder.box[2]) / 2, self.body.at[1]
        return abs(Slider(middle, self.body.half, self.body.pieces).look(1, way)[0]) > FLUSH

    def _centre_on(self, ladder: Piece) -> None:
        most = self.walker["speed"] * self.span
        aside = (ladder.box[0] + ladder.box[2]) / 2 - self.body.at[0]
        self.body.slide(0, min(max(aside, -most), most))

    # Walking and falling

    def _walk(self, way: float) -> None:
        body, start = self.body, self.body.at[0]
        stops = body.slide(0, way)
        if stops and self.velocity[1] >= 0:
            stops = self._step_up(way - (body.at[0] - start), stops)
        if self.was_grounded and body.at[0] != start:
            self._step_onto_one_way()
        if stops:
            self.velocity[0] = 0.0
            self.bumps += [(stop.piece, (-math.copysign(1.0, way), 0.0)) for stop in stops]
        elif way and self.was_grounded:
            self.is_at_ledge = not self._has_ground_ahead(way)

    def _step_up(self, way: float, stops: list[Stop]) -> list[Stop]:
        """Go over what stopped it, if that is low and not too steep. Returns what stops it then."""
        body, (x, y) = self.body, self.body.at
        height = max(self.walker["step"] * self.was_grounded, abs(way) * self.steepest)
        body.slide(1, -height - FLUSH)
        further_stops = body.slide(0, way)
        floor = body.slide(1, y - body.at[1])
        if abs(body.at[0] - x) > FLUSH and (not floor or self._gentle(floor)):
            return further_stops
        body.at = [x, y]
        return stops

    def _step_onto_one_way(self) -> None:
        """Nothing stops it at a low one-way ledge, so it looks for one around its ankles."""
        body = self.body
        ledges = [p for p in body.pieces if p.one_way and p not in self.ladders]
        tops = [e for p in ledges if (e := body.extent(p, 1)) and abs(e.slope) <= self.steepest]
        rises = [body.feet - top.low for top in tops]
        rise = max((r for r in rises if FLUSH < r <= self.walker["step"] + FLUSH), default=0.0)
        if rise and body.look(1, -rise)[0] <= FLUSH - rise:
            body.at[1] -= rise

    def _gentle(self, stops: list[Stop]) -> list[Stop]:
        return [stop for stop in stops if abs(stop.slope) <= self.steepest]

    def _has_ground_ahead(self, way: float) -> bool:
        (x, _), (across, _), feet = self.body.at, self.body.half, self.body.feet
        toe = x + math.copysign(across + 0.5, way)
        depth = self.walker["step"] + (2 * across + 1 + abs(way)) * self.steepest
        for piece in self.body.pieces:
            extent = piece.extent(1, toe - 0.5, toe + 0.5)
            if extent and extent.high >= feet:
                is_sloped = extent.slope or any(p.points for p in self.body.pieces)
                if extent.low <= feet + (depth if is_sloped else self.walker["step"] + FLUSH):
                    return True
        return False

    def _fall(self, way: float) -> None:
        body = self.body
        if way < 0:
            if stops := body.slide(1, way):
                self.velocity[1] = max(0.0, self.velocity[1])
                self.bumps += [(stop.piece, (0.0, 1.0)) for stop in stops]
            return
        # It keeps to the ground down a slope or a step.
        cling = max(self.walker["step"], abs(self.way[0]) * self.steepest) * self.was_grounded
        free, stops = body.look(1, max(way, cling, FLUSH))
        self.floor = self._gentle(stops)
        if self.floor:
            body.at[1] += free
            self.velocity[1] = 0.0
            return
        body.at[1] += min(way, free)
        if stops and free < way:
            is_wedged = body.slide(0, (way - free) / stops[0].slope)
            below = body.slide(1, way - free)
            self.floor = below if is_wedged else self._gentle(below)
            if self.floor:
                self.velocity[1] = 0.0
