"""Picks the balls that need a `SteppedFlight`, and the solids for it.

A *lively* solid is one that did more than slide in this tick: it turned, grew or rode on a curve.
"""

from ecsarcade.core.columns import FORM, HALF_HEIGHT, HALF_WIDTH, RATE
from ecsarcade.core.entity import Entity, by_id
from ecsarcade.core.world import NO_RING, World
from ecsarcade.physics.columns import SELF_GUIDED, SOLID
from ecsarcade.physics.course import Course
from ecsarcade.physics.flight import REACH, Flight, Hit, farthest_throw, reach_of
from ecsarcade.physics.flyers import Flyers
from ecsarcade.physics.ground import FaceCourse, ground_in
from ecsarcade.physics.narrow_phase import work_of
from ecsarcade.physics.pinches import Pinches
from ecsarcade.physics.ring import edges_of, shifts_toward
from ecsarcade.physics.shapes import Box
from ecsarcade.physics.stepped_flight import SteppedFlight
from ecsarcade.physics.sweeps import Sweeps

_PUSHED = 16.0  # pixels; a ball that is pushed farther looks for solids again


class Stepping:
    """It serves for one tick."""

    def __init__(self, world: World, flyers: Flyers, pinches: Pinches) -> None:
        self._world, self._flyers, self._pinches = world, flyers, pinches
        self._sweeps = sweeps = world.resource(Sweeps)
        self._ring, self._edges = world.ring, edges_of(world)
        #: Each with the box that it swept.
        self._lively: dict[Entity, Box] = {
            each: sweeps.swept_box(each)
            for each in (*sweeps.changed(), *sweeps.paths)
            if each.alive and each.cells[SOLID][each.row] and each.cells[FORM][each.row]
        }
        self._courses: dict[Entity, Course] = {}

    def balls(self) -> set[Entity]:
        """Those that have grown, and those that can reach a lively solid."""
        balls = {e for e in self._sweeps.resized() if "bounce" in e.parts and self._swell(e)}
        if self._lively:
            balls.update(self._flyers.reaching(list(self._lively.values())))
        return {e for e in balls if e.cells[RATE][e.row] and not e.cells[SELF_GUIDED][e.row]}

    def lively_near(self, ball: Entity, margin: float) -> list[Entity]:
        """Those that came so near where a ball began. On a ring, all."""
        (x, y), margin = ball.start, margin + _radius_of(ball) + REACH
        return [
            solid
            for solid, (left, top, right, bottom) in self._lively.items()
            if self._ring is not NO_RING
            or (left - margin <= x <= right + margin and top - margin <= y <= bottom + margin)
        ]

    def fly(self, ball: Entity) -> Flight:
        swell = self._swell(ball)
        for margin in (reach_of(ball) + _PUSHED + swell, farthest_throw(ball) + swell):
            flight = self._fly_among(ball, self._courses_near(ball, margin), swell)
            if flight.farthest() + REACH < margin:
                break
        return flight

    def _swell(self, ball: Entity) -> float:
        old = self._sweeps.old_box(ball)
        was = max(old[2] - old[0], old[3] - old[1]) / 2 if old else _radius_of(ball)
        return max(0.0, _radius_of(ball) - was)

    def _fly_among(self, ball: Entity, courses: list[Course], swell: float) -> Flight:
        """If solids pinch it, it starts again without them."""
        hits: list[Hit] = []
        while True:
            flight = SteppedFlight(ball, self._edges, swell, self._world.spend)
            flight.hits = hits
            if flight.fly_among(courses):
                return flight
            self._pinches.add(ball, flight.pinching)
            courses = [course for course in courses if course.entity not in flight.pinching]
            hits = flight.hits[:1]

    def _courses_near(self, ball: Entity, margin: float) -> list[Course]:
        world, sweeps, known, found = self._world, self._sweeps, self._courses, []
        solids = {world.by_row[row] for row in self._flyers.solids_around(ball, margin)}
        solids.update(self.lively_near(ball, margin))
        for solid in self._pinches.heeded(ball, sorted(solids, key=by_id)):
            if solid not in known or "bounce" in solid.parts:  # a ball may have flown since
                world.spend(5 * work_of(solid))
                known[solid] = sweeps.course(solid)
            if self._ring is NO_RING:
                found.append(known[solid])
            else:
                shifts = shifts_toward(self._ring, ball, solid, margin + sweeps.overreach(solid))
                found += [known[solid].image(*shift) for shift in shifts]
        if ground := ground_in(world):
            found += map(FaceCourse, ground.faces_near(ball, margin))
        return found


def _radius_of(ball: Entity) -> float:
    radius: float = max(ball.cells[HALF_WIDTH][ball.row], ball.cells[HALF_HEIGHT][ball.row])
    return radius
