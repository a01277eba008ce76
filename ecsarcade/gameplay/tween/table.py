"""Advances a crowd's tweens together, exactly as `Tween.advance` does each.

It is a cache: the records still hold all the state. It takes an entity only if each of its tweens
writes plain numbers, or a leading field, into columns that no other of them writes.
"""

import math
from itertools import chain
from operator import itemgetter
from typing import Any

import numpy as np

from ecsarcade.core.built_ins import PLAINLY_SET, PROPERTY_COLUMNS, field_column_of
from ecsarcade.core.clock import cached_ticks
from ecsarcade.core.columns import RATE, ROTATION, Floats, Mask
from ecsarcade.core.entity import Entity
from ecsarcade.core.leading import LED, LeadingField
from ecsarcade.core.parts import FIELD_LAG, LAG
from ecsarcade.core.world import World
from ecsarcade.crowds.leading import leading_field_of
from ecsarcade.gameplay.tween import writes
from ecsarcade.gameplay.tween.easing import EASINGS, POLYNOMIALS
from ecsarcade.gameplay.tween.records import WHOLE, WORK, Range, Tween, Tweens
from ecsarcade.schema.colors import code_of
from ecsarcade.schema.errors import Fault
from ecsarcade.schema.fields import Field

Owned = list[tuple[Entity, Tweens]]

#: What the table holds for each number that a tween writes. A vector has two entries.
_FIELDS = range(15)
_ID, _ROW, _COLUMN, _IS_FIRST, _IS_FIELD, _LEADER, _START, _GOAL = _FIELDS[:8]
_LENGTH, _PASSED, _BEGAN, _EASE, _REPEAT, _LEAST, _MOST = _FIELDS[8:]
_column_of = itemgetter(_COLUMN)
_EASES = {name: float(number) for number, name in enumerate(EASINGS)}
_REPEATS = {"once": 0.0, "loop": 1.0, "yoyo": 2.0}
_UNLIMITED = Range(-math.inf, math.inf, False)
_LARGEST = 1e100  # below it, no step overflows


