"""Which entities touch, in this tick and the last."""

from collections.abc import Container, Iterator
from itertools import chain, filterfalse
from math import floor
from typing import TypeVar

import numpy as np

from ecsarcade.core.columns import FORM, Rows
from ecsarcade.core.entity import Entity, by_id
from ecsarcade.core.entity_index import Group
from ecsarcade.core.roles import keeps
from ecsarcade.core.world import NO_RING, Ring, World
from ecsarcade.physics.candidates import Candidates, Pairs
from ecsarcade.physics.contact_order import Pair, sharing_a_party
from ecsarcade.physics.contact_records import UNUSED_NORMAL, Contact, SpentHits
from ecsarcade.physics.course import Turns
from ecsarcade.physics.interests import IGNORED, WATCHED, Interests
from ecsarcade.physics.narrow_phase import (
    SLACK,
    Meeting,
    farthest_turn,
    gap_between,
    overlaps,
    plain_entries,
    stayed_apart,
)
from ecsarcade.physics.ring import shifted, shifts_toward
from ecsarcade.physics.shape_index import ShapeIndex
from ecsarcade.physics.sifting import Overlaps, sift
from ecsarcade.physics.ways import Ways
from ecsarcade.revisions import sweeps_all_motion
from ecsarcade.schema.types import Point

T = TypeVar("T")
_RowPair = tuple[int, int]
_PAIR_WORK = 5
#: The last instant of a tick. Moments in one instant differ only by rounding, and are a tie.
_LAST = 10_000_000


