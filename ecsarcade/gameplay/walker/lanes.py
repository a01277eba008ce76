"""A short cut for the commonest steps: through open air, or along one flat, still floor.

A lane is a box of places for a walker's centre, in which it meets nothing but the lane's floor.
A step that stays in a lane ends where `Stride` would end it, with no search of the terrain.
"""

from typing import NamedTuple

from ecsarcade.core.clock import DT
from ecsarcade.core.columns import HALF_HEIGHT, HALF_WIDTH, RATE, START_X, START_Y, VY, X, Y
from ecsarcade.core.entity import Entity
from ecsarcade.core.world import World
from ecsarcade.gameplay.walker.columns import (
    AT_LEDGES,
    CLIMB_SPEED,
    CLIMBING,
    DROPS,
    GROUND_ID,
    GROUND_IS_ONE_WAY,
    GROUNDED,
    SPEED,
    STARTED,
    STEEPEST,
    STEP,
    TROUBLED,
    TURN,
    WISH_Y,
    ground_of,
    stand_on,
)
from ecsarcade.gameplay.walker.outcome import listeners, sides_of
from ecsarcade.physics.columns import WALLED
from ecsarcade.physics.contacts import Contacts
from ecsarcade.physics.pieces import BELT, FLUSH, SEAM, Piece
from ecsarcade.physics.ring import edges_of
from ecsarcade.physics.shapes import Box
from ecsarcade.physics.terrain import Terrain

MARGIN = 10 * FLUSH
_LEVEL = SEAM / 8  # feet this near a floor are on it
_BLOCK = 256.0  # pixels; lanes are filed by the block that they were found in
#: How far a survey looks to each side, up and down: less far where much is near.
_SIGHTS = (512.0, 64.0, 128.0), (48.0, 24.0, 24.0)
_MOST_SURVEYED = 32
TICKS_BEFORE_SURVEYS = 4  # terrain that keeps changing is not worth surveying
_KEPT_BLOCKS, _KEPT_LANES = 1 << 13, 48


#: All of a walker that decides its lanes.
Build = tuple[float, ...]


