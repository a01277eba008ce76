"""Rigid bodies in a pymunk space. The columns stay the truth; both ways, data moves in bulk."""

from typing import Any

import numpy as np
import pymunk
import pymunk.batch
from pymunk.batch import ArbiterFields, BodyFields

from ecsarcade.core.clock import DT
from ecsarcade.core.columns import (
    CIRCLE,
    FORM,
    GRAVITY,
    HALF_HEIGHT,
    HALF_SIZE,
    HALF_WIDTH,
    POSITION,
    RATE,
    ROTATION,
    START,
    VELOCITY,
    VY,
    Floats,
    Rows,
    column,
)
from ecsarcade.core.entity import Entity
from ecsarcade.core.roles import keeps
from ecsarcade.core.world import SIDES, World
from ecsarcade.maths import power
from ecsarcade.physics import shapes
from ecsarcade.physics.bouncing import Bouncing
from ecsarcade.physics.broad_phase import overlapping, swept_boxes
from ecsarcade.physics.columns import SOLID
from ecsarcade.physics.contacts import Contacts
from ecsarcade.physics.ring import edges_of, laps_of, ring_of
from ecsarcade.schema import limits
from ecsarcade.schema.errors import Fault
from ecsarcade.schema.types import Point

BODY_SPIN = column("body_spin", only_with="body")

_WALL = 1000.0
#: The solver lets shapes sink in a little, so the walls stand this far inside the edges.
WALL_INSET = 0.3
_STATE = BodyFields.ANGLE | BodyFields.POSITION | BodyFields.VELOCITY | BodyFields.ANGULAR_VELOCITY
_TOUCH = (
    ArbiterFields.BODY_A_ID
    | ArbiterFields.BODY_B_ID
    | ArbiterFields.NORMAL
    | ArbiterFields.CONTACT_COUNT
)
_THING = 1 << len(SIDES)  # the collision category of all but the walls