@keeps(state=["current", "_reported", "_partners"])
class Contacts:
    """A resource of the world. Systems `report` what overlap cannot show: bounces and standing."""

    def __init__(self, world: World) -> None:
        self.world = world
        #: Those of `current` for which a `Contact` has been made, in order of the two ids.
        self.made: dict[Pair, Contact] = {}
        #: Within a collision step: a crowd's new contacts, for which no `Contact` is made yet.
        self.hits: Overlaps | None = None
        #: The last step's hits, if each of them lost a party.
        self._spent: SpentHits | None = None
        #: At least the new contacts that share a party with others, and those, in the order met.
        self.rivals: list[Pair] = []
        self.ways = world.resource(Ways)
        self._detours: dict[Entity, Turns] = {}
        self._instants: dict[Pair, int] = {}  # in which they met, as far as that is known
        self._reported: dict[Pair, Contact] = {}
        #: Whom each met in the last collision step, and where both were. For `touching`.
        self._partners: dict[Entity, list[tuple[Entity, Point, Point]]] = {}
        self.learn_content()

    @property
    def current(self) -> dict[Pair, Contact]:
        """Those of the last collision step, in order of the two ids."""
        self._unpack_spent()
        return self.made

    @current.setter
    def current(self, contacts: dict[Pair, Contact]) -> None:
        self.made, self._spent = contacts, None

    def learn_content(self) -> None:
        self._unpack_spent()
        self.interests = self.world.game.derive(Interests, Interests)
        self._candidates = Candidates(self.world, self.interests)
        self._ring = self.world.ring
        self._looks_back = self.interests.is_asked or self.interests.notes_partings
        self._is_timed = sweeps_all_motion(self.world.game.revision)
        if not self.interests.has_concerns:  # there may be no collision step to end them
            self.made, self._partners = {}, {}

    def matter(self, a: Entity, b: Entity) -> bool:
        return self.interests.level[a.prefab.index, b.prefab.index] != IGNORED

    def report(
        self,
        entity: Entity,
        other: Entity,
        normal: Point,
        is_impact: bool = False,
        moment: float | None = None,
    ) -> None:
        """`normal` points from `other` to `entity`. An impact is a new touch even in a run."""
        if not self.matter(entity, other):
            return
        if entity.id > other.id:
            entity, other, normal = other, entity, (0.0 - normal[0], 0.0 - normal[1])
        pair = entity.id, other.id
        if pair not in self._reported:
            self._reported[pair] = Contact(
                entity, other, normal, is_impact or pair not in self.made
            )
            if moment is not None:
                self._instants[pair] = _instant(moment)

    def update(self, wants_hits: bool) -> dict[Pair, Contact]:
        """Find this tick's contacts, and return those of the last tick that may still matter.

        If it leaves `hits`, call `unpack_hits` before their rules, or `keep_hits` after them.
        """
        earlier, found, ways, self._spent = self.made, self._reported, self.ways, None
        is_plain = not (ways.turns or ways.entries or ways.sweeps.is_active)
        self._detours = ways.turns if is_plain else ways.detours(self.interests)
        if self._ring is not NO_RING:
            self._test_across_seams(found)
        # Only on straight ways can their order still be worked out once the ways are forgotten.
        keeps_hits = wants_hits and not (self._detours or ways.entries or self._looks_back)
        if len(pairs := self._candidates.of_all(self._detours, keeps_hits)):
            self._test(pairs, found, keeps_hits)
        if found or earlier or self._partners:
            self.made = _in_order_of_id(found) if len(found) > 1 else found
            self._reported = {}
            if self.hits is None:
                self._note_rivals(self.made)
            if self.interests.is_asked or self._partners:
                self._note_positions()
        if not is_plain:
            ways.forget()
        return earlier

    def unpack_hits(self) -> None:
        assert self.hits is not None
        hits, self.hits, found = self.hits, None, dict(self.made)
        self._note_overlaps(hits, found)
        self.made = _in_order_of_id(found)
        self._note_rivals(self.made)

    def keep_hits(self) -> None:
        """One that has lost a party matters only to a hash or a snapshot, so it can wait."""
        assert self.hits is not None
        self._spent, self.hits, self._instants = SpentHits(self.world, self.hits), None, {}
        if self._spent.any_goes_on:
            self._unpack_spent()

    def _unpack_spent(self) -> None:
        if self._spent is not None:
            spent, self._spent = self._spent, None
            self.made = _in_order_of_id(self.made | spent.contacts())

    def after_wrapping(self, rows: list[int]) -> dict[Pair, Contact]:
        """Find more contacts, for some that have wrapped since `update`. Gives the new ones."""
        found: dict[Pair, Contact] = {}
        self._detours = {}
        self._test(self._candidates.of_some(rows, {}), found)
        new = {pair: found[pair] for pair in sorted(found) if pair not in self.made}
        self.made = _in_order_of_id(self.made | new)
        self._note_rivals(new)
        self.ways.entries, self.ways.sweeps.paths = {}, {}
        return new

    def first_touches(self, rows: list[int]) -> dict[int, float]:
        """For those of some rows that `update` would give a new contact, the earliest's moment."""
        if not (rows and self.interests.has_concerns):
            return {}
        concerns, type_of = self.interests.concerns, self.world.columns.types.data
        rows = [row for row in rows if concerns[type_of[row]]]
        if not rows:
            return {}
        found, known = dict(self._reported), dict(self._instants)
        self._detours = self.ways.detours(self.interests)
        if self._ring is not NO_RING:
            self._test_across_seams(found)
        self._test(self._candidates.of_some(rows, self._detours), found)
        wanted, firsts = set(rows), dict[int, float]()
        for pair, contact in found.items():
            for party in (contact.first, contact.second) if contact.is_new else ():
                if party.alive and party.row in wanted:
                    if self._is_timed and pair not in self._instants:
                        self._find_moments([pair], found)
                    moment = self._instants.get(pair, _LAST) / _LAST if self._is_timed else 0.0
                    firsts[party.row] = min(moment, firsts.get(party.row, 1.0))
        self._instants = known
        return firsts

    def _note_rivals(self, found: dict[Pair, Contact]) -> None:
        """`found` is in order of id, which settles ties."""
        self.rivals = []
        if len(found) > 1 and self._is_timed:
            new = [pair for pair, contact in found.items() if contact.is_new]
            lasting: list[Pair] = []
            if new and self.interests.notes_lasting:
                parties = set(chain(*new))
                lasting = [p for p in filterfalse(parties.isdisjoint, found) if not found[p].is_new]
            if lasting or (len(new) > 1 and len(set(chain(*new))) < 2 * len(new)):
                instants = self._instants
                if unknown := [*filterfalse(instants.__contains__, new)]:
                    instants |= dict.fromkeys(unknown, _LAST)
                    self._find_moments(sharing_a_party(unknown, new + lasting), found)
                if lasting:
                    instants |= dict.fromkeys(lasting, 0)
                    new = sorted(new + lasting)
                self.rivals = sorted(new, key=instants.__getitem__)
        if self._instants:
            self._instants = {}

    def _find_moments(self, pairs: list[Pair], found: dict[Pair, Contact]) -> None:
        """One that was reported, and that no overlap shows, counts as coming last."""
        living = {
            pair: (contact.first, contact.second)
            for pair in pairs
            if (contact := found[pair]).first.alive and contact.second.alive
        }
        moments = self.ways.moments_of_meeting([*living.values()])
        self._instants.update(zip(living, map(_instant, moments), strict=True))

    def others_lately_met(self, kind: str, known: Container[_RowPair]) -> list[_RowPair]:
        """What `touching` takes from the last collision step, for all at once, unless `known`."""
        return [
            (entity.row, other.row)
            for entity, partners in self._partners.items()
            for other, was_at, other_was_at in partners
            if kind in other.prefab.kinds
            and (entity.row, other.row) not in known
            and entity.alive
            and _has_stayed(entity, was_at, other, other_was_at)
        ]

    def touching(self, entity: Entity, kind: str) -> tuple[Entity, ...]:
        """What it overlaps now, and what it met in the last collision step unless either jumped."""
        world = self.world
        found = set()
        for other, was_at, other_was_at in self._partners.get(entity, ()):
            if kind in other.prefab.kinds and _has_stayed(entity, was_at, other, other_was_at):
                found.add(other)
        world.spend(10)
        group, cells, own = world.of_kind(kind), world.columns.cells, entity.row
        if group.count and entity.cells[FORM][own] and self._ring is not NO_RING:
            found.update(_overlapping_images(world, self._ring, entity, group))
        elif group.count and entity.cells[FORM][own]:
            is_in_columns = entity.cells is cells  # a destroyed one may have only a copy
            for row in world.resource(ShapeIndex).near(entity, group):
                gap = gap_between(cells, own, row) if is_in_columns else 0.0
                if gap <= 0 and cells[FORM][row] and (other := world.by_row[row]) is not entity:
                    world.spend(_PAIR_WORK)
                    if gap < -SLACK or overlaps(entity, other):
                        found.add(other)
        return tuple(sorted(found, key=by_id))

    def _note_positions(self) -> None:
        """Remember where the parties are, before any rule moves them."""
        self._partners = {}
        for contact in self.made.values():
            first, second = contact.first, contact.second
            here, there = first.position, second.position
            self._partners.setdefault(first, []).append((second, here, there))
            self._partners.setdefault(second, []).append((first, there, here))

    def _test(self, pairs: Pairs, found: dict[Pair, Contact], keeps_hits: bool = False) -> None:
        world, detours, earlier = self.world, self._detours, self.made
        by_row, cells, last_old_id = world.by_row, world.columns.cells, world.last_old_id
        interest_of, views = self.interests.level, world.columns.views
        if keeps_hits and isinstance(pairs, list):
            pairs = np.array(pairs).T
        few = pairs if isinstance(pairs, list) else self._sift(pairs, found, keeps_hits)
        are_straight, instants = not (detours or self.ways.entries), self._instants
        for (row_a, row_b), moment in zip(few, plain_entries(cells, few), strict=True):
            if (a := views[row_a]) is None:
                a = by_row[row_a]
            if (b := views[row_b]) is None:
                b = by_row[row_b]
            if a.id > b.id:
                a, b = b, a
            pair, interest = (a.id, b.id), interest_of[a.prefab.index, b.prefab.index]
            if interest == IGNORED or b.id > last_old_id or pair in found:
                continue
            is_new = pair not in earlier or earlier[pair].has_passed
            if moment is not None and interest == WATCHED:
                found[pair] = Contact(a, b, UNUSED_NORMAL, is_new)
                if is_new and are_straight:
                    instants[pair] = _instant(moment)
            elif (gap := gap_between(cells, row_a, row_b)) < -SLACK and interest == WATCHED:
                found[pair] = Contact(a, b, UNUSED_NORMAL, is_new)
            elif (is_new or gap <= 0) and cells[FORM][row_a] and cells[FORM][row_b]:
                world.spend(_PAIR_WORK)
                if a in detours or b in detours or not stayed_apart(cells, row_a, row_b):
                    self._note_meeting(a, b, self.ways.meet(a, b), found)

    def _note_meeting(
        self, a: Entity, b: Entity, meeting: Meeting | None, found: dict[Pair, Contact]
    ) -> None:
        pair = a.id, b.id
        is_new = pair not in self.made or self.made[pair].has_passed
        if meeting and (meeting.overlaps_now or is_new):
            found[pair] = Contact(a, b, meeting.normal, is_new, not meeting.overlaps_now)
            self._instants[pair] = _instant(meeting.moment)

    def _test_across_seams(self, found: dict[Pair, Contact]) -> None:
        """Of several images that touch, as at the ends of a long floor, the nearest counts."""
        world, ring, detours = self.world, self._ring, self._detours
        for rows in self._candidates.across_seams(ring, detours):
            a, b = sorted(map(world.by_row.__getitem__, rows), key=by_id)
            if b.id > world.last_old_id or not (a.cells[FORM][a.row] and b.cells[FORM][b.row]):
                continue
            # One that made a detour may have been farther off than its start and its end show.
            margin = 2 * farthest_turn({each: detours[each] for each in (a, b) if each in detours})
            for shift in shifts_toward(ring, a, b, margin):
                if (a.id, b.id) not in found:
                    world.spend(2 * _PAIR_WORK)
                    self._note_meeting(a, b, self.ways.meet(a, b, shift), found)

    def _sift(
        self, rows: Rows, found: dict[Pair, Contact], keeps_hits: bool
    ) -> list[tuple[int, int]]:
        """Settle what can be settled in bulk, and return the other pairs."""
        plain, unsure = sift(self.world, self.interests, rows, self._detours)
        earlier, known = self.made, list[int]()
        if keeps_hits and (earlier or found):
            pairs = enumerate(zip(*plain.ids.tolist(), strict=True))
            known = [place for place, pair in pairs if pair in earlier or pair in found]
        if not keeps_hits or len(known) == plain.ids.shape[1]:
            self._note_overlaps(plain, found)
        elif known:
            self._note_overlaps(plain.some(known), found)
            self.hits = plain.some(np.delete(np.arange(plain.ids.shape[1]), known))
        else:
            self.hits = plain
        return [
            (row_a, row_b)
            for a, b, row_a, row_b, is_apart in unsure
            if not is_apart or (a, b) not in earlier or earlier[a, b].has_passed
        ]

    def _note_overlaps(self, overlaps: Overlaps, found: dict[Pair, Contact]) -> None:
        entity_in, earlier = self.world.by_row.__getitem__, self.made.get
        for low, high, row_a, row_b in zip(
            *overlaps.ids.tolist(), *overlaps.rows.tolist(), strict=True
        ):
            pair = low, high
            contact = earlier(pair)
            if contact is None:
                contact = Contact(entity_in(row_a), entity_in(row_b), UNUSED_NORMAL, True)
            elif contact.is_new or contact.normal != UNUSED_NORMAL:
                contact = Contact(contact.first, contact.second, UNUSED_NORMAL, contact.has_passed)
            found.setdefault(pair, contact)


def _in_order_of_id(by_pair: dict[Pair, T]) -> dict[Pair, T]:
    pairs = sorted(by_pair)  # twice as quick as to sort the items
    return dict(zip(pairs, map(by_pair.__getitem__, pairs), strict=True))


def _instant(moment: float) -> int:
    return floor(moment * _LAST + 0.5)


def _overlapping_images(world: World, ring: Ring, entity: Entity, group: Group) -> Iterator[Entity]:
    for row in world.resource(ShapeIndex).near_images(entity, group, ring):
        if world.columns.cells[FORM][row] and (other := world.by_row[row]) is not entity:
            for shift in shifts_toward(ring, entity, other):
                world.spend(2 * _PAIR_WORK)
                with shifted(other, shift):
                    is_overlap = overlaps(entity, other)
                if is_overlap:
                    yield other


def _has_stayed(entity: Entity, was_at: Point, other: Entity, other_was_at: Point) -> bool:
    """Whether the other lives, and neither has jumped."""
    return other.alive and not (_has_jumped(entity, was_at) or _has_jumped(other, other_was_at))


def _has_jumped(entity: Entity, was_at: Point) -> bool:
    return was_at != entity.position and was_at != entity.start
