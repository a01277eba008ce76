"""Flies each entity that is near an edge or a solid through the tick."""

import numpy as np

from ecsarcade.core.columns import (
    CIRCLE,
    FORM,
    RATE,
    Rows,
)
from ecsarcade.core.entity import Entity, by_id
from ecsarcade.core.roles import keeps
from ecsarcade.core.world import NO_RING, World
from ecsarcade.physics import edge_screen, wall_bounce
from ecsarcade.physics.columns import SELF_GUIDED, SOLID
from ecsarcade.physics.contacts import Contacts
from ecsarcade.physics.edge_screen import EdgeScreen
from ecsarcade.physics.flight import (
    REACH,
    Flight,
    Obstacle,
    Sides,
    farthest_throw,
    flight_work,
    images_of,
    obstacles_of,
    reach_of,
)
from ecsarcade.physics.flyers import Flyers
from ecsarcade.physics.ground import Face, Ground, ground_in
from ecsarcade.physics.pinches import Pinches
from ecsarcade.physics.ring import edges_of
from ecsarcade.physics.stepping import Stepping
from ecsarcade.physics.sweeps import Sweeps
from ecsarcade.physics.wall_bounce import bounce_plainly
from ecsarcade.physics.wall_flights import WallFlights
from ecsarcade.physics.wall_reflections import reflect
from ecsarcade.revisions import picks_balls_loosely


