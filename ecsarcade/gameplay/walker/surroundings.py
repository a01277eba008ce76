"""The terrain around a walker: as the tick leaves it, and at any moment of the tick."""

from itertools import groupby
from operator import attrgetter

from ecsarcade.core.entity import Entity
from ecsarcade.core.world import World
from ecsarcade.gameplay.walker.outcome import WALLS, sides_of
from ecsarcade.maths import TO_RADIANS, cos_sin, hypot
from ecsarcade.physics.columns import WALLED
from ecsarcade.physics.pieces import SEAM, Piece, polygon
from ecsarcade.physics.ring import edges_of
from ecsarcade.physics.shapes import Box
from ecsarcade.physics.sweeps import TURNED, Sweeps
from ecsarcade.physics.terrain import Terrain
from ecsarcade.schema.types import Point

_BY_IMAGE = attrgetter("entity", "lap")


def walls_near(world: World, entity: Entity, box: Box) -> list[Piece]:
    """The sides of the field that are in a box, and are walls to a walker."""
    if not entity.cells[WALLED][entity.row]:
        return []
    field, modes = edges_of(world), entity.parts["edges"]
    return [
        side
        for index, side in enumerate(sides_of(field))
        if (box[index] <= field[index] if index < 2 else box[index] >= field[index])
        and modes[side.name] in WALLS
    ]


class Mover:
    """A part of the terrain that slid in a straight line in this tick, and ended as `pieces`."""

    slides = True

    def __init__(self, pieces: list[Piece]) -> None:
        self._pieces, self.travel = pieces, pieces[0].moved

    def pieces_at(self, moment: float) -> list[Piece]:
        if moment == 1:
            return self._pieces
        (dx, dy), pieces = self.shift((0.0, 0.0), 1.0, moment), []
        for last in self._pieces:
            left, top, right, bottom = last.box
            box = left + dx, top + dy, right + dx, bottom + dy
            points = tuple([(x + dx, y + dy) for x, y in last.points])
            pieces.append(piece := Piece(last.entity, box, points, last.radius))
            piece.one_way, piece.is_ladder = last.one_way, last.is_ladder
        return pieces

    def shift(self, point: Point, begins: float, ends: float) -> Point:
        """How far it takes what is fixed to it at a point. Growing takes nothing along."""
        return self.travel[0] * (ends - begins), self.travel[1] * (ends - begins)

    def speed_near(self, point: Point, room: float, moment: float, frame: Point = (0, 0)) -> float:
        """At least how fast it goes within some room of a point, seen from a moving frame."""
        return hypot(self.travel[0] - frame[0], self.travel[1] - frame[1])


class Swerver(Mover):
    """One that turned, changed size or took a bent path."""

    slides = False

    def __init__(self, pieces: list[Piece], sweeps: Sweeps, entity: Entity) -> None:
        super().__init__(pieces)
        course, like = sweeps.course(entity), pieces[0]
        self.course = course.image(*like.lap) if any(like.lap) else course
        #: In degrees. A circle's turn changes no outline, but it does carry what stands on it.
        self.turn: float = course.turn if not like.radius else entity.cells[TURNED][entity.row]
        self._is_upright = not (like.points or course.turn)
        self._reach = max([hull.reach for hull in course.hulls])
        self._swelling = max([hull.fastest_shift for hull in course.hulls]) + abs(course.swell)

    def pieces_at(self, moment: float) -> list[Piece]:
        course, like, pieces = self.course, self._pieces[0], []
        for hull in course.hulls:
            radius = max(course.radius_at(moment), SEAM) if like.radius else 0.0
            piece = polygon(like.entity, course.corners_at(hull, moment), radius)
            if self._is_upright:
                piece.points = ()
            piece.one_way, piece.is_ladder = like.one_way, like.is_ladder
            pieces.append(piece)
        return pieces

    def position_at(self, moment: float) -> Point:
        _, x, y, vx, vy = self.course.leg_at(moment)
        return x + vx * moment, y + vy * moment

    def shift(self, point: Point, begins: float, ends: float) -> Point:
        (x, y), (to_x, to_y) = self.position_at(begins), self.position_at(ends)
        if not self.turn:
            return to_x - x, to_y - y
        (cos, sin), a, b = cos_sin(self.turn * (ends - begins)), point[0] - x, point[1] - y
        return to_x + a * cos - b * sin - point[0], to_y + a * sin + b * cos - point[1]

    def speed_near(self, point: Point, room: float, moment: float, frame: Point = (0, 0)) -> float:
        speed = max([hypot(leg.vx - frame[0], leg.vy - frame[1]) for leg in self.course.legs])
        if self.turn:
            x, y = self.position_at(moment)
            arm = min(hypot(point[0] - x, point[1] - y) + room, self._reach + self.course.radius)
            speed += abs(self.turn) * TO_RADIANS * arm
        return speed + self._swelling


#: A still piece, or a mover with its pieces as the tick leaves them.
Thing = tuple[Mover | None, list[Piece]]


def things_near(world: World, terrain: Terrain, entity: Entity, box: Box) -> list[Thing]:
    """In order of id."""
    pieces = terrain.near(box, entity)
    world.spend(2 + len(pieces))
    things: list[Thing] = []
    for (owner, _), group in groupby(pieces, _BY_IMAGE):
        own = list(group)
        if owner in terrain.swerving:
            things.append((Swerver(own, world.resource(Sweeps), owner), own))
        else:
            things.append((Mover(own) if any(own[0].moved) else None, own))
    return [*things, (None, walls_near(world, entity, box))]


def pieces_at(things: list[Thing], moment: float) -> list[tuple[Piece, Mover | None]]:
    return [
        (piece, mover)
        for mover, pieces in things
        for piece in (mover.pieces_at(moment) if mover else pieces)
    ]
