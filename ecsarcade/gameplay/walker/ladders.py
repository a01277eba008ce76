"""The ladders that a walker is on, and the floors that they lead it through."""

import math

from ecsarcade.core.columns import HALF_WIDTH
from ecsarcade.core.entity import Entity
from ecsarcade.core.world import World
from ecsarcade.gameplay.walker.columns import STEEPEST, STEP
from ecsarcade.gameplay.walker.sweep import Slider
from ecsarcade.physics.pieces import FLUSH, Piece
from ecsarcade.physics.terrain import Terrain
from ecsarcade.schema.types import Point

#: A top and a bottom.
Span = tuple[float, float]
#: Pixels above and below a walker in which ladders and floors are pieced together.
SIGHT = 128.0
#: Pieces with no wider a crack between them are one floor.
_CRACK = 2.0
#: A walker this far from a ladder's middle still finds it beneath a slope.
FARTHEST_ASIDE = 32.0
_MOST_KEPT = 2048


class Ladders:
    """As before revision 3: one ladder must span the whole box round a floor's piece."""

    def __init__(self, body: Slider, near: list[Piece]) -> None:
        self.body, self.near = body, near

    def here(self) -> list[Piece]:
        (x, y), feet = self.body.at, self.body.feet
        return [
            ladder
            for ladder in self.near
            if ladder.box[0] <= x <= ladder.box[2]
            and ladder.box[1] - FLUSH <= feet
            and y <= ladder.box[3]
        ]

    def top(self) -> float:
        """Where its feet are when it has climbed all the way. Ask only if it is on one."""
        return min(ladder.box[1] for ladder in self.here())

    def top_after_sidestep(self, top: float) -> float:
        return top

    def lead_through(self, piece: Piece) -> bool:
        left, top, right, bottom = piece.box
        return any(
            rails[0] < right and rails[2] > left and rails[1] <= top + FLUSH < bottom <= rails[3]
            for rails in (ladder.box for ladder in self.here())
        )