@keeps()
class Bouncing:
    """A resource of the world. It holds things inside their walls, and bounces balls off solids."""

    def __init__(self, world: World) -> None:
        self.world = world
        #: The `stop` and `bounce` edges that acted in this tick, at least on those with a rule.
        self.sides: Sides = {}
        self._contacts = world.resource(Contacts)
        self._sweeps = world.resource(Sweeps)
        self._stepping: Stepping | None = None
        self._at_walls: list[int] | Rows = []
        self._pinches = Pinches(world)
        self._obstacles: dict[int, list[Obstacle]] = {}
        #: Solids as they were before any bounced, so that two solid balls both turn.
        self._unturned: dict[int, list[Obstacle]] = {}
        self.learn_content()

    def learn_content(self) -> None:
        self._screen, self._flyers = EdgeScreen(self.world, walls=True), Flyers(self.world)
        self._ring, self._edges = self.world.ring, edges_of(self.world)
        self._is_first_release = self.world.game.revision == 1 and self._ring is NO_RING
        self._balls, self._edged = self.world.having("bounce"), self.world.having("edges")
        self._ground = ground_in(self.world)

    def hold_in_field(self) -> bool:
        """All but the balls. It gives whether any was at a wall."""
        if self.sides:
            self.sides = {}
        if self._pinches.may_exist:
            self._pinches.release(self._ring)
        self._at_walls = near = self._screen.rows() if self._edged.count else []
        if not len(near):
            return False
        self._at_walls, others = self._sort_out(near) if self._balls.count else ([], near)
        if len(others):
            self._keep_in_field(others)
        return len(others) > 0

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
        else:
            rows = reflect(world, np.asarray(rows), self.sides)
        if len(rows) > edge_screen.FEW_AT_EDGES:
            rows = np.asarray(rows)
            rows = rows.compress(world.columns.data[RATE].take(rows) > 0)
            rows = rows.compress(WallFlights(world, rows).fly(self.sides))
        for row in rows:
            if world.columns.cells[RATE][row]:
                flight = Flight(world.by_row[row], self._edges)
                flight.fly([])
                self._land(flight)

    def bounce_balls(self) -> None:
        """After `hold_in_field`, so that balls meet solids where those really are."""
        if not self._balls.count:
            return
        at_walls = self._at_walls
        if self._obstacles or self._unturned:
            self._obstacles, self._unturned = {}, {}
        self._stepping = None
        if self._is_first_release:
            self._bounce_as_first_released(at_walls)
        elif self._ground:
            self._bounce_among_boards(self._ground)
        elif self._sweeps.may_push and (stepping := self._steps().balls()):
            self._bounce_some_in_steps(stepping)
        elif flyers := self._flyers.pick(at_walls, self.sides, self._pinches.may_exist):
            flyers.sort(key=lambda flyer: flyer[0].id)
            for flyer in flyers:
                self._fly(*flyer)

    def _steps(self) -> Stepping:
        self._stepping = self._stepping or Stepping(self.world, self._flyers, self._pinches)
        return self._stepping

    def _bounce_some_in_steps(self, stepping: set[Entity]) -> None:
        rows, is_any_pinched = [ball.row for ball in stepping], self._pinches.may_exist
        others = self._flyers.pick_others(rows, self._at_walls, self.sides, is_any_pinched)
        flyers = {flyer[0]: flyer for flyer in others}
        for ball in sorted([*stepping, *flyers], key=by_id):
            if ball in flyers:
                self._fly(*flyers[ball])
            else:
                self._land_ball(self._steps().fly(ball))

    def _bounce_among_boards(self, ground: Ground) -> None:
        """The short cuts know no boards. So they are not for a ball near one, or one at a wall."""
        flyers, at_walls = self._flyers, set(map(int, self._at_walls))
        stepping = self._steps().balls() if self._sweeps.may_push else set()
        apart = stepping.union(
            ball
            for ball in self._balls.entities
            if ball.row in at_walls or ground.is_near(ball, reach_of(ball))
        )
        rows, is_any_pinched = [ball.row for ball in apart], self._pinches.may_exist
        others = {f[0]: f for f in flyers.pick_others(rows, [], self.sides, is_any_pinched)}
        for ball in sorted([*apart, *others], key=by_id):
            if ball in stepping:
                self._land_ball(self._steps().fly(ball))
            elif ball in others:
                self._fly(*others[ball])
            else:
                reach = reach_of(ball)
                self._fly(ball, reach, flyers.solids_around(ball, reach + REACH))

    def _bounce_as_first_released(self, at_walls: list[int] | Rows) -> None:
        """A flight and plain movement round differently, so a replay depends on who flies."""
        world, flyers = self.world, self._flyers
        flyers.refresh()
        if not picks_balls_loosely(self._balls.count, world.columns.count):
            rows = np.sort(np.asarray(at_walls, np.intp))
            for flyer in flyers.in_bulk(rows, self.sides, self._pinches.may_exist):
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
        if not (
            solid_rows
            or self._ground
            or bounce_plainly(self.world, [row], self.sides, are_balls=True)
        ):
            return
        is_round = cells[FORM][row] == CIRCLE or self._sweeps.is_on
        flight = self._try(ball, solid_rows if is_round else [], reach)
        if flight and is_round and flight.is_thrown and flight.farthest() > reach + REACH:
            # An apex, a springy ball or a moving solid threw it past the solids first looked at.
            farther = self._flyers.solids_around(ball, farthest_throw(ball))
            if len(farther) > len(solid_rows) or self._ground:
                flight = self._try(ball, farther, farthest_throw(ball))
            if flight and self._sweeps.may_push:
                flight = None if self._steps().lively_near(ball, flight.farthest()) else flight
        if is_round:
            self._land_ball(flight or self._steps().fly(ball))
        elif flight:
            self._land(flight)

    def _land_ball(self, flight: Flight) -> None:
        ball = flight.entity
        if self._ground and flight.turns:
            self._ground.turns[ball] = flight.turns
        if flight.turns and ball.cells[SOLID][ball.row]:
            self._unturned[ball.row] = obstacles_of(ball)
        self._land(flight)

    def _try(self, ball: Entity, solid_rows: list[int], reach: float) -> Flight | None:
        """None if it rattles between moving solids, and so must go in steps."""
        obstacles = self._obstacles_for(ball, solid_rows) if solid_rows else []
        if self._ground:
            obstacles += map(Face, self._ground.faces_near(ball, reach))
        flight = Flight(ball, self._edges)
        is_through = flight.fly(obstacles)
        self.world.spend(flight_work(len(solid_rows), len(obstacles), len(flight.turns)))
        if is_through:
            return flight
        struck = {hit[0] for hit in flight.hits}
        pinching = {o.entity for o in obstacles if (o.dx or o.dy) and o.entity in struck}
        if not pinching:
            return flight
        if self._sweeps.is_on:
            return None
        self._pinches.add(ball, pinching)
        freed = Flight(ball, self._edges)
        freed.hits = flight.hits[:1]
        freed.fly([obstacle for obstacle in obstacles if obstacle.entity not in pinching])
        return freed

    def _obstacles_for(self, ball: Entity, solid_rows: list[int]) -> list[Obstacle]:
        by_row, ring, found = self.world.by_row, self._ring, []
        known = self._unturned if ball.cells[SOLID][ball.row] else self._obstacles
        if len(solid_rows) > 1:
            solid_rows.sort(key=lambda row: by_row[row].id)
        for solid in self._pinches.heeded(ball, map(by_row.__getitem__, solid_rows)):
            if (row := solid.row) not in known:
                known[row] = obstacles_of(solid)
            found += known[row] if ring is NO_RING else images_of(ring, ball, solid, known[row])
        return found

    def _land(self, flight: Flight) -> None:
        flight.land()
        if not flight.turns:
            return
        entity, contacts = flight.entity, self._contacts
        if contacts.interests.is_traced[entity.prefab.index]:
            contacts.ways.turns[entity] = flight.turns
            for hit in flight.hits:
                if hit[0]:  # a board is no entity
                    contacts.report(entity, *hit)
        if flight.sides:
            self.sides[entity] = flight.sides
