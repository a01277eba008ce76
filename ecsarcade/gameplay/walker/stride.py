"""One walker's way through one tick: carried, pushed, then climbing, or walking and falling."""

import math

from ecsarcade.core.clock import DT
from ecsarcade.core.columns import HALF_HEIGHT, HALF_WIDTH, RATE, START_X, START_Y, VX, VY, X, Y
from ecsarcade.core.entity import Entity
from ecsarcade.core.world import World
from ecsarcade.gameplay.walker.columns import (
    AT_LEDGES,
    BOOSTED,
    CLIMB_SPEED,
    CLIMBING,
    DIP,
    DROPS,
    FIT_HEIGHT,
    FIT_WIDTH,
    GROUNDED,
    SPEED,
    STARTED,
    STEEPEST,
    STEP,
    TURN,
    WISH_X,
    WISH_Y,
    ground_of,
    stand_on,
)
from ecsarcade.gameplay.walker.ladders import FARTHEST_ASIDE, Ladders, Shafts, floors_pierced
from ecsarcade.gameplay.walker.outcome import Outcome
from ecsarcade.gameplay.walker.passage import Passage, ride_along
from ecsarcade.gameplay.walker.surroundings import walls_near
from ecsarcade.gameplay.walker.sweep import Slider, Stop
from ecsarcade.physics.columns import WALLED
from ecsarcade.physics.pieces import BELT, FLUSH, Piece, is_terrain, pieces_of, travel
from ecsarcade.physics.terrain import Terrain
from ecsarcade.revisions import sweeps_all_motion


