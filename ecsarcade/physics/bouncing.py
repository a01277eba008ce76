"""Picks the few entities that are near an edge or a solid, and flies each through the tick."""

import math

import numpy as np

from ecsarcade.core.clock import DT
from ecsarcade.core.columns import (
    CIRCLE,
    FORM,
    GRAVITY,
    HALF_HEIGHT,
    HALF_WIDTH,
    RATE,
    START,
    START_X,
    START_Y,
    VX,
    VY,
    Floats,
    Mask,
    Rows,
    X,
    Y,
)
from ecsarcade.core.entity import Entity
from ecsarcade.core.world import World
from ecsarcade.physics import broad_phase
from ecsarcade.physics.broad_phase import swept_boxes
from ecsarcade.physics.columns import CAN_REST, SELF_GUIDED, SOLID, WALLED
from ecsarcade.physics.contacts import Contacts
from ecsarcade.physics.flight import REACH, TOP_SPEED, Flight, Obstacle, flight_work, obstacles_of
from ecsarcade.physics.neighbours import Neighbours
from ecsarcade.physics.rebounds import rebound_together
from ecsarcade.physics.resting import FLUSH, settle

_FEW = 8  # up to here, plain Python beats NumPy's cost for each call
_FEW_REBOUNDS = 24


class Bouncing:
    """A resource of the world."""

    def __init__(self, world: World) -> None:
        self.world = world
        #: The `stop` and `bounce` edges that acted in this tick.
        self.sides: dict[Entity, list[str]] = {}
        self._contacts = world.resource(Contacts)
        self._neighbours = world.resource(Neighbours)
        self._pinched: dict[Entity, set[Entity]] = {}
        self._obstacles: dict[int, list[Obstacle]] = {}
        #: Solids as they were before any bounced, so that two solid balls both turn.
        self._unturned: dict[int, list[Obstacle]] = {}

    def step(self) -> None:
        if self.sides:
            self.sides = {}
        if self._pinched:
            self._release_pinched()
        # Solids stop at their edges first, so that balls meet them where they really are.
        self._keep_in_field()
        if self.world.having("bounce").count:
            self._bounce()

    def _keep_in_field(self) -> None:
        world = self.world
        group = world.having("edges")
        if group.count <= _FEW:
            near = [e for e in group.entities if "bounce" not in e.parts and self._is_near_wall(e)]
        else:
            data = world.columns.used
            walled = (data[WALLED] > data[SELF_GUIDED]) & (data[RATE] > 0)
            walled &= (world.columns.flags[: len(walled)] & world.game.registry.bits["bounce"]) == 0
            near = world.at((walled & self._past_edge(data)).nonzero()[0]) if walled.any() else []
        for entity in near:
            flight = Flight(entity, world.field)
            flight.fly([])
            self._land(flight)

    def _is_near_wall(self, entity: Entity) -> bool:
        cells, row = entity.cells, entity.row
        if cells[WALLED, row] <= cells[SELF_GUIDED, row] or not cells[RATE, row]:
            return False
        left, top, right, bottom = self.world.field
        x, y = cells[X, row], cells[Y, row]
        reach_x, reach_y = cells[HALF_WIDTH, row] + FLUSH, cells[HALF_HEIGHT, row] + FLUSH
        return not (left + reach_x < x < right - reach_x and top + reach_y < y < bottom - reach_y)

    def _past_edge(self, data: Floats) -> Mask:
        left, top, right, bottom = self.world.field
        across = (
            np.abs(data[X] - (left + right) / 2) + data[HALF_WIDTH] >= (right - left) / 2 - FLUSH
        )
        down = (
            np.abs(data[Y] - (top + bottom) / 2) + data[HALF_HEIGHT] >= (bottom - top) / 2 - FLUSH
        )
        past: Mask = across | down
        return past

    def _bounce(self) -> None:
        world = self.world
        balls, data = world.having("bounce"), world.columns.used
        self._obstacles, self._unturned = {}, {}
        if balls.count > _FEW or balls.count * data.shape[1] > _FEW * broad_phase.CROWD:
            for ball, reach, solid_rows in self._near_in_bulk(balls.rows, data):
                self._fly(ball, reach, solid_rows)
            return
        for ball in balls.entities:
            cells, row = ball.cells, ball.row
            speed = math.hypot(cells[VX, row], cells[VY, row]) + abs(cells[GRAVITY, row]) * DT
            reach = speed * DT * cells[RATE, row]
            solid_rows = self._solids_near(ball, reach)
            if solid_rows or self._is_near_wall(ball):
                self._fly(ball, reach, solid_rows)

    def _solids_near(self, ball: Entity, reach: float) -> list[int]:
        """The solids that a ball can meet within `reach` of where it began the tick."""
        near, cells = self._neighbours.within(ball.row, reach + REACH), ball.cells
        return [row for row in near if cells[SOLID, row] and cells[FORM, row]]

    def _near_in_bulk(self, rows: Rows, data: Floats) -> list[tuple[Entity, float, list[int]]]:
        solid_rows = (data[SOLID] * data[FORM]).nonzero()[0]
        columns = self.world.columns
        solid_geometry = columns.copy_geometry(solid_rows)
        solid_boxes = swept_boxes(solid_geometry)
        if broad_phase.is_worth_thinning(len(solid_rows), len(rows)):
            is_near = self._past_edge(data)
            if len(solid_rows):
                is_near[broad_phase.roughly_near(solid_geometry, columns.motion)[1]] = True
            rows = rows[is_near[rows]]
        balls = data[: RATE + 1].take(rows, axis=1)
        speed = np.sqrt(balls[VX] ** 2 + balls[VY] ** 2) + np.abs(balls[GRAVITY]) * DT
        reach = speed * DT * balls[RATE]
        start, margin = balls[START], reach + balls[HALF_WIDTH] + REACH
        near = np.concatenate([start - margin, start + margin])
        in_balls, in_solids = broad_phase.overlapping(near, solid_boxes)
        solids = solid_rows[in_solids]
        # Most balls near a solid only pass by, and need no flight.
        ways = swept_boxes(balls.take(in_balls, axis=1))
        boxes = solid_boxes.take(in_solids, axis=1)
        crosses = ((ways[:2] <= boxes[2:]) & (ways[2:] >= boxes[:2])).all(axis=0)
        flies = self._past_edge(balls) & (data[WALLED][rows] > 0)
        lying = (balls[VY] == balls[GRAVITY] * balls[RATE] * DT) & (balls[VY] > 0)
        if lying.any():
            lying &= data[CAN_REST][rows] > 0
            settle(self.world, rows, lying, flies, in_balls[crosses], solids[crosses])
        else:
            flies[in_balls[crosses]] = True
        lone = (flies[in_balls] & (np.bincount(in_balls)[in_balls] == 1)).nonzero()[0]
        if len(lone) > _FEW_REBOUNDS and not self._pinched:
            balls_alone = in_balls[lone]
            flies[balls_alone] = ~rebound_together(self.world, rows[balls_alone], solids[lone])
        flying, kept = flies.nonzero()[0], flies[in_balls]
        found: dict[int, list[int]] = {index: [] for index in flying.tolist()}
        for index, solid in zip(in_balls[kept].tolist(), solids[kept].tolist(), strict=True):
            found[index].append(solid)
        entities = map(self.world.by_row.__getitem__, rows[flying].tolist())
        return list(zip(entities, reach[flying].tolist(), found.values(), strict=True))

    def _fly(self, ball: Entity, reach: float, solid_rows: list[int]) -> None:
        cells, row = ball.cells, ball.row
        if not cells[RATE, row] or cells[SELF_GUIDED, row]:
            return
        is_round = cells[FORM, row] == CIRCLE
        flight = self._try(ball, solid_rows if is_round else [])
        if is_round and flight.is_thrown and flight.farthest() > reach + REACH:
            # An apex, a springy ball or a moving solid threw it past the solids first looked at.
            farther = self._solids_near(ball, reach + 2 * TOP_SPEED * DT * cells[RATE, row])
            if len(farther) > len(solid_rows):
                flight = self._try(ball, farther)
        if flight.turns and cells[SOLID, row] and is_round:
            self._unturned[row] = obstacles_of(ball)
        self._land(flight)

    def _try(self, ball: Entity, solid_rows: list[int]) -> Flight:
        obstacles = self._obstacles_for(ball, solid_rows)
        flight = Flight(ball, self.world.field)
        is_through = flight.fly(obstacles)
        self.world.spend(flight_work(len(solid_rows), len(obstacles), len(flight.turns)))
        if is_through:
            return flight
        struck = {solid for solid, _, _ in flight.hits}
        pinching = {o.entity for o in obstacles if (o.dx or o.dy) and o.entity in struck}
        if not pinching:
            return flight
        self._pinched.setdefault(ball, set()).update(pinching)
        freed = Flight(ball, self.world.field)
        freed.hits = flight.hits[:1]
        freed.fly([obstacle for obstacle in obstacles if obstacle.entity not in pinching])
        return freed

    def _obstacles_for(self, ball: Entity, solid_rows: list[int]) -> list[Obstacle]:
        by_row, found = self.world.by_row, []
        kinds, ignored = ball.parts["bounce"]["off"], self._pinched.get(ball, ())
        known = self._unturned if solid_rows and ball.cells[SOLID, ball.row] else self._obstacles
        if len(solid_rows) > 1:
            solid_rows.sort(key=lambda row: by_row[row].id)
        for row in solid_rows:
            solid = by_row[row]
            is_wanted = kinds is None or any(kind in solid.prefab.kinds for kind in kinds)
            if is_wanted and solid is not ball and solid not in ignored:
                if row not in known:
                    known[row] = obstacles_of(solid)
                found += known[row]
        return found

    def _release_pinched(self) -> None:
        for ball, solids in list(self._pinched.items()):
            start = ball.cells[START_X, ball.row], ball.cells[START_Y, ball.row]
            for solid in list(solids):
                pieces = obstacles_of(solid) if solid.alive and solid.cells[FORM, solid.row] else []
                if all(
                    p.distance_at(*start, 0.0)[0] >= ball.cells[HALF_WIDTH, ball.row]
                    for p in pieces
                ):
                    solids.remove(solid)
            if not solids or not ball.alive:
                del self._pinched[ball]

    def _land(self, flight: Flight) -> None:
        flight.land()
        if not flight.turns:
            return
        entity, contacts = flight.entity, self._contacts
        if contacts.interests.concerns[entity.prefab.index]:
            contacts.turns[entity] = flight.turns
            for hit in flight.hits:
                contacts.report(entity, *hit)
        if flight.sides:
            self.sides[entity] = flight.sides
