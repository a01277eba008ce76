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
from ecsarcade.physics.columns import FLOORED, WALLED
from ecsarcade.physics.contacts import Contacts
from ecsarcade.physics.pieces import BELT, FLUSH, SEAM, Box, Piece, box_of
from ecsarcade.physics.terrain import Terrain

MARGIN = 10 * FLUSH
_LEVEL = SEAM / 8  # feet this near a floor are on it
_BLOCK = 256.0  # pixels; lanes are filed by the block that they were found in
_SIGHT, _HEADROOM = 256.0, 64.0
_KEPT_BLOCKS, _KEPT_LANES = 1 << 13, 48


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


class Lanes:
    """It serves for as long as the still terrain and the field are the same."""

    def __init__(self, world: World, terrain: Terrain) -> None:
        self._world, self.terrain = world, terrain
        self.still, self.field = terrain.still, world.field
        #: The lanes found so far, and small boxes in which none was found.
        self._blocks: dict[tuple[float, ...], tuple[list[Lane], list[Box]]] = {}

    def stroll(self, entity: Entity) -> Lane | None:
        """Move a walker if its step ends in a lane, and return that lane."""
        cells, row = entity.cells, entity.row
        if cells[CLIMBING][row] or cells[DROPS][row] or cells[WISH_Y][row] or cells[TROUBLED][row]:
            return None
        x, y, grounded = cells[START_X][row], cells[START_Y][row], cells[GROUNDED][row]
        way_x, way_y, across = cells[X][row] - x, cells[Y][row] - y, cells[HALF_WIDTH][row]
        lane = self._lane_at(entity, x + way_x, y)
        if lane is None or not cells[STARTED][row]:
            return None
        left, top, right, _, level, floor, ground_id, hears_landing, minds_ledges = lane
        # It may come from another lane, by a step too short to have passed through anything.
        if not (left <= x <= right or (abs(way_x) <= across and self._lane_at(entity, x, y))):
            return None
        if grounded and not (cells[GROUND_ID][row] == ground_id or self._is_firm(entity)):
            return None
        if self.terrain.has_movers and self._meets_mover(entity, abs(way_x) + abs(way_y)):
            return None
        gap, fall = level - (y + cells[HALF_HEIGHT][row]), max(way_y, FLUSH)
        if grounded and cells[VY][row] >= 0 and (gap > FLUSH or floor is None):
            if minds_ledges:
                return None
            fall = max(fall, cells[STEP][row], abs(way_x) * cells[STEEPEST][row])
        if way_y >= 0 and gap <= fall:
            if floor is None or (hears_landing and not grounded):
                return None
            cells[Y][row], cells[VY][row], cells[GROUNDED][row] = y + gap, 0.0, 1.0
            stand_on(entity, floor)
        elif y + way_y >= top and (way_y < 0 or gap > fall + MARGIN):
            cells[Y][row], cells[GROUNDED][row] = y + way_y, 0.0
        else:
            return None
        cells[X][row] = x + way_x if way_x else x
        return lane

    def _is_firm(self, entity: Entity) -> bool:
        """Whether what it stood on does not carry it."""
        ground = ground_of(self._world, entity.row)
        return ground is None or self.still.is_plain_box(ground)

    def _meets_mover(self, entity: Entity, way: float) -> bool:
        """It looks at least as far as `Stride` does."""
        cells, row = entity.cells, entity.row
        x, y, across = cells[START_X][row], cells[START_Y][row], cells[HALF_WIDTH][row]
        reach = way * (1 + cells[STEEPEST][row]) + cells[STEP][row] + across + 1
        reach += (cells[CLIMB_SPEED][row] + cells[SPEED][row]) * DT * cells[RATE][row]
        across, down = across + reach, cells[HALF_HEIGHT][row] + reach
        return bool(self.terrain.movers_near((x - across, y - down, x + across, y + down)))

    def _lane_at(self, entity: Entity, x: float, y: float) -> Lane | None:
        cells, row = entity.cells, entity.row
        key = (
            x // _BLOCK, y // _BLOCK, entity.prefab.index, cells[HALF_WIDTH][row],
            cells[HALF_HEIGHT][row], cells[STEP][row], cells[TURN][row], cells[WALLED][row],
            cells[FLOORED][row],
        )  # fmt: skip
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
        low, high, room = x - _SIGHT, x + _SIGHT, across + MARGIN
        highest, level = y - _HEADROOM * (cells[VY][row] < 0), y + down + _SIGHT / 2
        window = low - room, highest - down - MARGIN, high + room, level + MARGIN
        things: list[tuple[Box, Piece]] = [
            # A polygon's corners may change within its entity's box.
            (box_of(piece.entity) if piece.points and piece.entity else piece.box, piece)
            for piece in self.still.pieces_near(window)
        ]
        if cells[WALLED][row]:
            sides = sides_of(self.field)[: 3 + bool(cells[FLOORED][row])]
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
            if bottom < highest - down - MARGIN:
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
