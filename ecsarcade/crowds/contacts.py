"""Runs the rules of a step's contacts as one batch, in which both `self` and `other` are lanes.

A contact's rank is its turn. An entity that the rules may change can have a part in several, so
the contacts go in *rounds*: its first contact in one, its second in a later one, and so on.
"""

from itertools import compress, pairwise
from operator import itemgetter
from typing import Any

import numpy as np

from ecsarcade.core.columns import VISIT, Rows
from ecsarcade.core.entity import Entity
from ecsarcade.core.prefab import Prefab
from ecsarcade.core.roles import keeps
from ecsarcade.core.world import World
from ecsarcade.crowds import commit, obstacles, statements, turns
from ecsarcade.crowds.batch import Batch, Origin
from ecsarcade.crowds.pauses import Pauses
from ecsarcade.crowds.values import Lanes, OneByOne, Spread, same_in_all
from ecsarcade.physics.contact_records import UNUSED_NORMAL, Contact
from ecsarcade.physics.interests import BEGINS, LASTS, Interests, Triggers
from ecsarcade.schema.statements import waits_in

#: One by one, a hit costs about as much as so many short rules.
_HIT_WEIGHT = 2
#: Each further group costs a batch as much as this share of the smallest crowd does one by one.
_GROUP_SHARE = 1 / 4
_AS_HITS, _IN_ORDER = "hits", "contacts"


class _Pairing:
    """What happens when a contact between two types begins, or while it lasts."""

    def __init__(
        self, interests: Interests, first: Prefab, second: Prefab, triggers: Triggers
    ) -> None:
        self.prefabs = first, second
        self.answers = interests.answers[first, second, triggers]
        self.rules = [*self.answers[0], *self.answers[1]]
        # A `wait` keeps the normal too.
        self.needs_normals = any(
            rule.reads_normal or any(waits_in(rule.body)) for rule in self.rules
        )
        self.changed_types: set[Prefab] = set()
        for rules, parties in zip(self.answers, ((first, second), (second, first)), strict=True):
            for rule in rules:
                self.changed_types.update(compress(parties, obstacles.parties_changed_by(rule)))


#: The contacts of one pairing: their ranks, and the rows of their first and second parties.
Group = tuple[_Pairing, Rows, Rows]


@keeps()
class CrowdContacts:
    """A resource of the world. A run is all or nothing, and after one in vain the next waits."""

    def __init__(self, world: World) -> None:
        self._world, self._pauses = world, world.resource(Pauses)
        self.learn_content()

    def learn_content(self) -> None:
        self._pairings: dict[int, _Pairing] = {}

    def takes_hits(self, count: int) -> bool:
        return turns.is_crowd(self._world, _HIT_WEIGHT * count) and not self._pauses.holds(_AS_HITS)

    def run_hits(self, rows: Rows, others: list[Contact]) -> bool:
        """Run hits and other contacts in no order, unless it would matter. Tell whether it did."""
        if others:
            if not _are_alive(others):
                return False
            rows = np.concatenate([rows, _rows_of(others)], 1)
        groups = self._grouped(rows, others)

        def work(batch: Batch) -> None:
            if not self._is_worth(_HIT_WEIGHT * rows.shape[1], groups):
                raise OneByOne("too few are alike")
            if _share_what_changes(groups):
                raise OneByOne("its order matters")
            for group in groups:
                _answer(batch, group, others, rows.shape[1] - len(others))
            if commit.depends_on_order(batch):
                raise OneByOne("its order matters")

        is_done = turns.run_batch(self._world, work, is_reported=False) is None
        self._pauses.note(_AS_HITS, is_in_vain=not is_done)
        return is_done

    def run_in_order(self, contacts: list[Contact]) -> list[Contact] | None:
        """Gives those that were skipped since a party was dead, or None if nothing was done."""
        world, skipped = self._world, list[int]()
        is_due = turns.is_crowd(world, len(contacts)) and not self._pauses.holds(_IN_ORDER)
        if not (is_due and contacts and _are_alive(contacts)):
            return None
        groups = self._grouped(_rows_of(contacts), contacts)
        if _share_what_changes(groups):
            groups = _in_rounds(groups, contacts)

        def work(batch: Batch) -> None:
            if not self._is_worth(len(contacts), groups):
                if rules := groups[-1][0].rules:
                    batch.origin = Origin(rules[0], rules[0].place)
                raise OneByOne("too few of the contacts are alike, and between separate entities")
            skipped[:] = [rank for group in groups for rank in _answer(batch, group, contacts, 0)]

        is_done = turns.run_batch(world, work) is None
        self._pauses.note(_IN_ORDER, is_in_vain=not is_done)
        return [contacts[rank] for rank in skipped] if is_done else None

    def _is_worth(self, count: int, groups: list[Group]) -> bool:
        return turns.is_crowd(self._world, count / (1 + (len(groups) - 1) * _GROUP_SHARE))

    def _grouped(self, rows: Rows, contacts: list[Contact]) -> list[Group]:
        """`contacts` are those of the last ranks. Any before them begin."""
        types, size = self._world.columns.types.take(rows), rows.shape[1]
        keys = types[0] * len(self._world.type_counts) + types[1]
        for rank, contact in enumerate(contacts, size - len(contacts)):
            if not contact.is_new:
                keys[rank] *= -1
        return [
            (self._pairing(key), ranks, rows if len(ranks) == size else rows.take(ranks, 1))
            for key, ranks in _places_by_value(keys)
        ]

    def _pairing(self, key: int) -> _Pairing:
        if key not in self._pairings:
            world, prefabs = self._world, self._world.by_row.prefabs
            first, second = (prefabs[index] for index in divmod(abs(key), len(prefabs)))
            interests = world.game.derive(Interests, Interests)
            self._pairings[key] = _Pairing(interests, first, second, BEGINS if key > 0 else LASTS)
        return self._pairings[key]