class TweenTable:
    def __init__(self, world: World, owned: Owned) -> None:
        self._world = world
        #: Those whose tweens are to be read afresh.
        self.changed = dict(owned)
        #: The entries and the tween of each, in no order. Both are views of arrays with more room.
        self._room: tuple[Floats, Any] = np.zeros((len(_FIELDS), 0)), np.zeros(0, object)
        self._entries, self._tweens = self._room
        self._others: dict[Entity, Tweens] = {}
        self._eases: set[str] = set()
        self._may_repeat = self._may_turn = False
        #: The leading fields that it has met, each with its `_LEADER`. That is 0 for the rest.
        self._leaders: dict[LeadingField, float] = {}

    @property
    def size(self) -> int:
        return len(self._tweens) + len(self._others) + len(self.changed)

    def advance(self) -> Owned | None:
        """Gives the entities that it does not take, in order of id.

        If all must go one by one it does nothing, gives None, and is of no further use.
        """
        world = self._world
        self._drop_stale()
        if self.changed and not self._read_changed():
            return None
        if len(self._tweens):
            rows, columns = self._entries[_ROW : _COLUMN + 1].astype(np.intp)
            if np.isnan(world.columns.data[columns, rows]).any():  # its component is gone
                return None
            for field, number in self._leaders.items():
                if not field.fits(world, rows[self._entries[_LEADER] == number]).all():
                    return None
            world.spend(WORK * int(self._entries[_IS_FIRST].sum()))
            self._step(rows, columns)
        self._others = {e: each for e, each in self._others.items() if e.alive and each.running}
        return sorted(self._others.items(), key=lambda pair: pair[0].id)

    def _drop_stale(self) -> None:
        ids, rows = self._world.columns.ids, self._entries[_ROW].astype(np.intp)
        if self.changed:
            ids = ids.copy()
            ids[[entity.row for entity in self.changed if entity.alive]] = 0
        is_stale = ids.take(rows) != self._entries[_ID]
        if len(stale := is_stale.nonzero()[0]):
            count = len(rows) - len(stale)
            last = count + (~is_stale[count:]).nonzero()[0]  # these fill the gaps
            gaps = stale[: len(last)]
            self._entries[:, gaps], self._tweens[gaps] = self._entries[:, last], self._tweens[last]
            self._tweens[count:] = None
            self._resize(count)

    def _resize(self, count: int) -> None:
        if count > len(self._room[1]):
            old = len(self._tweens)
            entries, tweens = np.empty((len(_FIELDS), 2 * count)), np.empty(2 * count, object)
            entries[:, :old], tweens[:old] = self._entries, self._tweens
            self._room = entries, tweens
        self._entries, self._tweens = self._room[0][:, :count], self._room[1][:count]

    def _read_changed(self) -> bool:
        """False if one has a tween that may look at other entities, so that the order matters."""
        entries, owners = list[tuple[float, ...]](), list[Tween]()
        for entity, tweens in self.changed.items():
            if not (entity.alive and tweens.running):
                continue
            first, is_plain = len(entries), True
            for tween in tweens.running.values():
                entries += (own := self._entries_of(entity, tween))
                owners += [tween] * len(own)
                is_plain = is_plain and bool(own)
            if is_plain and len(set(map(_column_of, entries[first:]))) == len(entries) - first:
                self._others.pop(entity, None)
            elif any(self._may_look_around(entity, tween) for tween in tweens.running.values()):
                return False
            else:
                del entries[first:], owners[first:]
                self._others[entity] = tweens
        self.changed = {}
        if entries:
            self._resize((old := len(self._tweens)) + len(entries))
            numbers = np.fromiter(chain.from_iterable(entries), float, len(entries) * len(_FIELDS))
            self._entries[:, old:] = numbers.reshape(len(entries), -1).T
            self._tweens[old:] = owners
        return True

    def _entries_of(self, entity: Entity, tween: Tween) -> list[tuple[float, ...]]:
        """Empty if it does more than write numbers."""
        _, name, indices = tween.slot
        prefab, timing, is_field, leader = entity.prefab, tween.timing, False, 0.0
        start, goal = tween.start, tween.goal
        if name in prefab.vars:
            columns: tuple[int, ...] = ()
            if name in prefab.number_columns:
                columns = (prefab.number_columns[name],)
        elif name in PLAINLY_SET or name == "rotation":
            self._may_turn |= name == "rotation"
            columns = PROPERTY_COLUMNS[name]
        else:
            found = self._world.game.registry.properties.get(name)
            held, led = found and field_column_of(found), leading_field_of(found)
            if led and len(led.columns) < 2 and led.fits(self._world, np.array([entity.row])):
                leader = self._leaders.setdefault(led, len(self._leaders) + 1.0)
                columns = led.columns or (LED,)  # so two colours count as writing one column
                start, goal = (start, goal) if led.columns else map(code_of, (start, goal))
            elif found and held and (tween.limits or _passes_checks(found.field, tween)):
                columns, is_field = held.columns, True
                self._world.fields_set.add(found.source[1])
            else:
                return []
        least, most, is_whole = tween.limits or _UNLIMITED
        starts, goals = (start, goal) if type(start) is tuple else ((start,), (goal,))
        if indices or is_whole or len(starts) != len(columns):
            return []
        for each in starts + goals:
            if type(each) is not float or not -_LARGEST < each < _LARGEST:
                return []
        self._eases.add(timing["ease"])
        self._may_repeat |= timing["repeat"] != "once"
        ease, repeat = _EASES[timing["ease"]], _REPEATS[timing["repeat"]]
        rest = cached_ticks(timing["time"]), tween.passed, tween.began, ease, repeat, least, most
        return [
            (
                entity.id,
                entity.row,
                column,
                not nth,
                is_field,
                leader,
                starts[nth],
                goals[nth],
                *rest,
            )
            for nth, column in enumerate(columns)
        ]

    def _may_look_around(self, entity: Entity, tween: Tween) -> bool:
        found = self._world.game.registry.properties.get(tween.slot.name)
        if found is None or tween.slot.name in entity.prefab.vars:
            return False
        if found.source is None:
            return not found.is_built_in
        component = found.source[0]
        return not component.is_presentation and bool(component.apply or component.changed)

    def _step(self, rows: Any, columns: Any) -> None:
        world, entries, tweens = self._world, self._entries, self._tweens
        data = world.columns.data
        rates = data[RATE].take(rows)
        going = ((rates != 0) & (entries[_BEGAN] != world.tick)).nonzero()[0]
        if len(going) < len(rows):
            entries, tweens = entries[:, going], tweens.take(going)
            rows, columns, rates = rows.take(going), columns.take(going), rates.take(going)
        passed = self._entries[_PASSED][going] = entries[_PASSED] = entries[_PASSED] + rates
        for tween, so_far in zip(tweens.tolist(), passed.tolist(), strict=True):
            tween.passed = so_far
        shares, is_over = self._eased(entries, passed / entries[_LENGTH])
        values, ended = _values(entries, shares, is_over), is_over.nonzero()[0]
        if self._may_turn and len(some := (columns == ROTATION).nonzero()[0]):
            values[some] += 0.0  # no -0.0
            glides = _glide(world, entries.take(some, 1))
            writes.turn(world, rows.take(some), values.take(some), glides)
        if self._leaders:
            self._lead(entries, tweens, shares, values, is_over)
            is_plain = entries[_LEADER] == 0.0
            data[columns[is_plain], rows[is_plain]] = values[is_plain]
        else:
            data[columns, rows] = values
        data[LAG][rows[entries[_IS_FIELD] != 0]] = FIELD_LAG
        world.columns.jumps += 1
        if len(ended):
            self._entries[_ID][going.take(ended)] = -1.0  # which is no row's, so it is dropped
            self._end(tweens.take(ended[entries[_IS_FIRST].take(ended) != 0]).tolist())

    def _lead(
        self, entries: Floats, tweens: Any, shares: Floats, values: Floats, is_over: Mask
    ) -> None:
        world = self._world
        for field, number in self._leaders.items():
            is_own = entries[_LEADER] == number
            for tween in tweens[is_own & is_over].tolist():  # a goal may be a colour's name
                tween.write(world, tween.goal, glides=True)
            if not len(some := (is_own > is_over).nonzero()[0]):
                continue
            own, news = entries.take(some, 1), values.take(some)
            if not field.columns:
                news = writes.blended_codes(own[_START], own[_GOAL], shares.take(some))
            writes.lead(world, field, own[_ROW].astype(np.intp), news, _glide(world, own))

    def _eased(self, entries: Floats, shares: Floats) -> tuple[Floats, Mask]:
        """How far each has come from its start to its goal, and whether it has ended."""
        is_over, repeats = shares >= WHOLE, entries[_REPEAT]
        if self._may_repeat:
            is_over &= repeats == _REPEATS["once"]
            shares = np.where(repeats == _REPEATS["yoyo"], 1 - np.abs(shares % 2 - 1), shares)
            shares = np.where(repeats == _REPEATS["loop"], shares % 1, shares)
        for name in self._eases - {"linear"}:
            which, ease = ((entries[_EASE] == _EASES[name]) > is_over).nonzero()[0], EASINGS[name]
            some: Any = shares.take(which)
            shares[which] = ease(some) if name in POLYNOMIALS else [*map(ease, some.tolist())]
        return shares, is_over

    def _end(self, ended: list[Tween]) -> None:
        for tween in ended:
            owner = tween.slot.owner
            tweens = self._world.record(owner, Tweens)
            assert tweens is not None
            del tweens.running[tween.slot]
            if not tweens.running:
                self._world.detach(owner, Tweens)


