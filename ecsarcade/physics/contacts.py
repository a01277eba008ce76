"""Which entities touch, in this tick and the last."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np

from ecsarcade.core.columns import FORM, START_X, START_Y
from ecsarcade.core.entity import Entity, by_id
from ecsarcade.core.world import World
from ecsarcade.physics.broad_phase import overlapping, swept_boxes
from ecsarcade.physics.candidates import Candidate, Candidates
from ecsarcade.physics.interests import IGNORED, WATCHED, Interests
from ecsarcade.physics.narrow_phase import (
    Turns,
    meet,
    overlaps,
    plainly_overlap,
    stayed_apart,
    work_of,
)
from ecsarcade.schema.types import Point

Pair = tuple[int, int]
_PAIR_WORK = 5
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
        self.learn_content()

    def learn_content(self) -> None:
        self.interests = self.world.game.derive(Interests, Interests)
        self._candidates = Candidates(self.world, self.interests)

    def matter(self, a: Entity, b: Entity) -> bool:
        return self.interests.level[a.prefab.index, b.prefab.index] != IGNORED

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
        if candidates := self._candidates.of_all(self.turns):
            self._test(candidates, found)
        self.current, self._reported, self._partners = found, {}, None
        if self.turns:
            self.turns = {}
        if found and self.interests.is_asked:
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
        found = dict(self._reported)
        self._test(self._candidates.of_some(entities, self.turns), found)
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
        if group.count and entity.cells[FORM][entity.row]:
            own = np.array([[entity.cells[index][entity.row]] for index in range(FORM)])
            boxes = swept_boxes(world.columns.copy_geometry(group.rows))
            for other in world.at(group.rows[overlapping(swept_boxes(own), boxes)[1]]):
                world.spend(_PAIR_WORK)
                if other is not entity and other.cells[FORM][other.row] and overlaps(entity, other):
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
        start = entity.cells[START_X][entity.row], entity.cells[START_Y][entity.row]
        return was_at not in (entity.position, start)

    def _test(self, candidates: Iterable[Candidate], found: dict[Pair, Contact]) -> None:
        world, turns, earlier = self.world, self.turns, self.current
        by_row, cells, last_old_id = world.by_row, world.columns.cells, world.last_old_id
        interest_of = self.interests.level
        for row_a, row_b, is_settled in candidates:
            a, b = by_row[row_a], by_row[row_b]
            if a.id > b.id:
                a, b = b, a
            pair = a.id, b.id
            if b.id > last_old_id or pair in found:
                continue
            is_new = pair not in earlier or earlier[pair].has_passed
            if not is_settled:
                interest = interest_of[a.prefab.index, b.prefab.index]
                if interest == IGNORED or a is b:
                    continue
                is_settled = interest == WATCHED and plainly_overlap(cells, row_a, row_b)
            if is_settled:
                found[pair] = Contact(a, b, _UNUSED_NORMAL, is_new)
            elif cells[FORM][row_a] and cells[FORM][row_b]:
                world.spend(_PAIR_WORK)
                if a in turns or b in turns or not stayed_apart(cells, row_a, row_b):
                    world.spend(work_of(a) * work_of(b))
                    meeting = meet(a, b, turns.get(a), turns.get(b))
                    if meeting and (meeting.overlaps_now or is_new):
                        has_passed = not meeting.overlaps_now
                        found[pair] = Contact(a, b, meeting.normal, is_new, has_passed)
