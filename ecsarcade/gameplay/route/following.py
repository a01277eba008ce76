"""Gives each entity on a route the velocity that takes it to its next place on the curve."""

from dataclasses import dataclass
from typing import Any

from ecsarcade.core import motion
from ecsarcade.core.clock import DT
from ecsarcade.core.columns import GRAVITY, RATE, X, Y
from ecsarcade.core.entity import Entity
from ecsarcade.core.roles import keeps
from ecsarcade.core.system import System
from ecsarcade.core.world import World
from ecsarcade.gameplay.route.curve import SAME_SPOT, Curve
from ecsarcade.gameplay.route.progress import WORK, Progress
from ecsarcade.gameplay.route.traffic import Traffic
from ecsarcade.maths import hypot
from ecsarcade.schema.types import Point
from ecsarcade.schema.values import Frame

_COURSE = "along", "mirror", "relative", "loop"


def set_out(world: World, entity: Entity, route: dict[str, Any] | None) -> None:
    """A new speed alone does not start it again."""
    progress = world.record(entity, Progress)
    if route is None:
        world.detach(entity, Progress)
    elif progress is not None and _goes_on(progress, route):
        progress.route = route
    else:
        world.attach(entity, progress := Progress(route))
    world.resource(Traffic).note_change(entity, None if route is None else progress)


def _goes_on(progress: Progress, route: dict[str, Any]) -> bool:
    is_same = all(progress.route[key] == route[key] for key in _COURSE)
    return is_same and not (progress.is_over and progress.route == route)


@dataclass(slots=True)
class _Course:
    """What is kept from tick to tick of one `Progress`."""

    progress: Progress
    curve: Curve
    offset: Point  # from the curve's beginning to where it has come


@keeps()
class RouteSystem(System):
    name, components = "route", ("route",)

    def start_level(self) -> None:
        self._courses: dict[Entity, _Course] = {}
        self._traffic = self.world.resource(Traffic)

    def process(self) -> None:
        world, known = self.world, self._courses
        self._courses = courses = {}
        if not world.having("route").count:
            self._traffic.disband()
            return
        for entity, progress in self._traffic.advance():
            if not progress.points:
                self._begin(entity, progress)
            if progress.is_over or not progress.points:
                continue
            course = known.get(entity)
            if course is None or course.progress is not progress:
                curve = progress.curve
                course = _Course(progress, curve, progress.offset_on(curve))
            courses[entity] = course
            if span := entity.cells[RATE][entity.row] * DT:
                self._advance(entity, course, span)
        world.spend(WORK * len(courses))

    def _advance(self, entity: Entity, course: _Course, span: float) -> None:
        progress, curve, (x, y) = course.progress, course.curve, course.offset
        progress.gone += progress.route["speed"] * span
        if progress.gone >= curve.length - SAME_SPOT:
            progress.gone = progress.arrive(progress.gone, curve.length)
            self._traffic.arriving.append((entity, progress))
        to_x, to_y = course.offset = progress.offset_on(curve)
        sag = entity.cells[GRAVITY][entity.row] * span / 2  # which the move will take off
        motion.set_velocity(entity, (to_x - x) / span, (to_y - y) / span + sag)

    def _begin(self, entity: Entity, progress: Progress) -> None:
        world, along = self.world, progress.route["along"]
        if isinstance(along, str):
            named = world.game.sections.get("routes", {}).get(along)
            if named is None:  # a reload has taken it away
                return
            along = named.get(Frame(world))
        progress.points = along
        self._traffic.note_change(entity, progress)
        world.spend(20 + 4 * len(along))
        (x, y), (first_x, first_y), field = entity.position, along[0], world.field
        if progress.route["relative"]:
            first_x, first_y = x, y
        elif progress.route["mirror"]:
            first_x = field.left + field.right - first_x
        progress.origin, progress.lead_in = (first_x, first_y), (x - first_x, y - first_y)
        progress.gone = 0.0 - hypot(*progress.lead_in)


@keeps()
class ArrivalSystem(System):
    """Runs after the contacts, so that the last stretch has been swept before any rule moves it."""

    name, components = "route ends", ("route",)

    def start_level(self) -> None:
        self._traffic = self.world.resource(Traffic)

    def process(self) -> None:
        world, traffic = self.world, self._traffic
        if not traffic.arriving:
            return
        # Since then, a rule may have destroyed one or given it another route.
        arrived = [(e, own) for e, own in traffic.arriving if world.record(e, Progress) is own]
        arrived.sort(key=lambda pair: pair[0].id)
        traffic.arriving = []
        for entity, progress in arrived:
            progress.is_arriving, progress.is_over = False, not progress.route["loop"]
            if progress.is_over:
                traffic.note_change(entity, progress)
                motion.aim(entity, speed=0.0)
                self._settle(entity, progress)
        for entity, _ in arrived:
            if entity.alive:
                world.rules.fire(entity, "arrive")

    def _settle(self, entity: Entity, progress: Progress) -> None:
        """Take away the rounding of its many steps, so that it ends on the very point."""
        world, route, (x, y) = self.world, progress.route, entity.position
        points, (origin_x, origin_y) = progress.points, progress.origin
        across, down = points[-1][0] - points[0][0], points[-1][1] - points[0][1]
        end_x, end_y = origin_x + (-across if route["mirror"] else across), origin_y + down
        if hypot(end_x - x, end_y - y) < SAME_SPOT:
            entity.cells[X][entity.row], entity.cells[Y][entity.row] = end_x, end_y
            world.columns.jumps += 1