class Stride(Outcome):
    """Making one moves the walker again from where its tick began, this time among the terrain."""

    __slots__ = (
        "body", "is_climbing", "is_old", "ladders", "span", "steepest", "step", "vx", "vy",
        "was_grounded",
    )  # fmt: skip

    def __init__(self, world: World, terrain: Terrain, entity: Entity, hears_ledges: bool) -> None:
        cells, row = entity.cells, entity.row
        self.entity, self.floor, self.bumps = entity, [], []
        self.impact, self.is_at_ledge, self.squeezer, self.ladder_end = None, False, None, None
        x, y, grounded = cells[START_X][row], cells[START_Y][row], cells[GROUNDED][row]
        self.way_x = way_x = cells[X][row] - x
        way_y, speed_down = cells[Y][row] - y, cells[VY][row]
        self.span: float = DT * cells[RATE][row]
        self.vx: float = cells[VX][row]
        self.vy: float = speed_down
        self.step: float = cells[STEP][row]
        self.steepest: float = cells[STEEPEST][row]
        self.was_grounded: bool = grounded != 0 and speed_down >= 0
        self.is_climbing: bool = cells[CLIMBING][row] != 0
        was_supported = grounded or self.is_climbing

        self.is_old = not sweeps_all_motion(world.game.revision)
        half, dip = (cells[HALF_WIDTH][row], cells[HALF_HEIGHT][row]), cells[DIP][row]
        if not self.is_old:
            half = cells[FIT_WIDTH][row], cells[FIT_HEIGHT][row]
        self.body = body = Slider([x, y + dip if dip else y], half, [])

        ground, carried_x, carried_y = ground_of(world, row), 0.0, 0.0
        if self.is_old and ground is not None:
            carried_x, carried_y = travel(ground)
        elif terrain.has_movers and not self.is_old:
            self._ride(world, terrain, ground)
        reach = abs(way_x) + abs(way_y) + abs(carried_x) + abs(carried_y)
        reach = reach * (1 + self.steepest) + self.step
        reach += (cells[CLIMB_SPEED][row] + cells[SPEED][row]) * self.span + half[0]
        self._gather(world, terrain, reach)

        if was_supported and ground is not None:
            carried_x += cells[BELT][ground.row] * DT * cells[RATE][ground.row]
            if carried_x or carried_y:
                self._be_carried(ground, carried_x, carried_y)
        self._be_pushed(world)
        if not (self.ladders and self._climb(self.ladders)):
            if self.is_climbing and self.ladders and not cells[BOOSTED][row]:
                # The ladder's foot hangs in the air.
                self.ladder_end = "bottom" if cells[WISH_Y][row] > 0 else None
            self.is_climbing = False
            if way_x:
                self._walk(way_x, hears_ledges or cells[TURN][row] == AT_LEDGES)
            self._fall(way_y)

        cells[X][row], cells[Y][row] = body.at[0], body.at[1] - dip
        cells[VX][row], cells[VY][row] = self.vx, self.vy
        cells[CLIMBING][row] = 1.0 if self.is_climbing else 0.0
        cells[GROUNDED][row] = 1.0 if self.floor else 0.0
        if floor := self.floor:
            stand_on(entity, (floor[0] if len(floor) == 1 else min(floor, key=self._aside))[1])
            if not was_supported and cells[STARTED][row]:
                self.impact = speed_down
        cells[STARTED][row] = 1.0

    def _aside(self, stop: Stop) -> float:
        left, _, right, _ = stop[1].box
        return max(left - self.body.at[0], self.body.at[0] - right, 0.0)

    def _ride(self, world: World, terrain: Terrain, ground: Entity | None) -> None:
        """Go where the terrain takes it, if any that is near has moved."""
        body, pierced = self.body, set()
        if not terrain.has_stirred_in(body.box(self.step + 1), self.entity):
            return
        if self.was_grounded and ground and ride_along(world, terrain, self.entity, body, ground):
            return
        if self.is_climbing and ground is not None:
            (x, y), (dx, dy) = body.at, travel(ground)
            pierced = floors_pierced(world, terrain, self.entity, [x + dx, y + dy], body.half)
        Passage(world, terrain, self, body).run(pierced)

    def _gather(self, world: World, terrain: Terrain, reach: float) -> None:
        """Find the pieces that may stop it, and the ladders if it may be on one."""
        entity, body, cells, row = self.entity, self.body, self.entity.cells, self.entity.row
        may_climb = (self.is_climbing or cells[WISH_Y][row]) and cells[CLIMB_SPEED][row]
        (x, y), (across, down) = body.at, body.half
        depth = (across + FARTHEST_ASIDE) * self.steepest if may_climb and not self.is_old else 0.0
        box = x - across - reach, y - down - reach, x + across + reach, y + down + reach + depth
        body.pieces = pieces = terrain.near(box, entity)
        if terrain.has_walkers and self.was_grounded and not self.is_old:
            # The index has a walker where it was before a lift took it along.
            ground = ground_of(world, row)
            if ground and "walker" in ground.parts and all(p.entity is not ground for p in pieces):
                pieces += pieces_of(ground) if is_terrain(ground) else []
        world.spend(4 + 2 * len(pieces))
        self.ladders: Ladders | None = None
        if may_climb and (ladders := [piece for piece in pieces if piece.is_ladder]):
            world.spend(len(ladders) * len(pieces) // 4)
            if self.is_old:
                self.ladders = Ladders(body, ladders)
            else:
                self.ladders = Shafts(world, terrain, entity, body, ladders)
        if cells[DROPS][row]:
            body.pieces = [piece for piece in pieces if not piece.one_way]
        if cells[WALLED][row]:
            body.pieces += walls_near(world, entity, box)

    def _be_carried(self, ground: Entity, dx: float, dy: float) -> None:
        body, everything = self.body, self.body.pieces
        body.pieces = [piece for piece in everything if piece.entity is not ground]
        body.slide(1, dy)
        x = body.at[0]
        body.slide(0, dx)
        body.pieces = everything
        if not (self.is_old or self.is_climbing):
            self._keep_above_one_way(x)

    def _be_pushed(self, world: World) -> None:
        body = self.body
        at, across, down = body.at, body.half[0] - FLUSH / 2, body.half[1] - FLUSH / 2
        for piece in body.pieces:
            (left, top, right, bottom), (x, y) = piece.box, at
            if top > y + down or bottom < y - down or left > x + across or right < x - across:
                continue
            if piece.one_way and (self.is_climbing or not self.is_old):
                continue
            if self.is_climbing and self.ladders and self.ladders.lead_through(piece):
                continue
            if not self.is_old and self._was_under(piece.entity):
                continue
            if way_out := body.way_out(piece):
                axis, way = way_out
                free, _ = body.look(axis, way, but=piece)
                at[axis] += free
                outlines = len([each for each in body.pieces if each.points])
                world.spend(len(body.pieces) // 4 + 4 * outlines)  # a box is much quicker
                if abs(free - way) > FLUSH and not piece.one_way:
                    self.squeezer = piece.entity
                if axis == 0 or way > 0:
                    sign = math.copysign(1.0, way)
                    self.bumps.append((piece, (0.0, sign) if axis else (sign, 0.0)))

    def _was_under(self, other: Entity | None) -> bool:
        """A solid walker that comes down on it will stop there in its own step."""
        if other is None or "walker" not in other.parts:
            return False
        cells, own, its = other.cells, self.entity.row, other.row
        room = cells[START_Y][own] - cells[START_Y][its]
        return bool(room >= cells[HALF_HEIGHT][own] + cells[HALF_HEIGHT][its] - 1)

    # Ladders

    def _climb(self, ladders: Ladders) -> bool:
        """False if it is not on a ladder in this tick."""
        body, cells, row = self.body, self.entity.cells, self.entity.row
        across, down = cells[WISH_X][row], cells[WISH_Y][row]
        if cells[BOOSTED][row] or not (down or self.is_climbing):
            return False
        if not (here := ladders.here()):
            return False
        everything, top = body.pieces, ladders.top()
        pierced = list(filter(ladders.lead_through, everything))
        if across and not down and not any(body.way_out(p) for p in pierced if not p.one_way):
            return False
        body.pieces = [p for p in everything if p not in pierced and p not in ladders.near]
        wanted = down * cells[CLIMB_SPEED][row] * self.span
        if not self.is_climbing and not self._can_start(here[0], max(wanted, top - body.feet)):
            body.pieces = everything
            return False
        if down:
            self._centre_on(here[0])
            top = ladders.top_after_sidestep(top)
        way = max(wanted, top - body.feet)
        free, stops = body.look(1, way) if way else (0.0, [])
        body.at[1] += free
        body.pieces, self.vx, self.vy = everything, 0.0, free / self.span
        self.is_climbing = True
        stand_on(self.entity, here[0])
        if body.feet <= top + FLUSH or (stops and way > 0):
            self.is_climbing, self.vy = False, 0.0
            self.ladder_end = "top" if body.feet <= top + FLUSH else "bottom"
            self.floor = body.look(1, 2 * FLUSH)[1]
        return True

    def _can_start(self, ladder: Piece, way: float) -> bool:
        """Judged from the ladder's middle, so that the rim of a hatch does not hold it back."""
        body = self.body
        middle = Slider([(ladder.box[0] + ladder.box[2]) / 2, body.at[1]], body.half, body.pieces)
        if way > 0 and self.was_grounded and not self.is_old:  # nor is a slope at its foot a hatch
            for _, floor, _ in body.look(1, 2 * FLUSH)[1]:
                if floor.points and middle.extent(floor, 1):
                    return False
        return abs(middle.look(1, way)[0]) > FLUSH

    def _centre_on(self, ladder: Piece) -> None:
        most = self.entity.cells[SPEED][self.entity.row] * self.span
        aside = (ladder.box[0] + ladder.box[2]) / 2 - self.body.at[0]
        self.body.slide(0, min(max(aside, -most), most))

    # Walking and falling

    def _walk(self, way: float, minds_ledges: bool) -> None:
        body, start = self.body, self.body.at[0]
        free, stops = body.look(0, way)
        body.at[0] += free
        if stops and self.vy >= 0:
            stops = self._step_up(way - (body.at[0] - start), stops)
        if not self.is_old:
            self._keep_above_one_way(start)
        if self.was_grounded and self.step and body.at[0] != start:
            self._step_onto_one_way()
        if stops:
            self.vx = 0.0
            self.bumps += [(piece, (-math.copysign(1.0, way), 0.0)) for _, piece, _ in stops]
        elif minds_ledges and self.was_grounded:
            self.is_at_ledge = not self._has_ground_ahead(way)

    def _step_up(self, way: float, stops: list[Stop]) -> list[Stop]:
        """Go over what stopped it, if that is low and not too steep. Returns what stops it then."""
        body, (x, y) = self.body, self.body.at
        height = max(self.step * self.was_grounded, abs(way) * self.steepest)
        body.slide(1, -height - FLUSH)
        further_stops = body.slide(0, way)
        floor = body.slide(1, y - body.at[1])
        if abs(body.at[0] - x) > FLUSH and (not floor or self._gentle(floor)):
            return further_stops
        body.at = [x, y]
        return stops

    def _keep_above_one_way(self, start: float) -> None:
        """It has gone sideways from `start`, and no one-way slope has stopped it."""
        body, highest = self.body, 0.0
        most = abs(body.at[0] - start) * self.steepest + FLUSH
        for piece in body.pieces:
            if piece.one_way and piece.points and (top := body.extent(piece, 1)):
                was = piece.extent(1, start - body.half[0], start + body.half[0])
                was_above = (
                    was[0] >= body.feet - FLUSH if was else top[2] * (start - body.at[0]) > 0
                )
                if was_above and highest < body.feet - top[0] <= most:
                    highest = body.feet - top[0]
        if highest and body.look(1, -highest)[0] <= FLUSH - highest:
            body.at[1] -= highest

    def _step_onto_one_way(self) -> None:
        """Nothing stops it at a low one-way ledge, so it looks for one around its ankles."""
        body, highest = self.body, 0.0
        for piece in body.pieces:
            if not piece.one_way or (
                piece.is_ladder and self.entity.cells[CLIMB_SPEED][self.entity.row]
            ):
                continue
            if (top := body.extent(piece, 1)) and abs(top[2]) <= self.steepest:
                rise = body.feet - top[0]
                if FLUSH < rise <= self.step + FLUSH:
                    highest = max(highest, rise)
        if highest and body.look(1, -highest)[0] <= FLUSH - highest:
            body.at[1] -= highest

    def _gentle(self, stops: list[Stop]) -> list[Stop]:
        for stop in stops:
            if stop[2]:
                return [stop for stop in stops if abs(stop[2]) <= self.steepest]
        return stops

    def _has_ground_ahead(self, way: float) -> bool:
        body = self.body
        across, feet = body.half[0], body.at[1] + body.half[1]
        toe = body.at[0] + math.copysign(across + 0.5, way)
        step_down = feet + (self.step + FLUSH)
        slope_down = feet + (self.step + (2 * across + 1 + abs(way)) * self.steepest)
        for piece in body.pieces:
            extent = piece.extent(1, toe - 0.5, toe + 0.5)
            if extent and extent[1] >= feet:
                top, _, slope = extent
                if top <= step_down and top <= slope_down:
                    return True
                is_sloped = slope or any(each.points for each in body.pieces)
                if top <= (slope_down if is_sloped else step_down):
                    return True
        return False

    def _fall(self, way: float) -> None:
        body = self.body
        if way < 0:
            if stops := body.slide(1, way):
                self.vy = max(0.0, self.vy)
                self.bumps += [(piece, (0.0, 1.0)) for _, piece, _ in stops]
            return
        if self.was_grounded:  # it keeps to the ground down a slope or a step
            free, stops = body.look(1, max(way, self.step, abs(self.way_x) * self.steepest, FLUSH))
        else:
            free, stops = body.look(1, max(way, FLUSH))
        self.floor = self._gentle(stops)
        if self.floor:
            body.at[1] += free
            self.vy = 0.0
            return
        body.at[1] += min(way, free)
        if stops and free < way:
            is_wedged = body.slide(0, (way - free) / stops[0][2])
            below = body.slide(1, way - free)
            self.floor = below if is_wedged else self._gentle(below)
            if self.floor:
                self.vy = 0.0
