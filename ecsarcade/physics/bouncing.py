"""Flies each entity that is near an edge or a solid through the tick."""

from dataclasses import dataclass

import numpy as np

from ecsarcade.core.clock import DT
from ecsarcade.core.columns import CIRCLE, FORM, HALF_WIDTH, RATE, START_X, START_Y, Rows
from ecsarcade.core.entity import Entity, by_id
from ecsarcade.core.roles import keeps
from ecsarcade.core.world import World
from ecsarcade.physics import edge_screen, wall_bounce
from ecsarcade.physics.columns import SELF_GUIDED, SOLID
from ecsarcade.physics.contacts import Contacts
from ecsarcade.physics.edge_screen import EdgeScreen
from ecsarcade.physics.flight import (
    REACH,
    TOP_SPEED,
    Flight,
    Obstacle,
    Sides,
    flight_work,
    obstacles_of,
)
from ecsarcade.physics.flyers import Flyers, reach_of
from ecsarcade.physics.ring import NO_RING, Ring, edges_of, ring_of, shifts_toward
from ecsarcade.physics.wall_bounce import bounce_plainly
from ecsarcade.physics.wall_flights import WallFlights
from ecsarcade.revisions import picks_balls_loosely


@dataclass(slots=True)
class Pinched:
    """A record of the moving solids that squeezed a ball. It ignores them until it is clear."""

    solids: list[Entity]