def _passes_checks(field: Field, tween: Tween) -> bool:
    """Whether all that it will write is sure to. No easing overshoots by the whole of its way."""
    if not (field.has_checks and field.is_range and type(tween.start) is tuple):
        return not field.has_checks
    ends = list(zip(tween.start, tween.goal, strict=True))
    try:
        field.check(tuple([2 * start - goal for start, goal in ends]))
        field.check(tuple([2 * goal - start for start, goal in ends]))
    except Fault:
        return False
    return True


def _values(entries: Floats, shares: Floats, is_over: Mask) -> Floats:
    starts, goals, least, most = entries[_START], entries[_GOAL], *entries[_LEAST:]
    values: Floats = starts + (goals - starts) * shares
    np.putmask(values, values < least, least)
    np.putmask(values, values > most, most)
    np.putmask(values, is_over, goals)
    return values


def _glide(world: World, entries: Floats) -> Mask:
    """False for one that has just started over."""
    rates = world.columns.arrays[RATE].take(entries[_ROW].astype(np.intp))
    passed, lengths = entries[_PASSED], entries[_LENGTH]
    is_same_lap = passed / lengths // 1 == (passed - rates) / lengths // 1
    glides: Mask = is_same_lap | (entries[_REPEAT] != _REPEATS["loop"])
    return glides
