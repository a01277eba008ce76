"""Picks the balls that need a flight: those at a wall, and those whose way crosses a solid's.

There is one way for a few balls and one for a crowd, and they pick the same.
"""

import numpy as np

from ecsarcade.core.clock import DT
from ecsarcade.core.columns import (
    FORM,
    GRAVITY,
    HALF_HEIGHT,
    HALF_SIZE,
    HALF_WIDTH,
    POSITION,
    RATE,
    START,
    START_X,
    START_Y,
    VX,
    VY,
    Cells,
    Floats,
    Rows,
    X,
    Y,
)
from ecsarcade.core.entity import Entity
from ecsarcade.core.entity_index import NO_ROWS
from ecsarcade.core.world import NO_RING, World
from ecsarcade.maths.distinct import distinct
from ecsarcade.physics import broad_phase, edge_screen, pair_list, wall_bounce
from ecsarcade.physics.broad_phase import swept_boxes
from ecsarcade.physics.coarse_map import is_worth_thinning, roughly_near
from ecsarcade.physics.columns import CAN_REST, SOLID
from ecsarcade.physics.flight import REACH, Sides, reach_of
from ecsarcade.physics.pair_list import PairList
from ecsarcade.physics.rebounds import rebound_together
from ecsarcade.physics.resting import settle, settle_together
from ecsarcade.physics.ring import short
from ecsarcade.physics.shapes import Box
from ecsarcade.physics.wall_flights import WallFlights

#: A ball, how far it can go in this tick, and the rows of the solids within that reach.
Flyer = tuple[Entity, float, list[int]]
# Up to these, plain Python beats NumPy's cost for each call.
_FEW_BALLS = 64
_FEW_SOLIDS = 80
_FEW_CROSSINGS = 24
_FEW_REBOUNDS = 24


