"""A tick of the rigid bodies. The columns stay the truth; both ways, data moves in bulk."""

import numpy as np
import pymunk.batch

from ecsarcade.core.clock import DT
from ecsarcade.core.columns import (
    CIRCLE,
    FORM,
    GRAVITY,
    HALF_SIZE,
    POSITION,
    RATE,
    ROTATION,
    START,
    VELOCITY,
    VY,
    Floats,
    Mask,
    Rows,
    column,
)
from ecsarcade.core.entity import Entity
from ecsarcade.core.roles import keeps
from ecsarcade.core.world import SIDES, World
from ecsarcade.physics import shapes
from ecsarcade.physics.bouncing import Bouncing
from ecsarcade.physics.broad_phase import overlapping, swept_boxes
from ecsarcade.physics.columns import SOLID
from ecsarcade.physics.contacts import Contacts
from ecsarcade.physics.course import Course
from ecsarcade.physics.rigid.changes import Change
from ecsarcade.physics.rigid.members import ANGLE, PLACE, SPEED, SPIN, WALL_INSET, Members
from ecsarcade.physics.rigid.pace import Pace
from ecsarcade.physics.rigid.reports import is_concerned, report_paths, report_touches
from ecsarcade.physics.rigid.stepping import Stepper, Tick
from ecsarcade.physics.rigid.touches import Touches, joined, read_touches
from ecsarcade.physics.ring import edges_of
from ecsarcade.physics.sweeps import TURNED, Sweeps
from ecsarcade.physics.ways import Ways
from ecsarcade.revisions import sweeps_all_motion
from ecsarcade.schema import limits
from ecsarcade.schema.errors import Fault

BODY_SPIN = column("body_spin", only_with="body")

#: A body's turn is not swept if it moves its corners less than this, as in a pile that settles.
_SLIGHT = 0.25


