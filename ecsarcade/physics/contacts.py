"""Which entities touch. Only pairs of types that some rule or expression names are tested."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np

from ecsarcade.core.columns import FORM, START_X, START_Y, Floats, Mask, Rows, X, Y
from ecsarcade.core.entity import Entity, by_id
from ecsarcade.core.world import World
from ecsarcade.physics.broad_phase import overlapping, roughly_near, swept_boxes, too_many_pairs
from ecsarcade.physics.narrow_phase import Turns, meet, overlaps, surely_overlap, work_of
from ecsarcade.physics.shapes import Point
from ecsarcade.schema import limits

Pair = tuple[int, int]
_PAIR_WORK = 5
_FEW_PAIRS = 8
_CROWD = 32  # with this many others to each seeker, it pays to thin them out first
_UNUSED_NORMAL = (0.0, 0.0)


@dataclass(slots=True)
class Contact:
    first: Entity  # the lower id
    second: Entity
    normal: Point  # from the second to the first
    is_new: bool
    has_passed: bool = False  # they went right through each other, so any next touch is new


class Contacts:
    """A resource of the world. Systems `report` what overlap cannot show: bounces and standing."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.current: dict[Pair, Contact] = {}
        #: The turns that bouncers took in this tick.
        self.turns: dict[Entity, Turns] = {}
        self._reported: dict[Pair, Contact] = {}
        self._partners: dict[Entity, list[tuple[Entity, Point, Point]]] | None = None
        self._plan: tuple[Rows, Mask] | None = None
        self._planned_version = -1
        self.learn_content()

    def learn_content(self) -> None:
        prefabs = list(self.world.game.prefabs.values())
        of_kind: dict[str, list[int]] = {}
        for prefab in prefabs:
            for kind in prefab.kinds:
                of_kind.setdefault(kind, []).append(prefab.index)
        wanted = {kind for prefab in prefabs for kind in prefab.watched}
        #: By the two `Prefab.index`es: whether either type cares about the other.
        self.watched: Mask = np.zeros((len(prefabs) + 1,) * 2, bool)
        self._needs_normal: Mask = np.zeros(self.watched.shape, bool)
        for prefab in prefabs:
            aimed = {rule.subject or "" for rule in prefab.rules.all if rule.reads_normal}
            for table, kinds in ((self.watched, prefab.watched), (self._needs_normal, aimed)):
                for kind in kinds & of_kind.keys():
                    table[prefab.index, of_kind[kind]] = table[of_kind[kind], prefab.index] = True
        #: By `Prefab.index`: whether the type has any part in a watched pair.
        self.concerns = [False] + [
            bool(p.watched) or not wanted.isdisjoint(p.kinds) for p in prefabs
        ]
        self._seekers: tuple[object, Rows] = None, np.zeros(0, np.intp)
        self._is_watched = memoryview(self.watched.data)
        self.notes_partings = any(prefab.rules.on("untouch") for prefab in prefabs)
        self._is_asked = ("function", "touching") in self.world.game.vocabulary.uses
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
        if found and self._is_asked:
            self._note_positions()
        return earlier

    @contextmanager
    def minding_jumps(self) -> Iterator[None]:
        """A bouncer that is moved meanwhile forgets its turns, or it would sweep back from them."""
        before = [(entity, entity.position) for entity in self.turns]
        yield
        for entity, position in before:
            if entity.position != position:
                del self.turns[entity]

    def about_to_touch(self, entities: list[Entity]) -> set[Entity]:
        """Those of some entities for which `update` would find a new contact."""
        world, found = self.world, dict(self._reported)
        types = list({entity.prefab.index for entity in entities})
        partners = self.watched[types].any(axis=0) & (np.array(world.type_counts) > 0)
        if partners.any():
            self._find(np.array([entity.row for entity in entities]), partners, found)
        return {e for c in found.values() if c.is_new for e in (c.first, c.second)}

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

    def _note_positions(self) -> None:
        """Remember where the parties are, before any rule moves them."""
        self._partners = {}
        for contact in self.current.values():
            first, second = contact.first, contact.second
            here, there = first.position, second.position
            self._partners.setdefault(first, []).append((second, here, there))
            self._partners.setdefault(second, []).append((first, there, here))

    def _partners_of(self, entity: Entity) -> list[tuple[Entity, Point, Point]]:
        return (self._partners or {}).get(entity, [])

    @staticmethod
    def _jumped(entity: Entity, was_at: Point) -> bool:
        start = entity.cells[START_X, entity.row], entity.cells[START_Y, entity.row]
        return was_at not in (entity.position, start)

    def _sides(self) -> tuple[Rows, Mask] | None:
        """The rows that seek, and the types that they seek. Of two types, the rarer seeks."""
        world = self.world
        if self._planned_version != world.version:
            self._planned_version, self._plan = world.version, None
            counts = np.array(world.type_counts)
            live = counts.nonzero()[0]
            seeks = self.watched[live] & (counts[live, None] <= counts)
            if np.count_nonzero(seeks):
                seekers = np.zeros(len(counts), bool)
                seekers[live] = np.logical_or.reduce(seeks, axis=1)
                self._plan = self._rows_of(seekers), np.logical_or.reduce(seeks, axis=0)
        return self._plan

    def _rows_of(self, types: Mask) -> Rows:
        """Found again only when an entity of these types has come or gone."""
        world = self.world
        key = [(i, world.type_counts[i], world.type_spawns[i]) for i in types.nonzero()[0].tolist()]
        if key != self._seekers[0]:
            self._seekers = key, types[world.columns.types[: world.columns.count]].nonzero()[0]
        return self._seekers[1]

    def _near_pairs(self, seekers: Rows, sought: Mask) -> tuple[Rows, Rows]:
        columns = self.world.columns
        data, types = columns.used, columns.types
        if len(seekers) * _CROWD < columns.count > _CROWD**2 and not self.turns:
            own = swept_boxes(data[:FORM].take(seekers, axis=1))
            others = roughly_near(own, data)
            others = others[sought[types[others]]]
            boxes = swept_boxes(data[:FORM].take(others, axis=1))
        else:
            boxes = swept_boxes(data)
            for entity, path in self.turns.items():
                if entity.alive:
                    _widen(boxes, entity, path)
            others = sought[types[: columns.count]].nonzero()[0]
            own, boxes = boxes.take(seekers, axis=1), boxes.take(others, axis=1)
        in_own, in_others = overlapping(own, boxes)
        return seekers[in_own], others[in_others]

    def _find(self, seekers: Rows, sought: Mask, found: dict[Pair, Contact]) -> None:
        rows_a, rows_b = self._near_pairs(seekers, sought)
        if not len(rows_a):
            return
        world, turns, earlier = self.world, self.turns, self.current
        data, types = world.columns.data, world.columns.types
        types_a, types_b = types[rows_a], types[rows_b]
        wanted = self.watched[types_a, types_b] & (rows_a != rows_b)
        if np.count_nonzero(wanted) > limits.CONTACT_PAIRS:
            raise too_many_pairs()
        rows_a, rows_b = rows_a[wanted], rows_b[wanted]
        settled = [False] * len(rows_a)
        if len(rows_a) > _FEW_PAIRS:
            is_plain = ~self._needs_normal[types_a[wanted], types_b[wanted]]
            settled = (is_plain & surely_overlap(data, rows_a, rows_b)).tolist()
        by_row, cells, last_old_id = world.by_row, world.columns.cells, world.last_old_id
        for row_a, row_b, is_settled in zip(rows_a.tolist(), rows_b.tolist(), settled, strict=True):
            a, b = by_row[row_a], by_row[row_b]
            if a.id > b.id:
                a, b = b, a
            pair = a.id, b.id
            if b.id > last_old_id or pair in found:
                continue
            is_new = pair not in earlier or earlier[pair].has_passed
            if is_settled:
                found[pair] = Contact(a, b, _UNUSED_NORMAL, is_new)
            elif cells[FORM, row_a] and cells[FORM, row_b]:
                world.spend(_PAIR_WORK + work_of(a) * work_of(b))
                meeting = meet(a, b, turns.get(a), turns.get(b))
                if meeting and (meeting.overlaps_now or is_new):
                    found[pair] = Contact(a, b, meeting.normal, is_new, not meeting.overlaps_now)


def _widen(boxes: Floats, entity: Entity, turns: Turns) -> None:
    cells, row = entity.cells, entity.row
    for axis, (start, end) in enumerate(((START_X, X), (START_Y, Y))):
        ends = cells[start, row], cells[end, row]
        passed = [turn[axis + 1] for turn in turns]
        boxes[axis, row] -= max(0.0, min(ends) - min(passed))
        boxes[axis + 2, row] += max(0.0, max(passed) - max(ends))
