"""Flies each entity that is near an edge or a solid through the tick."""

import math

from ecsarcade.core.clock import DT
from ecsarcade.core.columns import (
    CIRCLE,
    FORM,
    GRAVITY,
    HALF_HEIGHT,
    HALF_WIDTH,
    RATE,
    START_X,
    START_Y,
    VX,
    VY,
    X,
    Y,
)
from ecsarcade.core.entity import Entity
from ecsarcade.core.world import World
from ecsarcade.physics import broad_phase
from ecsarcade.physics.columns import SELF_GUIDED, SOLID, WALLED
from ecsarcade.physics.contacts import Contacts
from ecsarcade.physics.crowds import past_edge, pick_flyers
from ecsarcade.physics.flight import REACH, TOP_SPEED, Flight, Obstacle, flight_work, obstacles_of
from ecsarcade.physics.neighbours import Neighbours
from ecsarcade.physics.resting import FLUSH

_FEW = 8  # up to here, plain Python beats NumPy's cost for each call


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
            if not walled.any():
                return
            near = world.at((walled & past_edge(world.field, data)).nonzero()[0])
        for entity in near:
            flight = Flight(entity, world.field)
            flight.fly([])
            self._land(flight)

    def _is_near_wall(self, entity: Entity) -> bool:
        cells, row = entity.cells, entity.row
        if cells[WALLED][row] <= cells[SELF_GUIDED][row] or not cells[RATE][row]:
            return False
        left, top, right, bottom = self.world.field
        x, y = cells[X][row], cells[Y][row]
        reach_x, reach_y = cells[HALF_WIDTH][row] + FLUSH, cells[HALF_HEIGHT][row] + FLUSH
        return not (left + reach_x < x < right - reach_x and top + reach_y < y < bottom - reach_y)

    def _bounce(self) -> None:
        world = self.world
        balls = world.having("bounce")
        self._obstacles, self._unturned = {}, {}
        if balls.count > _FEW or balls.count * world.columns.count > _FEW * broad_phase.CROWD:
            for ball, reach, solid_rows in pick_flyers(world, balls.rows, bool(self._pinched)):
                self._fly(ball, reach, solid_rows)
            return
        for ball in balls.entities:
            cells, row = ball.cells, ball.row
            speed = math.hypot(cells[VX][row], cells[VY][row]) + abs(cells[GRAVITY][row]) * DT
            reach = speed * DT * cells[RATE][row]
            solid_rows = self._solids_near(ball, reach)
            if solid_rows or self._is_near_wall(ball):
                self._fly(ball, reach, solid_rows)

    def _solids_near(self, ball: Entity, reach: float) -> list[int]:
        """The solids that a ball can meet within `reach` of where it began the tick."""
        near, cells = self._neighbours.within(ball.row, reach + REACH), ball.cells
        return [row for row in near if cells[SOLID][row] and cells[FORM][row]]

    def _fly(self, ball: Entity, reach: float, solid_rows: list[int]) -> None:
        cells, row = ball.cells, ball.row
        if not cells[RATE][row] or cells[SELF_GUIDED][row]:
            return
        is_round = cells[FORM][row] == CIRCLE
        flight = self._try(ball, solid_rows if is_round else [])
        if is_round and flight.is_thrown and flight.farthest() > reach + REACH:
            # An apex, a springy ball or a moving solid threw it past the solids first looked at.
            farther = self._solids_near(ball, reach + 2 * TOP_SPEED * DT * cells[RATE][row])
            if len(farther) > len(solid_rows):
                flight = self._try(ball, farther)
        if flight.turns and cells[SOLID][row] and is_round:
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
        known = self._unturned if solid_rows and ball.cells[SOLID][ball.row] else self._obstacles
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
            start = ball.cells[START_X][ball.row], ball.cells[START_Y][ball.row]
            for solid in list(solids):
                pieces = obstacles_of(solid) if solid.alive and solid.cells[FORM][solid.row] else []
                if all(
                    p.distance_at(*start, 0.0)[0] >= ball.cells[HALF_WIDTH][ball.row]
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
