"""A short cut for the commonest step on a ladder: straight along its middle, away from its ends.

Such a step ends where `Stride` would end it, with no search of the terrain.
"""

from itertools import pairwise
from typing import NamedTuple

from ecsarcade.core.clock import DT
from ecsarcade.core.columns import HALF_HEIGHT, HALF_WIDTH, RATE, START_X, START_Y, VX, VY, X, Y
from ecsarcade.core.entity import Entity
from ecsarcade.core.world import World
from ecsarcade.gameplay.walker import columns as own
from ecsarcade.gameplay.walker.ladders import SIGHT, joined_spans
from ecsarcade.gameplay.walker.lanes import MARGIN, TICKS_BEFORE_SURVEYS
from ecsarcade.gameplay.walker.surroundings import walls_near
from ecsarcade.physics.columns import WALLED
from ecsarcade.physics.pieces import FLUSH, Piece
from ecsarcade.physics.terrain import Terrain

_LONGEST = 512.0  # pixels above and below a walker in which a survey looks
_MOST_SURVEYED, _MOST_KEPT = 128, 4096


class Stack(NamedTuple):
    """Ladders on top of each other, in order of id. None are listed if the way is not plain."""

    top: float
    bottom: float
    ladders: list[Piece]


class Rungs:
    """It serves for as long as the still terrain does."""

    def __init__(self, world: World, terrain: Terrain) -> None:
        self._world, self._terrain, self.still = world, terrain, terrain.still
        self._surveys_from = world.tick + TICKS_BEFORE_SURVEYS
        #: By a walker's x and its build.
        self._stacks: dict[tuple[float, ...], list[Stack]] = {}

    def climb(self, entity: Entity) -> bool:
        """Move a walker that is climbing, if its step is plain, and tell whether it did."""
        cells, row = entity.cells, entity.row
        wish, speed = cells[own.WISH_Y][row], cells[own.CLIMB_SPEED][row]
        is_busy = cells[own.BOOSTED][row] or cells[own.DROPS][row] or cells[own.TROUBLED][row]
        if is_busy or not (wish and speed) or cells[own.GROUNDED][row]:
            return False
        x, y, down = cells[START_X][row], cells[START_Y][row], cells[HALF_HEIGHT][row]
        span = DT * cells[RATE][row]
        way, feet = wish * speed * span, y + down
        reach = abs(way) + MARGIN
        held = own.ground_of(self._world, row)
        if held is None or cells[X][held.row] != x or not self.still.is_plain_box(held):
            return False
        if not (way and reach < min(down, SIGHT)) or self._has_mover_in_sight(entity, x, y):
            return False
        top, bottom, ladders = self._stack_at(entity, x, y, feet)
        if not top + reach < feet < bottom - reach:
            return False
        for ladder in ladders:
            if ladder.box[1] - FLUSH <= feet and y <= ladder.box[3]:
                cells[X][row], cells[Y][row] = x, y + way
                cells[VX][row], cells[VY][row] = 0.0, way / span
                own.stand_on(entity, ladder)
                return True
        return False

    def _has_mover_in_sight(self, entity: Entity, x: float, y: float) -> bool:
        if not self._terrain.has_movers:
            return False
        cells, row = entity.cells, entity.row
        reach = SIGHT + cells[own.STEP][row] + 1
        return self._terrain.has_mover_near(
            x, y, cells[HALF_WIDTH][row] + reach, cells[HALF_HEIGHT][row] + reach
        )

    def _stack_at(self, entity: Entity, x: float, y: float, feet: float) -> Stack:
        cells, row = entity.cells, entity.row
        across, down, step = cells[HALF_WIDTH][row], cells[HALF_HEIGHT][row], cells[own.STEP][row]
        key = x, across, down, step, cells[WALLED][row]
        for stack in self._stacks.get(key, ()):
            if stack.top <= feet <= stack.bottom:
                return stack
        if self._world.tick < self._surveys_from:
            return Stack(feet, feet, [])
        if len(self._stacks) >= _MOST_KEPT:
            self._stacks.clear()
        stack = self._survey(entity, x, y)
        self._stacks.setdefault(key, []).append(stack)
        return stack

    def _survey(self, entity: Entity, x: float, y: float) -> Stack:
        """The way is plain if all that lies in it is a floor which the ladders surely pierce."""
        cells, row = entity.cells, entity.row
        across, down, step = cells[HALF_WIDTH][row], cells[HALF_HEIGHT][row], cells[own.STEP][row]
        window, feet = (x - across, y - _LONGEST, x + across, y + _LONGEST), y + down
        unplain = Stack(feet - SIGHT, feet + SIGHT, [])
        if across < 1 or self.still.count_near(window) > _MOST_SURVEYED:
            return unplain
        entries = self.still.near(window)
        self._world.spend(8 + len(entries))
        if not all(self.still.is_plain_box(entry.entity) for entry in entries):
            return unplain
        pieces = [piece for entry in entries for piece in entry.pieces]
        pieces += walls_near(self._world, entity, window)
        pieces = [each for each in pieces if each.box[0] < x + across and each.box[2] > x - across]
        spans = joined_spans([(each.box[1], each.box[3]) for each in pieces if each.is_ladder])
        top, bottom = next((span for span in spans if span[0] <= feet <= span[1]), unplain[:2])
        highest = top - 2 * down - MARGIN  # of its head
        if not (window[1] < highest and bottom + MARGIN < window[3]):
            return unplain
        ladders, is_plain = [], True
        for piece in pieces:
            left, its_top, right, its_bottom = piece.box
            if its_bottom < highest or its_top >= bottom + MARGIN * piece.is_ladder:
                continue
            if piece.is_ladder:
                ladders.append(piece)
                is_plain &= piece.one_way and (left + right) / 2 == x and right - left > MARGIN
            else:
                is_plain &= left + MARGIN < x < right - MARGIN and its_top >= top
                is_plain &= max(its_top + step, its_bottom) + MARGIN < bottom
        boxes = sorted(each.box for each in ladders)
        is_plain &= all(a[3] == b[1] and a[0] == b[0] for a, b in pairwise(boxes))
        return Stack(top, bottom, ladders if is_plain else [])