class Flyers:
    """It keeps the rows of the balls and solids until they change."""

    def __init__(self, world: World) -> None:
        self._world, self._ring = world, world.ring
        self._version = -1
        self._key: object = None
        self._balls = self.solid_rows = NO_ROWS
        self._solids: list[int] = []
        self._pairs: PairList | None = None

    def pick(self, at_walls: list[int] | Rows, sides: Sides, is_any_pinched: bool) -> list[Flyer]:
        """Balls at rest are dealt with here, and so are the plainest flights of a crowd."""
        if self._version != self._world.version:
            self.refresh()
        if self._ring is not NO_RING and self._solids and self._at_seams():
            return self.pick_others([], at_walls, sides, is_any_pinched)
        if not self._solids and 0 < len(at_walls) <= wall_bounce.MOST_PLAIN:
            at_walls = wall_bounce.bounce_plainly(self._world, at_walls, sides, are_balls=True)
        is_few = self._pairs is not None or len(self._balls) <= _FEW_BALLS
        if is_few and len(at_walls) <= edge_screen.FEW_AT_EDGES:
            crossings = self._crossings() if self._solids else []
            if not (crossings or len(at_walls)):
                return []
            if len(crossings) <= _FEW_CROSSINGS:
                at_walls = at_walls if isinstance(at_walls, list) else at_walls.tolist()
                return self._one_by_one(at_walls, crossings)
        return self.in_bulk(np.asarray(at_walls, np.intp), sides, is_any_pinched)

    def pick_others(
        self, apart: list[int], at_walls: list[int] | Rows, sides: Sides, is_any_pinched: bool
    ) -> list[Flyer]:
        """`pick`, leaving alone the balls in some rows."""
        self.refresh()
        if len(apart) == len(self._balls):
            return []
        is_left = np.ones(self._world.columns.count, bool)
        is_left[apart] = False
        at_seams = self._at_seams() if self._ring is not NO_RING and self._solids else []
        at_seams = [flyer for flyer in at_seams if is_left[flyer[0].row]]
        is_left[[flyer[0].row for flyer in at_seams]] = False
        at_walls, others = np.asarray(at_walls, np.intp), self._balls[is_left[self._balls]]
        return at_seams + self.in_bulk(at_walls[is_left[at_walls]], sides, is_any_pinched, others)

    def reaching(self, boxes: list[Box]) -> list[Entity]:
        """The balls that can reach one of some boxes."""
        self.refresh()
        world, rows, sought = self._world, self._balls, np.array(boxes).T.copy()
        data, balls = world.columns.used, world.columns.copy_geometry(rows)
        squares = _squares(balls, _reaches(balls, data[GRAVITY][rows], data[RATE][rows]))
        found = broad_phase.overlapping(squares, sought)[0]
        if self._ring is not NO_RING:
            found = np.append(found, broad_phase.overlapping_across(self._ring, squares, sought)[0])
        return world.by_row.many(rows[found])

    def refresh(self) -> None:
        """Find the solids again if they may have changed."""
        world, columns = self._world, self._world.columns
        if self._version == world.version:
            return
        self._version, balls = world.version, world.having("bounce").rows
        if is_small := columns.count <= broad_phase.CROWD:
            key = columns.motion, columns.cells[SOLID].tobytes(), columns.cells[FORM].tobytes()
            if key == self._key and balls is self._balls:
                return
            self._key = key
        data = columns.used
        self.solid_rows = rows = (data[SOLID] * data[FORM] != 0).nonzero()[0]
        solids = rows.tolist()
        is_same = balls is self._balls and solids == self._solids
        self._balls, self._solids = balls, solids
        if len(balls) * len(rows) > (pair_list.MOST_PAIRS if is_small else 0):
            self._pairs = None
        elif not (is_same and self._pairs and self._pairs.motion is columns.motion):
            self._pairs = PairList(columns, balls.repeat(len(rows)), np.tile(rows, len(balls)))

    def _at_seams(self) -> list[Flyer]:
        """The balls that have a solid in reach across a seam. Each gets a flight."""
        world, rows, solid_rows = self._world, self._balls, self.solid_rows
        data, balls = world.columns.used, world.columns.copy_geometry(rows)
        reach = _reaches(balls, data[GRAVITY][rows], data[RATE][rows])
        squares, solids = (
            _squares(balls, reach),
            swept_boxes(world.columns.copy_geometry(solid_rows)),
        )
        in_balls, in_solids = broad_phase.overlapping_across(self._ring, squares, solids)
        if not len(in_balls):
            return []
        near = distinct(in_balls)
        in_near, in_plain = broad_phase.overlapping(squares.take(near, axis=1), solids)
        found: dict[int, set[int]] = {index: set() for index in near.tolist()}
        pairs = np.append(in_balls, near[in_near]), solid_rows[np.append(in_solids, in_plain)]
        for index, solid in zip(pairs[0].tolist(), pairs[1].tolist(), strict=True):
            found[index].add(solid)
        return [(world.by_row[rows.item(i)], reach.item(i), list(its)) for i, its in found.items()]

    def _crossings(self) -> list[tuple[int, int]]:
        """Each ball and solid whose swept boxes overlap."""
        if self._pairs is not None:
            return self._pairs.overlapping({})
        balls, solids, geometry_of = self._balls, self.solid_rows, self._world.columns.copy_geometry
        in_balls, in_solids = broad_phase.overlapping(
            swept_boxes(geometry_of(balls)), swept_boxes(geometry_of(solids))
        )
        return list(zip(balls[in_balls].tolist(), solids[in_solids].tolist(), strict=True))

    def _one_by_one(self, at_walls: list[int], crossings: list[tuple[int, int]]) -> list[Flyer]:
        world, cells = self._world, self._world.columns.cells
        crossed: dict[int, list[int]] = {row: [] for row in at_walls}
        for row, solid in crossings:
            crossed.setdefault(row, []).append(solid)
        flyers = []
        for row, solids in crossed.items():
            ball, is_at_wall = world.by_row[row], row in at_walls
            reach = reach_of(ball)
            solids = solids and _in_reach(cells, row, reach, solids)
            if (is_at_wall or solids) and not settle(world, ball, is_at_wall, solids):
                solids = self._solids
                if len(solids) > _FEW_SOLIDS:
                    solids = self.solids_around(ball, reach + cells[HALF_WIDTH][row] + 2 * REACH)
                flyers.append((ball, reach, _in_reach(cells, row, reach, solids)))
        return flyers

    def in_bulk(
        self, at_walls: Rows, sides: Sides, is_any_pinched: bool, among: Rows | None = None
    ) -> list[Flyer]:
        world, columns, solid_rows = self._world, self._world.columns, self.solid_rows
        data, rows, flies = columns.used, at_walls, np.ones(len(at_walls), bool)
        if len(solid_rows):
            rows = self._balls if among is None else among
            solid_geometry = columns.copy_geometry(solid_rows)
            is_near = np.zeros(len(columns.ids), bool)
            is_near[at_walls] = True
            flies = is_near[rows]
            if is_worth_thinning(len(solid_rows), len(rows)):
                is_near[roughly_near(solid_geometry, columns.motion).rows] = True
                kept = is_near[rows]
                rows, flies = rows[kept], flies[kept]
        balls, gravity, rate = columns.copy_geometry(rows), data[GRAVITY][rows], data[RATE][rows]
        vy, reach = balls[VY], _reaches(balls, gravity, rate)
        in_balls = solids = crossing = NO_ROWS
        if len(solid_rows):
            in_balls, in_solids, crossing = _pairs_in_reach(balls, reach, solid_geometry)
            solids = solid_rows[in_solids]
        lying = (vy == gravity * rate * DT) & (vy > 0)
        if np.count_nonzero(lying):
            lying &= data[CAN_REST][rows] > 0
            settle_together(world, rows, lying, flies, in_balls[crossing], solids[crossing])
        else:
            flies[in_balls[crossing]] = True
        solids_in_reach = np.bincount(in_balls, minlength=len(rows))
        lone = (flies & (solids_in_reach == 1))[in_balls].nonzero()[0]
        if len(lone) > _FEW_REBOUNDS and not is_any_pinched:
            alone = in_balls[lone]
            flies[alone] = ~rebound_together(world, rows[alone], solids[lone])
        clear = (flies & (solids_in_reach == 0) & (rate > 0)).nonzero()[0]
        if len(clear) > edge_screen.FEW_AT_EDGES:
            flights = WallFlights(world, rows[clear])
            flights.read_bounces(may_throw=not len(solid_rows))
            flies[clear] = flights.fly(sides)
        flying, kept = flies.nonzero()[0], flies[in_balls]
        found: dict[int, list[int]] = {index: [] for index in flying.tolist()}
        for index, solid in zip(in_balls[kept].tolist(), solids[kept].tolist(), strict=True):
            found[index].append(solid)
        entities = map(world.by_row.__getitem__, rows[flying].tolist())
        return list(zip(entities, reach[flying].tolist(), found.values(), strict=True))

    def solids_around(self, ball: Entity, margin: float) -> list[int]:
        """The solids that may have come within `margin` of a ball in this tick."""
        if not len(self.solid_rows):
            return []
        solids, cells, row = (
            self._world.columns.copy_geometry(self.solid_rows),
            ball.cells,
            ball.row,
        )
        x, y = ball.position
        reached = np.abs(solids[POSITION] - solids[START]) + solids[HALF_SIZE]
        across = abs(x - cells[START_X][row]) + cells[HALF_WIDTH][row] + margin
        down = abs(y - cells[START_Y][row]) + cells[HALF_HEIGHT][row] + margin
        is_near = np.abs(short(solids[X] - x, self._ring[0])) - reached[0] <= across
        is_near &= np.abs(short(solids[Y] - y, self._ring[1])) - reached[1] <= down
        rows: list[int] = self.solid_rows[is_near].tolist()
        return rows


