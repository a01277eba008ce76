"""The ways that entities went in this tick, straight or not, and exact tests of them."""

from collections.abc import Set
from typing import Any

from ecsarcade.core.columns import FORM, START_X, START_Y, X, Y
from ecsarcade.core.entity import Entity
from ecsarcade.core.roles import keeps
from ecsarcade.core.world import World
from ecsarcade.physics.closing import Closing
from ecsarcade.physics.course import Turns
from ecsarcade.physics.interests import Interests
from ecsarcade.physics.narrow_phase import (
    Meeting,
    gap_between,
    meet,
    plain_entries,
    rounded_entry,
    work_of,
)
from ecsarcade.physics.ring import shifted
from ecsarcade.physics.sweeps import Sweeps
from ecsarcade.schema.types import Point

_NONE: Set[Entity] = frozenset()


@keeps()
class Ways:
    """A resource of the world. It is empty between ticks."""

    def __init__(self, world: World) -> None:
        self._world, self.sweeps = world, world.resource(Sweeps)
        #: The turns that bouncers took.
        self.turns: dict[Entity, Turns] = {}
        #: The moment at which each that wrapped came into the field.
        self.entries: dict[Entity, float] = {}
        self._changed = _NONE

    def detours(self, interests: Interests) -> dict[Entity, Turns]:
        """For each that did more than go straight: places at which it would cover all that it has.

        Call it before `meet`.
        """
        sweeps = self.sweeps
        if not sweeps.is_active:
            return self.turns
        concerns, detours, changed = interests.concerns, self.turns | sweeps.paths, sweeps.changed()
        self._changed = {e for e in changed if concerns[e.prefab.index]} if changed else _NONE
        for entity in self._changed:
            margin = sweeps.overreach(entity)
            places = [(0.0, *entity.start), *detours.get(entity, ()), (1.0, *entity.position)]
            detours[entity] = [
                (moment, x + by, y + by) for moment, x, y in places for by in (-margin, margin)
            ]
        return detours

    def path_of(self, entity: Entity) -> Turns | None:
        return self.sweeps.paths.get(entity) or self.turns.get(entity)

    def meet(self, a: Entity, b: Entity, shift: Point | None = None) -> Meeting | None:
        """With a `shift`, it is that image of `b` on a ring."""
        path = self.path_of(b)
        if shift is None:
            return self._meet(a, b, path)
        with shifted(b, shift):
            return self._meet(
                a, b, [(when, x + shift[0], y + shift[1]) for when, x, y in path or ()]
            )

    def moments_of_meeting(self, pairs: list[tuple[Entity, Entity]]) -> list[float]:
        """Of entities that live; 1 if they did not meet. Straight ways have a short cut."""
        cells, turns = self._world.columns.cells, self.turns
        moments: list[Any] = [None] * len(pairs)
        if not (self._changed or self.entries or self.sweeps.paths):
            moments = plain_entries(cells, [(a.row, b.row) for a, b in pairs])
        for index, (a, b) in enumerate(pairs) if turns or None in moments else ():
            if moments[index] is None or a in turns or b in turns:
                moments[index] = self._moment_of_meeting(a, b)
        return moments

    def _moment_of_meeting(self, a: Entity, b: Entity) -> float:
        if not (a.cells[FORM][a.row] and b.cells[FORM][b.row]):
            return 1.0
        are_straight = self._went_straight(a) and self._went_straight(b)
        if are_straight and (moment := rounded_entry(a, b)) is not None:
            return moment
        meeting = self.meet(a, b)
        return meeting.moment if meeting else 1.0

    def _went_straight(self, entity: Entity) -> bool:
        return not (entity in self._changed or entity in self.entries or self.path_of(entity))

    def _meet(self, a: Entity, b: Entity, path_b: Turns | None) -> Meeting | None:
        world, entries, work = self._world, self.entries, work_of(a) * work_of(b)
        since = max(entries.get(a, 0.0), entries.get(b, 0.0)) if entries else 0.0
        world.spend(work)
        if a not in self._changed and b not in self._changed:
            return meet(a, b, self.path_of(a), path_b, since)
        if not (path_b or self.path_of(a)) and self._stayed_far_apart(a, b):
            return None
        course_of = self.sweeps.contact_course
        closing = Closing(course_of(a, self.path_of(a)), course_of(b, path_b), world.spend)
        return closing.meeting(since)

    def _stayed_far_apart(self, a: Entity, b: Entity) -> bool:
        """Of two on straight ways: the gap is more than all that they moved, turned and shrank."""
        cells, overreach = a.cells, self.sweeps.overreach
        gap = gap_between(cells, a.row, b.row)
        for now, start in ((cells[X], cells[START_X]), (cells[Y], cells[START_Y])):
            gap -= abs(now[a.row] - start[a.row] - now[b.row] + start[b.row])
        return gap > 0 and gap > 2 * (overreach(a) + overreach(b))

    def turners(self) -> list[tuple[Entity, Point]]:
        """Where the bouncers that turned are now, for `mind_jumps`."""
        return [(entity, entity.position) for entity in self.turns]

    def mind_jumps(self, turners: list[tuple[Entity, Point]]) -> None:
        """A bouncer that has been moved forgets its turns, or it would sweep back from them."""
        for entity, position in turners:
            if entity.position != position:
                self.turns.pop(entity, None)

    def forget(self) -> None:
        """Contacts have been found, so what moves from now on belongs to the next search."""
        self.turns, self.entries, self._changed = {}, {}, _NONE
        if self.sweeps.is_active:
            self.sweeps.begin_anew()
