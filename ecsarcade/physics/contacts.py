"""Which entities touch. Only pairs of types that some rule or expression names are tested."""

from typing import NamedTuple

import numpy as np

from ecsarcade.core.columns import FORM, START_X, START_Y, Floats, Mask, Rows, X, Y
from ecsarcade.core.entity import Entity
from ecsarcade.core.world import World, by_id
from ecsarcade.physics.broad_phase import overlapping, swept_boxes, too_many_pairs
from ecsarcade.physics.narrow_phase import Turns, meet, overlaps
from ecsarcade.physics.shapes import Point
from ecsarcade.schema import limits

Pair = tuple[int, int]
_PAIR_WORK = 5


class Contact(NamedTuple):
    first: Entity  # the lower id
    second: Entity
    normal: Point  # from the second to the first
    is_new: bool


class Contacts:
    """A resource of the world. Systems `report` what overlap cannot show: bounces and standing."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.current: dict[Pair, Contact] = {}
        #: The turns that bouncers took in this tick.
        self.turns: dict[Entity, Turns] = {}
        self._reported: dict[Pair, Contact] = {}
        self._partners: dict[Entity, list[tuple[Entity, Point, Point]]] | None = None
        self._plan: tuple[Rows, Rows] | None = None
        self._planned_version = -1
        self.learn_types()

    def learn_types(self) -> None:
        prefabs = list(self.world.game.prefabs.values())
        of_kind: dict[str, list[int]] = {}
        for prefab in prefabs:
            for kind in prefab.kinds:
                of_kind.setdefault(kind, []).append(prefab.index)
        watches = np.zeros((len(prefabs) + 1,) * 2, bool)
        for prefab in prefabs:
            for kind in prefab.watched:
                watches[prefab.index, of_kind.get(kind, [])] = True
        #: By the two `Prefab.index`es: whether either type cares about the other.
        self.watched: Mask = watches | watches.T
        self._is_watched = memoryview(self.watched.data)
        self._planned_version = -1

    def matter(self, a: Entity, b: Entity) -> bool:
        return bool(self._is_watched[a.prefab.index, b.prefab.index])

    def report(self, entity: Entity, other: Entity, normal: Point, is_impact: bool = False) -> None:
        """`normal` points from `other` to `entity`. An impact is a new touch even in a run."""
        if not self.matter(entity, other):
            return
        if entity.id > other.id:
            entity, other, normal = other, entity, (0.0 - normal[0], 0.0 - normal[1])
        pair = entity.id, other.id
        if pair not in self._reported:
            self._reported[pair] = Contact(
                entity, other, normal, is_impact or pair not in self.current
            )

    def update(self) -> dict[Pair, Contact]:
        """Find this tick's contacts, and return those of the last tick."""
        earlier, found = self.current, self._reported
        if (plan := self._sides()) is not None:
            self._find(*plan, found)
        self.current, self._reported, self._partners = found, {}, None
        if self.turns:
            self.turns = {}
        return earlier

    def about_to_touch(self, entities: list[Entity]) -> set[Entity]:
        """Those of some entities for which `update` would find a new contact."""
        world, found = self.world, dict(self._reported)
        types = list({entity.prefab.index for entity in entities})
        partners = self.watched[types].any(axis=0) & (np.array(world.type_counts) > 0)
        if partners.any():
            others = partners[world.columns.types[: world.columns.count]].nonzero()[0]
            self._find(np.array([entity.row for entity in entities]), others, found)
        return {e for contact in found.values() if contact.is_new for e in contact[:2]}

    def touching(self, entity: Entity, kind: str) -> tuple[Entity, ...]:
        """What it overlaps now, and what it met in the last collision step unless either jumped."""
        world, found = self.world, set()
        for other, was_at, other_was_at in self._partners_of(entity):
            is_stale = self._jumped(entity, was_at) or self._jumped(other, other_was_at)
            if other.alive and kind in other.prefab.kinds and not is_stale:
                found.add(other)
        group = world.of_kind(kind)
        world.spend(10 + group.count // 16)
        if group.count and entity.cells[FORM, entity.row]:
            own = np.asarray(entity.cells)[:, entity.row : entity.row + 1]
            boxes = swept_boxes(world.columns.data[: FORM + 1].take(group.rows, axis=1))
            for other in world.at(group.rows[overlapping(swept_boxes(own), boxes)[1]]):
                world.spend(_PAIR_WORK)
                if other is not entity and other.cells[FORM, other.row] and overlaps(entity, other):
                    found.add(other)
        return tuple(sorted(found, key=by_id))

    def note_positions(self) -> None:
        """Remember where the parties are, before any rule moves them."""
        self._partners = {}
        for first, second, _, _ in self.current.values():
            here, there = first.position, second.position
            self._partners.setdefault(first, []).append((second, here, there))
            self._partners.setdefault(second, []).append((first, there, here))

    def _partners_of(self, entity: Entity) -> list[tuple[Entity, Point, Point]]:
        return (self._partners or {}).get(entity, [])

    @staticmethod
    def _jumped(entity: Entity, was_at: Point) -> bool:
        start = entity.cells[START_X, entity.row], entity.cells[START_Y, entity.row]
        return was_at not in (entity.position, start)

    def _sides(self) -> tuple[Rows, Rows] | None:
        """Two sets of rows with every watched pair between them; the rarer type is in the first."""
        world = self.world
        if self._planned_version != world.version:
            self._planned_version, self._plan = world.version, None
            counts = np.array(world.type_counts)
            seeks = self.watched & (counts[:, None] <= counts) & (counts > 0)[:, None]
            seekers: Mask = np.logical_or.reduce(seeks, axis=1)
            if seekers.any():
                types = world.columns.types[: world.columns.count]
                self._plan = seekers[types].nonzero()[0], seeks.any(axis=0)[types].nonzero()[0]
        return self._plan

    def _find(self, rows_a: Rows, rows_b: Rows, found: dict[Pair, Contact]) -> None:
        world, turns = self.world, self.turns
        boxes = swept_boxes(world.columns.used)
        for entity, path in turns.items():
            if entity.alive:
                _widen(boxes, entity, path)
        in_a, in_b = overlapping(boxes.take(rows_a, axis=1), boxes.take(rows_b, axis=1))
        if not len(in_a):
            return
        rows_a, rows_b, types = rows_a[in_a], rows_b[in_b], world.columns.types
        wanted = self.watched[types[rows_a], types[rows_b]] & (rows_a != rows_b)
        rows_a, rows_b = rows_a[wanted], rows_b[wanted]
        if len(rows_a) > limits.CONTACT_PAIRS:
            raise too_many_pairs()
        by_row, cells, last_old_id = world.by_row, world.columns.cells, world.last_old_id
        for row_a, row_b in zip(rows_a.tolist(), rows_b.tolist(), strict=True):
            a, b = by_row[row_a], by_row[row_b]
            if a.id > b.id:
                a, b = b, a
            pair = a.id, b.id
            if (
                b.id > last_old_id
                or pair in found
                or not (cells[FORM, row_a] and cells[FORM, row_b])
            ):
                continue
            meeting = meet(a, b, turns.get(a), turns.get(b))
            is_new = pair not in self.current
            if meeting and (is_new or meeting.overlaps_now):
                found[pair] = Contact(a, b, meeting.normal, is_new)


def _widen(boxes: Floats, entity: Entity, turns: Turns) -> None:
    cells, row = entity.cells, entity.row
    for axis, (start, end) in enumerate(((START_X, X), (START_Y, Y))):
        ends = cells[start, row], cells[end, row]
        passed = [turn[axis + 1] for turn in turns]
        boxes[axis, row] -= max(0.0, min(ends) - min(passed))
        boxes[axis + 2, row] += max(0.0, max(passed) - max(ends))