def _reaches(balls: Floats, gravity: Floats, rate: Floats) -> Floats:
    vx, vy = balls[VX], balls[VY]
    reach: Floats = (np.sqrt(vx * vx + vy * vy) + np.abs(gravity) * DT) * DT * rate
    return reach


def _squares(balls: Floats, reach: Floats) -> Floats:
    """The box that each ball can reach."""
    start, margin = balls[START], reach + balls[HALF_WIDTH] + REACH
    return np.vstack([start - margin, start + margin])


def _in_reach(cells: Cells, ball: int, reach: float, solids: list[int]) -> list[int]:
    """Those whose swept box overlaps the square that the ball can reach."""
    margin = reach + cells[HALF_WIDTH][ball] + REACH
    for start, end, half in ((START_X, X, HALF_WIDTH), (START_Y, Y, HALF_HEIGHT)):
        starts, ends, halves = cells[start], cells[end], cells[half]
        low, high = starts[ball] - margin, starts[ball] + margin
        solids = [
            row
            for row in solids
            if (starts[row] - halves[row] <= high or ends[row] - halves[row] <= high)
            and (starts[row] + halves[row] >= low or ends[row] + halves[row] >= low)
        ]
    return solids


def _pairs_in_reach(balls: Floats, reach: Floats, solids: Floats) -> tuple[Rows, Rows, Rows]:
    """`_in_reach`, as indices of balls and of solids; and the pairs whose swept boxes overlap."""
    boxes = swept_boxes(solids)
    in_balls, in_solids = broad_phase.overlapping(_squares(balls, reach), boxes)
    ways, boxes = swept_boxes(balls.take(in_balls, axis=1)), boxes.take(in_solids, axis=1)
    crosses = (ways[:2] <= boxes[2:]) & (ways[2:] >= boxes[:2])
    return in_balls, in_solids, (crosses[0] & crosses[1]).nonzero()[0]