@keeps()
class Bouncing:
    """A resource of the world. It holds things inside their walls, and bounces balls off solids."""

    def __init__(self, world: World) -> None:
        self.world = world
        #: The `stop` and `bounce` edges that acted in this tick, at least on those with a rule.
        self.sides: Sides = {}
        self._contacts = world.resource(Contacts)
        self._may_be_pinched = True
        self._obstacles: dict[int, list[Obstacle]] = {}
        #: Solids as they were before any bounced, so that two solid balls both turn.
        self._unturned: dict[int, list[Obstacle]] = {}
        self.learn_content()

    def learn_content(self) -> None:
        self._screen, self._flyers = EdgeScreen(self.world, walls=True), Flyers(self.world)
        self._ring, self._edges = ring_of(self.world), edges_of(self.world)
        self._is_first_release = self.world.game.revision == 1 and self._ring is NO_RING
        self._balls, self._edged = self.world.having("bounce"), self.world.having("edges")

    def step(self) -> None:
        if self.sides:
            self.sides = {}
        if self._may_be_pinched:
            self._release_pinched()
        # Solids stop at their edges first, so that balls meet them where they really are.
        near = self._screen.rows() if self._edged.count else []
        balls, others = self._sort_out(near) if len(near) and self._balls.count else ([], near)
        if len(others):
            self._keep_in_field(others)
        if self._balls.count:
            self._bounce(balls)

    def _sort_out(self, rows: list[int] | Rows) -> tuple[list[int] | Rows, list[int] | Rows]:
        """The balls among some rows, and the others."""
        flags, bit = self.world.columns.flags, self.world.game.registry.bits["bounce"]
        if isinstance(rows, list):
            balls = [row for row in rows if flags.item(row) & bit]
            return balls, [row for row in rows if row not in balls]
        is_ball = flags.take(rows) & bit != 0
        return rows.compress(is_ball), rows.compress(~is_ball)

    def _keep_in_field(self, rows: list[int] | Rows) -> None:
        world = self.world
        if len(rows) <= wall_bounce.MOST_PLAIN:
            rows = bounce_plainly(world, rows, self.sides, are_balls=False)
        if len(rows) > edge_screen.FEW_AT_EDGES:
            rows = np.asarray(rows)
            rows = rows.compress(world.columns.data[RATE].take(rows) > 0)
            rows = rows.compress(WallFlights(world, rows).fly(self.sides))
        for row in rows:
            if world.columns.cells[RATE][row]:
                flight = Flight(world.by_row[row], self._edges)
                flight.fly([])
                self._land(flight)

    def _bounce(self, at_walls: list[int] | Rows) -> None:
        if self._obstacles or self._unturned:
            self._obstacles, self._unturned = {}, {}
        if self._is_first_release:
            self._bounce_as_first_released(at_walls)
        elif flyers := self._flyers.pick(at_walls, self.sides, self._may_be_pinched):
            flyers.sort(key=lambda flyer: flyer[0].id)
            for flyer in flyers:
                self._fly(*flyer)

    def _bounce_as_first_released(self, at_walls: list[int] | Rows) -> None:
        """A flight and plain movement round differently, so a replay depends on who flies."""
        world, flyers = self.world, self._flyers
        flyers.refresh()
        if not picks_balls_loosely(self._balls.count, world.columns.count):
            rows = np.sort(np.asarray(at_walls, np.intp))
            for flyer in flyers.in_bulk(rows, self.sides, self._may_be_pinched):
                self._fly(*flyer)
            return
        for ball in self._balls.entities:
            reach = reach_of(ball)
            solid_rows = flyers.solids_around(ball, reach + REACH)
            if solid_rows or ball.row in at_walls:
                self._fly(ball, reach, solid_rows)

    def _fly(self, ball: Entity, reach: float, solid_rows: list[int]) -> None:
        cells, row = ball.cells, ball.row
        if not cells[RATE][row] or cells[SELF_GUIDED][row]:
            return
        if not (solid_rows or bounce_plainly(self.world, [row], self.sides, are_balls=True)):
            return
        is_round = cells[FORM][row] == CIRCLE
        flight = self._try(ball, solid_rows if is_round else [])
        if is_round and flight.is_thrown and flight.farthest() > reach + REACH:
            # An apex, a springy ball or a moving solid threw it past the solids first looked at.
            margin = reach + 2 * TOP_SPEED * DT * cells[RATE][row] + REACH
            farther = self._flyers.solids_around(ball, margin)
            if len(farther) > len(solid_rows):
                flight = self._try(ball, farther)
        if flight.turns and cells[SOLID][row] and is_round:
            self._unturned[row] = obstacles_of(ball)
        self._land(flight)

    def _try(self, ball: Entity, solid_rows: list[int]) -> Flight:
        obstacles = self._obstacles_for(ball, solid_rows) if solid_rows else []
        flight = Flight(ball, self._edges)
        is_through = flight.fly(obstacles)
        self.world.spend(flight_work(len(solid_rows), len(obstacles), len(flight.turns)))
        if is_through:
            return flight
        struck = {solid for solid, _, _ in flight.hits}
        pinching = {o.entity for o in obstacles if (o.dx or o.dy) and o.entity in struck}
        if not pinching:
            return flight
        self.world.attach(ball, Pinched(sorted(pinching.union(self._pinching(ball)), key=by_id)))
        self._may_be_pinched = True
        freed = Flight(ball, self._edges)
        freed.hits = flight.hits[:1]
        freed.fly([obstacle for obstacle in obstacles if obstacle.entity not in pinching])
        return freed

    def _obstacles_for(self, ball: Entity, solid_rows: list[int]) -> list[Obstacle]:
        by_row, ring, found = self.world.by_row, self._ring, []
        kinds, ignored = ball.parts["bounce"]["off"], self._pinching(ball)
        known = self._unturned if ball.cells[SOLID][ball.row] else self._obstacles
        if len(solid_rows) > 1:
            solid_rows.sort(key=lambda row: by_row[row].id)
        for row in solid_rows:
            solid = by_row[row]
            is_wanted = kinds is None or any(kind in solid.prefab.kinds for kind in kinds)
            if is_wanted and solid is not ball and solid not in ignored:
                if row not in known:
                    known[row] = obstacles_of(solid)
                found += known[row] if ring is NO_RING else _images(ring, ball, solid, known[row])
        return found

    def _pinching(self, ball: Entity) -> list[Entity]:
        pinched = self.world.record(ball, Pinched) if self._may_be_pinched else None
        return pinched.solids if pinched else []

    def _release_pinched(self) -> None:
        self._may_be_pinched, ring = False, self._ring
        for ball, pinched in self.world.query(Pinched):
            pinched.solids = [solid for solid in pinched.solids if _began_inside(ring, ball, solid)]
            if pinched.solids:
                self._may_be_pinched = True
            else:
                self.world.detach(ball, Pinched)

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


def _images(ring: Ring, ball: Entity, solid: Entity, pieces: list[Obstacle]) -> list[Obstacle]:
    """Of a solid's pieces, those images that a ball may reach, however it is thrown."""
    margin = reach_of(ball) + 2 * TOP_SPEED * DT * ball.cells[RATE][ball.row] + REACH
    shifts = shifts_toward(ring, ball, solid, margin)
    return [piece.image(*shift) for shift in shifts for piece in pieces]


def _began_inside(ring: Ring, ball: Entity, solid: Entity) -> bool:
    """Whether a ball overlapped a solid as this tick began."""
    if not (solid.alive and solid.cells[FORM][solid.row]):
        return False
    x, y, radius = (ball.cells[index][ball.row] for index in (START_X, START_Y, HALF_WIDTH))
    pieces = _images(ring, ball, solid, obstacles_of(solid))
    return any(piece.distance_at(x, y, 0.0)[0] < radius for piece in pieces)
