"""What has turned, changed size or ridden along a curve since contacts were last found.

Whatever makes such a change notes it here. Contacts, bounces, walkers and rigid bodies then ask
for the entity's `Course`, and the collision step begins anew.
"""

from collections.abc import Callable
from math import copysign, fmod
from typing import Any

from ecsarcade.core.columns import (
    CIRCLE,
    FORM,
    HALF_HEIGHT,
    HALF_WIDTH,
    RATE,
    START_X,
    START_Y,
    Rows,
    column,
)
from ecsarcade.core.entity import Entity
from ecsarcade.core.parts import Parts
from ecsarcade.core.roles import keeps
from ecsarcade.core.world import World
from ecsarcade.maths import TO_RADIANS
from ecsarcade.physics.course import Course, Turns
from ecsarcade.physics.shapes import Box, local_box

#: Degrees, clockwise.
TURNED = column("turned", hashed=False)
#: A rule that turns something so far at once snaps it round, as setting a position jumps.
SNAP = 45.0
#: A rule that moves a solid's side farther at once shoves things aside, and does not strike them.
_SHOVE = 8.0
_FEW = 32  # up to here, plain Python beats NumPy's cost for each call


@keeps(state=["_old_boxes", "_gliders"])
class Sweeps:
    """A resource of the world."""

    def __init__(self, world: World) -> None:
        self._world = world
        #: The collision system sets it. While it is false, nothing may be noted.
        self.is_on = False
        #: While this is false, nothing has been noted.
        self.is_active = True
        #: The bends in riders' paths.
        self.paths: dict[Entity, Turns] = {}
        self._old_boxes: dict[Entity, Box] = {}
        #: Those whose size changed gradually, by a tween or `grow`.
        self._gliders: dict[Entity, None] = {}
        self._is_gliding = False
        #: While this is true, balls and walkers have moved, and contacts are yet to be found.
        self.is_late = False
        self._late_boxes: dict[Entity, Box] = {}

    # Noting

    def glide(self, change: Callable[..., None], *arguments: Any) -> None:
        """Make a change that counts as gradual, however large it is."""
        self._is_gliding = True
        try:
            change(*arguments)
        finally:
            self._is_gliding = False

    def note_turn(self, entity: Entity, degrees: float) -> None:
        cells, row = entity.cells, entity.row
        if self.is_on and cells[RATE][row]:
            cells[TURNED][row] += degrees if self._is_gliding else swept_part(degrees)
            self.is_active = True

    def note_size(self, entity: Entity) -> None:
        """Call it before the shape changes."""
        cells, row = entity.cells, entity.row
        parts = entity.parts_column[row]  # as the change that is under way found them
        if not (self.is_on and entity.alive and cells[RATE][row] and cells[FORM][row]):
            return
        if self._is_gliding:
            self._gliders[entity] = None
        elif not minds_size(parts):
            return
        boxes = self._late_boxes if self.is_late and not self._is_gliding else self._old_boxes
        boxes.setdefault(entity, local_box(parts["shape"]))
        self.is_active = True

    def note_gliding_radii(self, rows: Rows) -> None:
        """`note_size`, for living circles that take a step, and are about to `glide`."""
        if self.is_on and len(rows):
            radii = self._world.columns.arrays[HALF_WIDTH].take(rows)
            lows, highs = (-radii).tolist(), radii.tolist()
            circles = self._world.by_row.many(rows)
            boxes = zip(lows, lows, highs, highs, strict=True)
            self._gliders |= dict.fromkeys(circles)
            self._old_boxes = dict(zip(circles, boxes, strict=True)) | self._old_boxes
            self.is_active = True

    def note_recentring(self, entity: Entity, dx: float, dy: float) -> None:
        """Its position has moved so far within its shape, before rotation."""
        if box := self._old_boxes.get(entity):
            self._old_boxes[entity] = box[0] - dx, box[1] - dy, box[2] - dx, box[3] - dy

    def begin_anew(self) -> None:
        self._world.columns.arrays[TURNED].fill(0.0)
        self._old_boxes, self._late_boxes = self._late_boxes, {}  # the next tick must meet them
        self.paths, self._gliders, self.is_active = {}, {}, bool(self._old_boxes)

    # Asking

    def changed(self) -> list[Entity]:
        """Those whose shapes have turned or changed size, in no particular order."""
        if not self.is_active:
            return []
        columns, by_row = self._world.columns, self._world.by_row
        rows, forms = columns.arrays[TURNED].astype(bool).nonzero()[0], columns.cells[FORM]
        if len(rows) > _FEW:
            rows = rows[columns.arrays[FORM].take(rows) > CIRCLE]
        turned = []
        for row in rows.tolist():
            if forms[row] > CIRCLE and columns.id_of[row]:
                turned.append(by_row[row])
        return list({*turned, *self.resized()}) if self._old_boxes else turned

    @property
    def may_push(self) -> bool:
        """Whether anything has done more than slide."""
        return self.is_active and bool(self._old_boxes or self.paths or self.changed())

    def resized(self) -> list[Entity]:
        return [each for each in self._old_boxes if each.alive and each.cells[FORM][each.row]]

    def old_box(self, entity: Entity) -> Box | None:
        """The box round its shape before that changed size, if it did. See `shapes.local_box`."""
        return self._old_boxes.get(entity)

    def course(self, entity: Entity, turns: Turns | None = None) -> Course:
        """As what it can push meets it. `turns` are those of its own bounces."""
        old, is_shove = self._old_boxes.get(entity), False
        if old and entity not in self._gliders:  # what a rule takes away is gone at once
            new = local_box(entity.parts["shape"])
            old = max(old[0], new[0]), max(old[1], new[1]), min(old[2], new[2]), min(old[3], new[3])
            is_shove = max(abs(a - b) for a, b in zip(old, new, strict=True)) > _SHOVE
            old = old if old[0] <= old[2] and old[1] <= old[3] and old != new else None
        course = Course(entity, turns or self.paths.get(entity), turn_of(entity), old)
        course.is_shove = is_shove
        return course

    def contact_course(self, entity: Entity, turns: Turns | None) -> Course:
        """For contacts, a shape that a rule gave has been there since the tick began."""
        old = self._old_boxes.get(entity) if entity in self._gliders else None
        return Course(entity, turns, turn_of(entity), old)

    def overreach(self, entity: Entity) -> float:
        """At least how far it has stuck out of the box that is round its shape now."""
        cells, row = entity.cells, entity.row
        size, shrinkage = cells[HALF_WIDTH][row] + cells[HALF_HEIGHT][row], 0.0
        if (old := self._old_boxes.get(entity)) and cells[FORM][row] == CIRCLE:
            radius = cells[HALF_WIDTH][row]  # its parts may lag, and are dear to bring up to date
            shrinkage = 2 * max(0.0, max(-old[0], -old[1], old[2], old[3]) - radius)
        elif old:
            new = local_box(shape := entity.parts_for("shape")["shape"])
            gains = new[0] - old[0], new[1] - old[1], old[2] - new[2], old[3] - new[3]
            is_polygon = shape["circle"] is shape["box"] is None
            shrinkage = 2 * max(0.0, *(map(abs, gains) if is_polygon else gains))
        reach: float = shrinkage + size * min(1.0, abs(cells[TURNED][row]) * TO_RADIANS)
        return reach

    def swept_box(self, entity: Entity) -> Box:
        """A box round all that it has covered."""
        cells, row, margin = entity.cells, entity.row, self.overreach(entity)
        start = 0.0, cells[START_X][row], cells[START_Y][row]
        _, xs, ys = zip(start, *self.paths.get(entity, ()), (1.0, *entity.position), strict=True)
        across, down = cells[HALF_WIDTH][row] + margin, cells[HALF_HEIGHT][row] + margin
        return min(xs) - across, min(ys) - down, max(xs) + across, max(ys) + down


def minds_size(parts: Parts) -> bool:
    """Whether it may push, or be pushed, when a rule changes its size."""
    return bool(parts.get("solid")) or not parts.keys().isdisjoint(("bounce", "walker", "surface"))


def swept_part(degrees: Any) -> Any:
    """How much of a turn that a rule makes is motion. It takes a number or an array."""
    short = (degrees + 180.0) % 360.0 - 180.0
    return short * (abs(short) < SNAP - 1e-6)


def turn_of(entity: Entity) -> float:
    """In degrees. Laps past the second cover nothing new."""
    turn: float = entity.cells[TURNED][entity.row]
    return turn if abs(turn) <= 720 else copysign(360.0, turn) + fmod(turn, 360.0)