@keeps()
class RigidSpace:
    """A resource of the world. Solids join as kinematic bodies, and the edges as walls.

    It is rebuilt from the columns, without the solver's memory. So a restore is close, not exact.
    """

    def __init__(self, world: World) -> None:
        self.world = world
        self._members = Members(world)
        self._stepper = Stepper(self._members)
        self._buffer = pymunk.batch.Buffer()
        self._version = -1
        self._solid_rows: Rows = np.zeros(0, np.intp)
        self._walled_field: object = None
        self.learn_content()

    def learn_content(self) -> None:
        if self._walled_field != (field := (self.world.field, self.world.ring)):
            self._version, self._walled_field = -1, field
            self._members.build_walls()

    def build(self) -> dict[Entity, shapes.Shape]:
        """Match the world. Returns the former shapes of the rigid bodies that have a new one."""
        world, data = self.world, self.world.columns.used
        solid_rows = (data[SOLID] * data[FORM]).nonzero()[0]
        self._check_limits(data, solid_rows)
        if self._version == world.version and np.array_equal(solid_rows, self._solid_rows):
            return {}
        self._version, self._solid_rows = world.version, solid_rows
        return self._members.sync(solid_rows)

    def step(self) -> None:
        world, members, data = self.world, self._members, self.world.columns.used
        former_shapes = self.build()
        if not members.is_free.any():
            return
        own = world.columns.copy_of(members.rows)
        moved = members.is_free & (own[RATE] > 0)
        interests = world.resource(Contacts).interests
        is_watched = interests.has_concerns and bool(is_concerned(world, members).any())
        if sweeps_all_motion(world.game.revision):
            tick = self._run(own, former_shapes, is_watched)
            self._note_turns(data, own, tick.state, moved)
        else:
            tick = self._run_as_first_released(own)
        self._receive(data, tick.state, moved)
        self._confine(data, moved, tick.touches[:-1])
        if is_watched:
            report_touches(world, members, tick)
            if len(tick.moments) > 1:
                report_paths(world, members, moved, tick)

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

    def _opening(self, own: Floats) -> tuple[Floats, Floats]:
        """The state and the weights. From where the tick began, so that what rules set holds."""
        members = self._members
        travelled = (own[POSITION] - own[START]) / DT
        # Gravity goes in as a force: added to the velocity, it would keep a pile trembling.
        pull = own[GRAVITY] * own[RATE]
        own[VY] -= pull * DT
        velocity = np.where(members.is_free, own[VELOCITY] * own[RATE], travelled)
        angle, spin = np.radians(own[ROTATION]), np.radians(own[BODY_SPIN] * own[RATE])
        state = np.vstack([angle, own[START] + members.shifts, velocity, spin])
        return state, pull * own[RATE] * members.masses

    def _run_as_first_released(self, own: Floats) -> Tick:
        """One step, in which a solid that turns or grows is simply there."""
        members, (state, weights) = self._members, self._opening(own)
        members.write(state, weights)
        members.space.step(DT)
        return Tick(members.read(), [1.0], [], [read_touches(members, self._buffer)])

    def _run(self, own: Floats, former: dict[Entity, shapes.Shape], is_watched: bool) -> Tick:
        members, (state, weights) = self._members, self._opening(own)
        turns = np.radians(own[TURNED])
        state[ANGLE] -= turns
        state[SPIN] = np.where(members.is_free, state[SPIN], turns / DT)
        members.write(state, weights)
        changes, strays = [], np.zeros(len(members.all))
        for course in self._courses(own, former):
            for index in members.indices_of(course.entity):
                changes.append(Change(members.all[index], course, turns[index]))
                strays[index] = changes[-1].stray
        pace = Pace(members, state, own[HALF_SIZE], strays, edges_of(self.world))
        return self._stepper.run(state, weights, pace, changes, is_watched)

    def _courses(self, own: Floats, former: dict[Entity, shapes.Shape]) -> list[Course]:
        """Of the solids that bend or change size, and the bodies that are turned or resized."""
        world, members = self.world, self._members
        sweeps, bounces = world.resource(Sweeps), world.resource(Ways).turns
        courses = [
            sweeps.course(entity, bounces.get(entity))
            for entity in dict.fromkeys([*sweeps.resized(), *sweeps.paths, *bounces])
            if entity.alive and entity.cells[SOLID][entity.row] and entity.cells[FORM][entity.row]
            if "body" not in entity.parts
        ]
        turned = (own[TURNED] * members.is_free).nonzero()[0].tolist()
        for entity in dict.fromkeys([*former, *(members.all[index].entity for index in turned)]):
            old_box = shapes.local_box(former[entity]) if entity in former else None
            courses.append(Course(entity, None, 0.0, old_box))
        return courses

    def _note_turns(self, data: Floats, own: Floats, state: Floats, moved: Mask) -> None:
        turns = state[ANGLE] - np.radians(own[ROTATION])
        is_swept = moved & (np.abs(turns) * self._members.reaches > _SLIGHT)
        if is_swept.any():
            data[TURNED, self._members.rows[is_swept]] += np.degrees(turns[is_swept])
            self.world.resource(Sweeps).is_active = True

    def _receive(self, data: Floats, state: Floats, moved: Mask) -> None:
        state, rows = state[:, moved], self._members.rows[moved]
        rate = data[RATE, rows]
        data[ROTATION, rows] = np.degrees(state[ANGLE])
        data[POSITION, rows], data[VELOCITY, rows] = state[PLACE], state[SPEED] / rate
        data[BODY_SPIN, rows] = np.degrees(state[SPIN]) / rate
        for entity in self.world.at(rows[data[FORM, rows] != CIRCLE]):
            shapes.refresh(entity)

    def _confine(self, data: Floats, moved: Mask, earlier: list[Touches]) -> None:
        """The solver lets a pressed body sink into a wall; the language does not."""
        world, arrivals = self.world, self.world.resource(Bouncing).sides
        rows, walled = self._members.rows[moved], self._members.walled[:, moved]
        has_listeners, edges = world.listening("edge").count, edges_of(world)
        rebounds = self._walls_met(earlier)[:, moved] if has_listeners else None
        for index, side in enumerate(SIDES):
            outward, axis = (-1.0 if index < 2 else 1.0), index % 2
            position, half = data[POSITION][axis], data[HALF_SIZE][axis]
            past = (position[rows] - edges[index]) * outward + half[rows]
            began = (data[START][axis][rows] - edges[index]) * outward
            sunk = walled[index] & (past > -WALL_INSET) & (began < 0)
            position[rows[sunk]] -= np.maximum(past[sunk], 0) * outward
            if rebounds is not None:
                for entity in world.at(rows[sunk | (rebounds[index] & (began < 0))]):
                    arrivals.setdefault(entity, []).append(side)

    def _walls_met(self, steps: list[Touches]) -> Mask:
        """By side and member."""
        met = np.zeros(self._members.walled.shape, bool)
        if steps:
            first, second, normals, _ = joined(steps)
            at_wall = (first < 0) | (second < 0)
            x, y = normals[at_wall].T * np.where(first[at_wall] < 0, 1.0, -1.0)  # into the field
            sides = np.where(np.abs(x) > np.abs(y), np.where(x > 0, 0, 2), np.where(y > 0, 1, 3))
            met[sides, np.maximum(first, second)[at_wall]] = True
        return met