class Lane(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float
    #: The y of what lies below, and the piece, if it may stand there with no rule caring.
    level: float
    floor: Piece | None = None
    ground_id: int = 0
    hears_landing: bool = False
    minds_ledges: bool = False


_NOWHERE: tuple[Build, Lane] = (), Lane(0.0, 0.0, 0.0, 0.0, 0.0)


class Lanes:
    """It serves for as long as the still terrain does, which a change of field renews too."""

    def __init__(self, world: World, terrain: Terrain) -> None:
        self._world, self._terrain = world, terrain
        self.still, self.field = terrain.still, edges_of(world)
        self._surveys_from = world.tick + TICKS_BEFORE_SURVEYS
        #: The lanes found so far, and small boxes in which none was found.
        self._blocks: dict[tuple[float, ...], tuple[list[Lane], list[Box]]] = {}
        #: By row: what a walker was like, and the lane that it was in.
        self._latest: dict[int, tuple[Build, Lane]] = {}

    def stroll(self, entity: Entity) -> bool:
        """Move a walker if its step ends in a lane, and tell whether it did."""
        cells, row = entity.cells, entity.row
        if cells[CLIMBING][row] or cells[DROPS][row] or cells[WISH_Y][row] or cells[TROUBLED][row]:
            return False
        x, y, grounded = cells[START_X][row], cells[START_Y][row], cells[GROUNDED][row]
        way_x, way_y, across = cells[X][row] - x, cells[Y][row] - y, cells[HALF_WIDTH][row]
        down, step, end = cells[HALF_HEIGHT][row], cells[STEP][row], x + way_x
        build = entity.prefab.index, across, down, step, cells[TURN][row], cells[WALLED][row]
        was, lane = self._latest.get(row, _NOWHERE)
        if not (was == build and lane[0] <= end <= lane[2] and lane[1] <= y <= lane[3]):
            if (found := self._lane_at(entity, build, end, y)) is None:
                return False
            self._latest[row] = build, (lane := found)
        left, top, right, _, level, floor, ground_id, hears_landing, minds_ledges = lane
        # It may come from another lane, by a step too short to have passed through anything.
        if not (
            left <= x <= right or (abs(way_x) <= across and self._lane_at(entity, build, x, y))
        ):
            return False
        stays = grounded and cells[GROUND_ID][row] == ground_id
        if not (stays or (self._is_firm(entity) if grounded else cells[STARTED][row])):
            return False
        if self._terrain.has_movers:  # it looks at least as far as `Stride` does
            reach = (abs(way_x) + abs(way_y)) * (1 + cells[STEEPEST][row]) + step + across + 1
            reach += (cells[CLIMB_SPEED][row] + cells[SPEED][row]) * DT * cells[RATE][row]
            if self._terrain.has_mover_near(x, y, across + reach, down + reach):
                return False
        gap, fall = level - (y + down), way_y if way_y > FLUSH else FLUSH
        if grounded and cells[VY][row] >= 0 and (gap > FLUSH or floor is None):
            if minds_ledges:
                return False
            fall = max(fall, step, abs(way_x) * cells[STEEPEST][row])
        if way_y >= 0 and gap <= fall:
            if floor is None or (hears_landing and not grounded):
                return False
            cells[Y][row], cells[VY][row] = y + gap, 0.0
            if not stays or cells[GROUND_IS_ONE_WAY][row] != floor.one_way:
                cells[GROUNDED][row] = 1.0
                stand_on(entity, floor)
        elif y + way_y >= top and (way_y < 0 or gap > fall + MARGIN):
            cells[Y][row], cells[GROUNDED][row] = y + way_y, 0.0
        else:
            return False
        cells[X][row] = end if way_x else x
        return True

    def _is_firm(self, entity: Entity) -> bool:
        """Whether what it stood on does not carry it."""
        ground = ground_of(self._world, entity.row)
        return ground is None or self.still.is_plain_box(ground)

    def _lane_at(self, entity: Entity, build: Build, x: float, y: float) -> Lane | None:
        key = x // _BLOCK, y // _BLOCK, *build
        known = self._blocks.get(key)
        if known is None:
            if len(self._blocks) >= _KEPT_BLOCKS:
                self._blocks.clear()
            known = self._blocks[key] = [], []
        lanes, failures = known
        for lane in lanes:
            if lane[1] <= y <= lane[3] and lane[0] <= x <= lane[2]:
                return lane
        for left, top, right, bottom in failures:
            if left <= x <= right and top <= y <= bottom:
                return None
        if self._world.tick < self._surveys_from:
            return None
        found = self._survey(entity, x, y)
        if found is None:
            failures[:] = (x - 4, y - 4, x + 4, y + 4), *failures[:_KEPT_LANES]
        else:
            lanes[:] = found, *lanes[:_KEPT_LANES]
        return found

    def _survey(self, entity: Entity, x: float, y: float) -> Lane | None:
        """The lane around a place, if there is one."""
        cells, row = entity.cells, entity.row
        across, down, step = cells[HALF_WIDTH][row], cells[HALF_HEIGHT][row], cells[STEP][row]
        if across < 1 or down < 1 or not abs(x) + abs(y) < 1e7:
            return None
        room = across + MARGIN
        above = max(down, step - down) + 2 * MARGIN  # it may step onto a ledge over its head
        for sight, headroom, depth in _SIGHTS:
            low, high = x - sight, x + sight
            highest, level = y - headroom * (cells[VY][row] < 0), y + down + depth
            window = low - room, highest - above, high + room, level + MARGIN
            if self.still.count_near(window) <= _MOST_SURVEYED:
                break
        else:
            return None
        things: list[tuple[Box, Piece]] = [
            # A polygon's corners may change within its entity's box.
            (entry.box if piece.points else piece.box, piece)
            for entry in self.still.near(window)
            for piece in entry.pieces
        ]
        if cells[WALLED][row]:
            has_floor = int(cells[WALLED][row]) >> 3 & 1
            sides = sides_of(self.field)[: 3 + has_floor]
            things += [(side.box, side) for side in sides]
        self._world.spend(len(things) // 4)

        floor, best = None, (level, 0.0)
        for (left, top, right, bottom), piece in things:
            if not left - room < x < right + room:
                continue
            if top >= y + down - _LEVEL:
                if (rank := (top, max(left - x, x - right, 0.0))) < best:
                    floor, best = piece, rank
            elif piece.one_way and not piece.points:  # it passes these, unless it can step on them
                highest = max(highest, top + step + 2 * MARGIN - down)
            else:
                highest = max(highest, bottom + down + 2 * MARGIN)
        level, listens = best[0], self._world.game.derive(listeners, listeners)[entity.prefab.index]
        minds_ledges = listens.ledge or cells[TURN][row] == AT_LEDGES
        if floor is not None and self._is_quiet(entity, floor, listens.edge):
            inset = across + 1 if minds_ledges else MARGIN - across
            low, high = max(low, floor.box[0] + inset), min(high, floor.box[2] - inset)
        else:
            floor, level = None, level - 2 * MARGIN

        for (left, top, right, bottom), piece in things:
            is_passed = piece.one_way and not piece.points and top + step + MARGIN < highest + down
            if piece is floor or is_passed or top > level + MARGIN:
                continue
            if bottom < highest - (above if piece.one_way else down + MARGIN):
                continue
            first, last = left - room, right + room
            # The next tile of the floor matters only when the walker's centre is nearer to it.
            if floor and top == level and self._is_quiet(entity, piece, listens.edge):
                if right + MARGIN < min(x, floor.box[2]):
                    last = min(last, max(right + MARGIN, floor.box[0]))
                elif left - MARGIN > max(x, floor.box[0]):
                    first = max(first, min(left - MARGIN, floor.box[2]))
            if last <= x:
                low = max(low, last)
            elif first >= x:
                high = min(high, first)
            else:
                return None
        lowest = level - down + _LEVEL * 2
        if not (low <= x <= high and highest <= y <= lowest):
            return None
        ground_id = floor.entity.id if floor and floor.entity else 0
        return Lane(low, highest, high, lowest, level, floor, ground_id, listens.land, minds_ledges)

    def _is_quiet(self, entity: Entity, piece: Piece, hears_edges: bool) -> bool:
        """Whether it is a plain floor, and no rule cares that the walker stands on it."""
        ground = piece.entity
        if ground is None:
            return piece is sides_of(self.field)[3] and not hears_edges
        if piece.points or piece.box[3] < piece.box[1] + FLUSH or ground.cells[BELT][ground.row]:
            return False
        return not self._world.resource(Contacts).matter(entity, ground)