class Shafts(Ladders):
    """Stacked ladders are one, and a floor is measured where they cross it."""

    def __init__(
        self, world: World, terrain: Terrain, entity: Entity, body: Slider, near: list[Piece]
    ) -> None:
        super().__init__(body, near)
        cells, row, (x, y) = entity.cells, entity.row, body.at
        self._step, self._steepest = cells[STEP][row], cells[STEEPEST][row]
        #: For each stack that it may be on: its highest ladder, and the pieces that it pierces.
        self._shafts: list[tuple[Piece, list[Piece]]] = []
        over = [each for each in near if each.box[0] <= x <= each.box[2] and y <= each.box[3]]
        if not over or all(each.is_ladder or each.entity is None for each in body.pieces):
            return
        across, sight = cells[HALF_WIDTH][row], body.half[1] + SIGHT
        left, right = min(each.box[0] for each in over), max(each.box[2] for each in over)
        column = terrain.near((left - across, y - sight, right + across, y + sight), entity)
        self._floors = [each for each in column if not each.is_ladder]
        world.spend(len(column) + len(self._floors) ** 2 // 8)
        stacked = [each for each in column if each.is_ladder and each.box[0] <= x <= each.box[2]]
        for top, bottom in joined_spans([(each.box[1], each.box[3]) for each in stacked]):
            if y <= bottom:
                highest = next(each for each in stacked if each.box[1] == top)
                span = (
                    top if top > y - sight else -math.inf,
                    bottom if bottom < y + sight else math.inf,
                )
                self._shafts.append((highest, self._recall_pierced(terrain, highest, span)))
        self._shafts = [each for each in self._shafts if self._top_of(*each) - FLUSH <= body.feet]

    def here(self) -> list[Piece]:
        return super().here() or [highest for highest, _ in self._shafts]

    def top(self) -> float:
        return min([super().top(), *(self._top_of(*shaft) for shaft in self._shafts)])

    def top_after_sidestep(self, top: float) -> float:
        return self.top() if self.here() else top

    def lead_through(self, piece: Piece) -> bool:
        for _, pierced in self._shafts:
            # A mover's pieces are made anew for each search.
            if any(each.entity is piece.entity and each.box == piece.box for each in pierced):
                return True
        return not piece.points and super().lead_through(piece)

    def _top_of(self, highest: Piece, pierced: list[Piece]) -> float:
        """It climbs on until its whole width is clear of the floor."""
        extents = [self.body.extent(piece, 1) for piece in pierced]
        return min([highest.box[1], *(extent[0] for extent in extents if extent)])

    def _recall_pierced(self, terrain: Terrain, ladder: Piece, span: Span) -> list[Piece]:
        """Those on one ladder ask the same in tick after tick."""
        known = terrain.still.pierced
        key = span, self._step, self._steepest, id(ladder), *map(id, self._floors)
        if key not in known:
            if len(known) >= _MOST_KEPT:
                known.clear()
            known[key] = self._pierced_by(ladder, span), [ladder, *self._floors]
        return known[key][0]

    def _pierced_by(self, ladder: Piece, span: Span) -> list[Piece]:
        left, _, right, _ = ladder.box
        middle, pierced, beside = (left + right) / 2, [], []
        for piece in self._floors:
            if piece.box[0] >= right or piece.box[2] <= left:
                beside.append(piece)
            elif floor := _floor_at(piece, x := _nearest_in(piece, middle), self._floors):
                slant = abs(x - middle) * self._steepest + FLUSH
                # A ladder whose foot is only a step deep in a floor stands on that floor.
                is_below = floor[1] - slant <= span[1] > floor[0] + self._step + slant
                if is_below and span[0] <= floor[0] + self._step + slant:
                    pierced.append(piece)
        # A walker may be wider than its ladder.
        for piece in sorted(beside, key=lambda each: abs(_nearest_in(each, middle) - middle)):
            if self._carries_on(piece, _nearest_in(piece, middle), pierced):
                pierced.append(piece)
        return pierced

    def _carries_on(self, piece: Piece, x: float, floor: list[Piece]) -> bool:
        """Whether a piece that begins at `x` is more of a floor, and not a wall on it."""
        own, slack = piece.extent(1, x - FLUSH, x + FLUSH), self._step + _CRACK
        extents = [each.extent(1, x - _CRACK, x + _CRACK) for each in floor]
        spans = joined_spans([extent[:2] for extent in extents if extent])
        return own is not None and any(
            top - slack <= own[0] and own[1] <= bottom + slack for top, bottom in spans
        )


def floors_pierced(
    world: World, terrain: Terrain, entity: Entity, at: list[float], half: Point
) -> set[Entity | None]:
    """Those that a walker's ladder would lead it through, if it were at a place."""
    body = Slider(at, half, [])
    body.pieces = terrain.near(body.box(FARTHEST_ASIDE), entity)
    ladders = Shafts(world, terrain, entity, body, [each for each in body.pieces if each.is_ladder])
    return {
        each.entity for each in body.pieces if not each.is_ladder and ladders.lead_through(each)
    }


def _nearest_in(piece: Piece, x: float) -> float:
    return min(max(x, piece.box[0] + FLUSH), piece.box[2] - FLUSH)


def _floor_at(piece: Piece, x: float, others: list[Piece]) -> Span | None:
    """The whole thickness at `x` of the floor that a piece is part of."""
    if (own := piece.extent(1, x - FLUSH, x + FLUSH)) is None:
        return None
    alike = [
        each.extent(1, x - FLUSH, x + FLUSH) for each in others if each.one_way == piece.one_way
    ]
    return next(span for span in joined_spans([e[:2] for e in alike if e]) if span[1] >= own[1])


def joined_spans(spans: list[Span]) -> list[Span]:
    joined: list[Span] = []
    for top, bottom in sorted(spans):
        if joined and top <= joined[-1][1] + FLUSH:
            joined[-1] = joined[-1][0], max(bottom, joined[-1][1])
        else:
            joined.append((top, bottom))
    return joined