def _are_alive(contacts: list[Contact]) -> bool:
    return all(contact.first.alive and contact.second.alive for contact in contacts)


def _rows_of(contacts: list[Contact]) -> Rows:
    return np.array([[c.first.row for c in contacts], [c.second.row for c in contacts]], np.intp)


def _changed_types(groups: list[Group]) -> set[Prefab]:
    return {prefab for pairing, _, _ in groups for prefab in pairing.changed_types}


def _share_what_changes(groups: list[Group]) -> bool:
    """Whether an entity that the rules may change has a part in several contacts."""
    changed_types, changeable = _changed_types(groups), list[int]()
    for pairing, _, rows in groups:
        for side in (0, 1):
            if pairing.prefabs[side] in changed_types:
                changeable += rows[side].tolist()
    return len(set(changeable)) < len(changeable)


def _in_rounds(groups: list[Group], contacts: list[Contact]) -> list[Group]:
    changed_types, numbers = _changed_types(groups), list[int]()
    next_round: dict[Entity, int] = {}
    for contact in contacts:
        first, second = contact.first, contact.second
        numbers.append(number := max(next_round.get(first, 0), next_round.get(second, 0)))
        if first.prefab in changed_types:
            next_round[first] = number + 1
        if second.prefab in changed_types:
            next_round[second] = number + 1
    rounds = np.array(numbers)
    parts = [
        (number, (pairing, ranks.take(index), rows.take(index, 1)))
        for pairing, ranks, rows in groups
        for number, index in _places_by_value(rounds.take(ranks))
    ]
    return [group for _, group in sorted(parts, key=itemgetter(0))]


def _places_by_value(values: Rows) -> list[tuple[int, Rows]]:
    if type(only := same_in_all(values)) is int:
        return [(only, np.arange(len(values)))]
    order = values.argsort(kind="stable")
    ordered = values.take(order)
    starts = [0, *((ordered[1:] != ordered[:-1]).nonzero()[0] + 1).tolist(), len(values)]
    return [(ordered.item(start), order[start:end]) for start, end in pairwise(starts)]


def _answer(batch: Batch, group: Group, contacts: list[Contact], hits: int) -> list[int]:
    """Run the rules of both sides. Gives the ranks that were skipped, since a party was dead.

    So many hits, which have no normal, come before the `contacts`.
    """
    pairing, ranks, rows = group
    skipped: list[int] = []
    first = Lanes(pairing.prefabs[0], rows[0], ranks)
    second = Lanes(pairing.prefabs[1], rows[1], ranks)
    if batch.dead:
        are_alive = batch.alive(first) & batch.alive(second)
        skipped += ranks[~are_alive].tolist()
        index = are_alive.nonzero()[0]
        if not len(index):
            return skipped
        first, second = first.subset(index), second.subset(index)
    normal: tuple[Any, ...] = UNUSED_NORMAL
    opposite = normal
    if pairing.needs_normals:
        places = (first.ranks - hits).tolist()
        normals = np.array([UNUSED_NORMAL if at < 0 else contacts[at].normal for at in places]).T
        normal, opposite = Spread(normals), Spread(0.0 - normals)
    own, others = pairing.answers
    visits = batch.read(VISIT, second) if others else None
    if own:
        statements.run_all(
            batch, own, first, {"other": second, "normal": normal}, batch.read(VISIT, first)
        )
    if others:
        statements.run_all(batch, others, second, {"other": first, "normal": opposite}, visits)
    return skipped