@keeps()
class RigidSpace:
    """A resource of the world. Solids join as kinematic bodies, and the edges as walls.

    It is rebuilt from the columns, without the solver's memory. So a restore is close, not exact.
    """

    def __init__(self, world: World) -> None:
        self.world = world
        self.space = pymunk.Space()
        self.space.collision_slop = 0.1
        self.space.collision_bias = power(0.7, 60)  # 30% of an overlap goes in each tick
        #: By entity and shift: on a ring, a solid has a body for each of its images.
        self._members: dict[tuple[Entity, Point], tuple[pymunk.Body, tuple[Any, ...]]] = {}
        self._version = -1
        self._solid_rows: Rows = np.zeros(0, np.intp)
        self._rows: Rows = np.zeros(0, np.intp)  # in the order in which batches list the bodies
        self._body_ids = np.zeros(0, np.uintp)
        self._shifts: Floats = np.zeros((2, 0))
        self._masses: Floats = np.zeros(0)  # 0 for a solid
        self._is_free = self._masses > 0
        self._walled = np.zeros((4, 0), bool)
        self._buffer, self._outgoing = pymunk.batch.Buffer(), pymunk.batch.Buffer()
        self._walled_field: object = None
        self.learn_content()

    def learn_content(self) -> None:
        if self._walled_field != (self.world.field, ring_of(self.world)):
            self._version = -1
            self.space.remove(*self.space.static_body.shapes)
            self._build_walls()

    def _build_walls(self) -> None:
        (left, top, right, bottom), ring = self._walled_field = (
            self.world.field,
            ring_of(self.world),
        )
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

    def step(self) -> None:
        data = self.world.columns.used
        solid_rows = (data[SOLID] * data[FORM]).nonzero()[0]
        self._check_limits(data, solid_rows)
        if self._version != self.world.version or not np.array_equal(solid_rows, self._solid_rows):
            self._version, self._solid_rows = self.world.version, solid_rows
            self._sync()
        if not self._is_free.any():
            return
        self._send(data)
        self.space.step(DT)
        self._receive(data)
        self._report_contacts()

    def _check_limits(self, data: Floats, solid_rows: Rows) -> None:
        """pymunk cannot be stopped in the middle of a step, so refuse beforehand."""
        bodies = self.world.having("body")
        if bodies.count > limits.BODIES:
            raise Fault(f"past the limit of {limits.BODIES:,} rigid bodies")
        members = bodies.count + len(solid_rows)
        if members * members > limits.BODY_PAIRS * 4:
            # pymunk keeps a record of each pair of solids too.
            boxes = swept_boxes(data[:FORM].take(np.union1d(bodies.rows, solid_rows), axis=1))
            if len(overlapping(boxes, boxes)[0]) > 2 * limits.BODY_PAIRS:
                raise Fault(
                    "solids and rigid bodies overlap in more than the limit of "
                    f"{limits.BODY_PAIRS:,} pairs"
                )

    def _sync(self) -> None:
        world = self.world
        members = [*world.having("body").entities, *world.at(self._solid_rows)]
        world.spend(len(members))
        laps = laps_of(ring_of(world))
        wanted = {
            (entity, lap): _recipe(entity)
            for entity in filter(_has_area, members)
            for lap in (laps[:1] if "body" in entity.parts else laps)
        }
        for image, (body, recipe) in list(self._members.items()):
            if wanted.get(image) != recipe:
                self.space.remove(body, *body.shapes)
                del self._members[image]
        for image, recipe in wanted.items():
            if image not in self._members:
                world.spend(40)
                self._members[image] = self._add(*image, *recipe), recipe
        self._buffer.clear()
        pymunk.batch.get_space_bodies(self.space, BodyFields.BODY_ID, self._buffer)
        # Every batch ends with the walls' static body, which is no entity.
        self._body_ids = np.frombuffer(self._buffer.int_buf(), np.uintp)[:-1].copy()
        by_body = {body.id: image for image, (body, _) in self._members.items()}
        images = [by_body[body_id] for body_id in self._body_ids.tolist()]
        ordered = [entity for entity, _ in images]
        self._shifts = np.array([lap for _, lap in images]).reshape(-1, 2).T
        self._rows = np.array([entity.row for entity in ordered], np.intp)
        self._masses = np.array([e.parts.get("body", {"mass": 0.0})["mass"] for e in ordered])
        self._is_free = self._masses > 0
        self._walled = np.array([_walls_of(e) for e in ordered], bool).reshape(-1, 4).T

    def _add(
        self, entity: Entity, lap: Point, shape: Any, material: Any, walls: Any
    ) -> pymunk.Body:
        body = pymunk.Body(body_type=pymunk.Body.DYNAMIC if material else pymunk.Body.KINEMATIC)
        body.position = entity.position[0] + lap[0], entity.position[1] + lap[1]
        pieces: list[pymunk.Shape]
        if shape["circle"] is not None:
            pieces = [pymunk.Circle(body, shape["circle"])]
        else:
            pieces = [pymunk.Poly(body, piece) for piece in shapes.split(shapes.outline(shape))]
        mask = _THING | sum(blocks << index for index, blocks in enumerate(walls))
        for piece in pieces:
            piece.filter = pymunk.ShapeFilter(categories=_THING, mask=mask)
            piece.elasticity = material["elasticity"] if material else 1.0
            piece.friction = material["friction"] if material else 1.0
            if material:
                piece.mass = material["mass"] / len(pieces)
        self.space.add(body, *pieces)
        if material and not (material["turns"] and body.moment > 0):
            body.moment = float("inf")
        return body

    def _send(self, data: Floats) -> None:
        """Start from where the tick began, so that what rules have set simply holds."""
        own = data.take(self._rows, axis=1)
        travelled = (own[POSITION] - own[START]) / DT
        # Gravity goes in as a force: added to the velocity, it would keep a pile trembling.
        pull = own[GRAVITY] * own[RATE]
        own[VY] -= pull * DT
        velocity = np.where(self._is_free, own[VELOCITY] * own[RATE], travelled)
        spin, weight = np.radians(own[BODY_SPIN] * own[RATE]), pull * own[RATE] * self._masses
        angle, no_force = np.radians(own[ROTATION]), np.zeros_like(weight)
        state = np.vstack([angle, own[START] + self._shifts, velocity, spin, no_force, weight])
        self._outgoing.set_float_buf(np.append(state.T, np.zeros(len(state))))
        pymunk.batch.set_space_bodies(self.space, _STATE | BodyFields.FORCE, self._outgoing)

    def _receive(self, data: Floats) -> None:
        self._buffer.clear()
        pymunk.batch.get_space_bodies(self.space, _STATE, self._buffer)
        moved = self._is_free & (data[RATE][self._rows] > 0)
        state = np.frombuffer(self._buffer.float_buf()).reshape(-1, 6)[:-1][moved].T
        rows = self._rows[moved]
        rate = data[RATE, rows]
        data[ROTATION, rows] = np.degrees(state[0])
        data[POSITION, rows], data[VELOCITY, rows] = state[1:3], state[3:5] / rate
        data[BODY_SPIN, rows] = np.degrees(state[5]) / rate
        for entity in self.world.at(rows[data[FORM, rows] != CIRCLE]):
            shapes.refresh(entity)
        self._confine(data, rows, self._walled[:, moved])

    def _confine(self, data: Floats, rows: Rows, walled: Any) -> None:
        """The solver lets a pressed body sink into a wall; the language does not."""
        world, arrivals = self.world, self.world.resource(Bouncing).sides
        has_listeners, edges = world.listening("edge").count, edges_of(world)
        for index, side in enumerate(SIDES):
            outward, axis = (-1.0 if index < 2 else 1.0), index % 2
            position, half = data[POSITION][axis], data[HALF_SIZE][axis]
            past = (position[rows] - edges[index]) * outward + half[rows]
            began = (data[START][axis][rows] - edges[index]) * outward
            sunk = walled[index] & (past > -WALL_INSET) & (began < 0)
            position[rows[sunk]] -= np.maximum(past[sunk], 0) * outward
            for entity in world.at(rows[sunk]) if has_listeners else ():
                arrivals.setdefault(entity, []).append(side)

    def _report_contacts(self) -> None:
        world, contacts = self.world, self.world.resource(Contacts)
        types = world.columns.types
        if not contacts.interests.watched[types[self._rows]].any():
            return
        self._buffer.clear()
        pymunk.batch.get_space_arbiters(self.space, _TOUCH, self._buffer)
        layout = pymunk.batch.get_arbiter_layout(_TOUCH)
        ints = np.frombuffer(self._buffer.int_buf(), np.uintp).reshape(-1, layout.int_stride)
        normals = np.frombuffer(self._buffer.float_buf()).reshape(-1, 2)
        order = self._body_ids.argsort()
        found = order[
            self._body_ids.searchsorted(ints[:, :2], sorter=order).clip(max=len(order) - 1)
        ]
        # A finished contact lingers with a count of 0, and a wall is no entity.
        kept = (ints[:, 2] > 0) & (self._body_ids[found] == ints[:, :2]).all(axis=1)
        a, b = self._rows[found].T
        kept &= contacts.interests.watched[types[a], types[b]]
        for row_a, row_b, (nx, ny) in zip(
            a[kept].tolist(), b[kept].tolist(), normals[kept].tolist(), strict=True
        ):
            contacts.report(world.by_row[row_b], world.by_row[row_a], (nx, ny))


def _has_area(entity: Entity) -> bool:
    cells, row = entity.cells, entity.row
    box = entity.parts["shape"]["box"] if cells[FORM][row] else (0.0,)
    return bool(min(box or (cells[HALF_WIDTH][row], cells[HALF_HEIGHT][row])) > 1e-6)


def _walls_of(entity: Entity) -> tuple[bool, ...]:
    edges = entity.parts.get("edges") if "body" in entity.parts else None
    return tuple(edges is not None and edges[side] in ("bounce", "stop") for side in SIDES)


def _recipe(entity: Entity) -> tuple[Any, ...]:
    """All that a body is built from."""
    return entity.parts["shape"], entity.parts.get("body"), _walls_of(entity)
