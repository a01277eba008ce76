"""What is in the pymunk space: the rigid bodies, the solids, and walls at the field's edges."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import pymunk
import pymunk.batch
from pymunk.batch import BodyFields

from ecsarcade.core.columns import FORM, HALF_HEIGHT, HALF_WIDTH, Floats, Rows
from ecsarcade.core.entity import Entity
from ecsarcade.core.world import SIDES, World
from ecsarcade.maths import hypot, power
from ecsarcade.physics import shapes
from ecsarcade.physics.ring import laps_of
from ecsarcade.schema.types import Point

#: The solver lets shapes sink in a little, so the walls stand this far inside the edges.
WALL_INSET = 0.3
_WALL = 1000.0
#: Collision categories. Each wall has a lower bit.
_BODY, SOLID_CATEGORY = 1 << len(SIDES), 2 << len(SIDES)
#: The collision type of a solid's pieces.
SOLID_TYPE = 1

#: The rows of a *state*, which has a column for each member. Angles are in radians.
ANGLE, PLACE, SPEED, SPIN = 0, slice(1, 3), slice(3, 5), 5
_STATE = BodyFields.ANGLE | BodyFields.POSITION | BodyFields.VELOCITY | BodyFields.ANGULAR_VELOCITY


class Recipe(NamedTuple):
    """All that a member is built from. A solid has no `material`."""

    shape: shapes.Shape
    material: dict[str, Any] | None
    walls: tuple[bool, ...]


class Member(NamedTuple):
    entity: Entity
    lap: Point  # on a ring, a solid has a member for each of its images
    recipe: Recipe
    body: pymunk.Body
    pieces: list[pymunk.Shape]
    reach: float  # of its corners, from the point that it turns about; 0 for a circle
    girth: float  # half the width of its thinnest piece


class Members:
    """Its lists and arrays are in the order in which pymunk's batches list the bodies."""

    def __init__(self, world: World) -> None:
        self._world = world
        self.space = pymunk.Space()
        self.space.collision_slop = 0.1
        self.space.collision_bias = power(0.7, 60)  # 30% of an overlap goes in each tick
        self._by_image: dict[tuple[Entity, Point], Member] = {}
        self._buffer, self._outgoing = pymunk.batch.Buffer(), pymunk.batch.Buffer()
        self.rows: Rows = np.zeros(0, np.intp)
        self._list()

    def build_walls(self) -> None:
        self.space.remove(*self.space.static_body.shapes)
        (left, top, right, bottom), ring = self._world.field, self._world.ring
        outer = left - _WALL, top - _WALL, right + _WALL, bottom + _WALL
        for index, edge in enumerate((left, top, right, bottom)):
            if ring[index % 2]:
                continue
            box = list(outer)
            box[(index + 2) % 4] = edge + (WALL_INSET if index < 2 else -WALL_INSET)
            wall = pymunk.Poly.create_box_bb(self.space.static_body, pymunk.BB(*box))
            wall.elasticity = wall.friction = 1.0
            wall.filter = pymunk.ShapeFilter(categories=1 << index)
            self.space.add(wall)

    def sync(self, solid_rows: Rows) -> dict[Entity, shapes.Shape]:
        """Match the world. Returns the former shapes of the rigid bodies that have a new one."""
        world, former = self._world, {}
        entities = [*world.having("body").entities, *world.at(solid_rows)]
        world.spend(len(entities))
        laps = laps_of(world.ring)
        wanted = {
            (entity, lap): _recipe(entity)
            for entity in filter(_has_area, entities)
            for lap in (laps[:1] if "body" in entity.parts else laps)
        }
        outdated = [each for key, each in self._by_image.items() if wanted.get(key) != each.recipe]
        for member in outdated:
            self.space.remove(member.body, *member.body.shapes)
            del self._by_image[member.entity, member.lap]
            recipe = wanted.get((member.entity, member.lap))
            if recipe and recipe.material and recipe.shape != member.recipe.shape:
                former[member.entity] = member.recipe.shape
        missing = [image for image in wanted if image not in self._by_image]
        for image in missing:
            world.spend(40)
            self._by_image[image] = self._add(*image, wanted[image])
        if outdated or missing:
            self._list()
        self.rows = np.array([member.entity.row for member in self.all], np.intp)
        return former

    def indices_of(self, entity: Entity) -> list[int]:
        images = (self._by_image.get((entity, lap)) for lap in laps_of(self._world.ring))
        return [self.index_by_id[member.body.id] for member in images if member]

    def find(self, body_ids: Any) -> Rows:
        """The index of each, or -1 for the walls."""
        spots = self._sorted_ids.searchsorted(body_ids)
        found: Rows = self._order.take(spots)
        return found

    def read(self) -> Floats:
        self._buffer.clear()
        pymunk.batch.get_space_bodies(self.space, _STATE, self._buffer)
        return np.frombuffer(self._buffer.float_buf()).reshape(-1, 6)[:-1].T.copy()

    def write(self, state: Floats, weights: Floats) -> None:
        self._set(_STATE | BodyFields.FORCE, np.vstack([state, np.zeros_like(weights), weights]))

    def weigh_down(self, weights: Floats) -> None:
        """Forces last for one step."""
        self._set(BodyFields.FORCE, np.array([np.zeros_like(weights), weights]))

    def _set(self, fields: BodyFields, values: Floats) -> None:
        self._outgoing.set_float_buf(np.append(values.T, np.zeros(len(values))))
        pymunk.batch.set_space_bodies(self.space, fields, self._outgoing)

    def _list(self) -> None:
        self._buffer.clear()
        pymunk.batch.get_space_bodies(self.space, BodyFields.BODY_ID, self._buffer)
        ids = np.frombuffer(self._buffer.int_buf(), np.uintp).copy()
        # Every batch ends with the walls' static body, which is no member.
        self.index_by_id = {body_id: index for index, body_id in enumerate(ids[:-1].tolist())}
        order = ids.argsort()
        self._sorted_ids, self._order = ids[order], np.where(order == len(ids) - 1, -1, order)
        by_id = {member.body.id: member for member in self._by_image.values()}
        self.all = listed = [by_id[body_id] for body_id in self.index_by_id]
        self.shifts: Floats = np.array([each.lap for each in listed]).reshape(-1, 2).T
        self.masses: Floats = np.array([(e.recipe.material or {}).get("mass", 0.0) for e in listed])
        self.is_free = self.masses > 0
        self.walled = np.array([each.recipe.walls for each in listed], bool).reshape(-1, 4).T
        self.reaches: Floats = np.array([each.reach for each in listed])
        self.girths: Floats = np.array([each.girth for each in listed])

    def _add(self, entity: Entity, lap: Point, recipe: Recipe) -> Member:
        shape, material, walls = recipe
        body = pymunk.Body(body_type=pymunk.Body.DYNAMIC if material else pymunk.Body.KINEMATIC)
        body.position = entity.position[0] + lap[0], entity.position[1] + lap[1]
        pieces: list[pymunk.Shape]
        corners: shapes.Points
        if shape["circle"] is not None:
            pieces, corners, girth = [pymunk.Circle(body, shape["circle"])], (), shape["circle"]
        else:
            outlines, corners = shapes.convex_outlines(shape), shapes.outline(shape)
            pieces = [pymunk.Poly(body, outline) for outline in outlines]
            girth = min(map(_girth, outlines)) if material else 0.0
        for piece in pieces:
            if material:
                mask = _BODY | SOLID_CATEGORY | sum(wall << n for n, wall in enumerate(walls))
                piece.filter = pymunk.ShapeFilter(categories=_BODY, mask=mask)
                piece.elasticity, piece.friction = material["elasticity"], material["friction"]
                piece.mass = material["mass"] / len(pieces)
            else:
                piece.filter = pymunk.ShapeFilter(categories=SOLID_CATEGORY, mask=_BODY)
                piece.elasticity, piece.friction, piece.collision_type = 1.0, 1.0, SOLID_TYPE
        self.space.add(body, *pieces)
        if material and not (material["turns"] and body.moment > 0):
            body.moment = float("inf")
        x, y = body.center_of_gravity
        reach = max([hypot(a - x, b - y) for a, b in corners], default=0.0)
        return Member(entity, lap, recipe, body, pieces, reach, girth)


@lru_cache(maxsize=1024)
def _girth(outline: shapes.Points) -> float:
    widths = [
        max(abs((x - ax) * (by - ay) - (y - ay) * (bx - ax)) for x, y in outline)
        / hypot(bx - ax, by - ay)
        for (ax, ay), (bx, by) in zip(outline, outline[1:] + outline[:1], strict=True)
    ]
    return min(widths) / 2


def _has_area(entity: Entity) -> bool:
    cells, row = entity.cells, entity.row
    polygon = cells[FORM][row] and "body" in entity.parts and entity.parts["shape"]["polygon"]
    if polygon and max(map(_girth, shapes.split(polygon)), default=0.0) < 1e-9:
        return False
    box = entity.parts["shape"]["box"] if cells[FORM][row] else (0.0,)
    return bool(min(box or (cells[HALF_WIDTH][row], cells[HALF_HEIGHT][row])) > 1e-6)


def _recipe(entity: Entity) -> Recipe:
    parts = entity.parts
    edges = parts.get("edges") if "body" in parts else None
    walls = tuple(edges is not None and edges[side] in ("bounce", "stop") for side in SIDES)
    return Recipe(parts["shape"], parts.get("body"), walls)
