"""Advances a crowd's tweens together, exactly as `Tween.advance` does each.

It is a cache of the records, but for their `passed`, which lags until `catch_up`. It takes an
entity only if each of its tweens writes plain numbers, or a leading field, into columns that no
other of them writes.
"""

import math
from operator import itemgetter
from typing import Any

import numpy as np

from ecsarcade.core.clock import cached_ticks
from ecsarcade.core.columns import RATE, ROTATION, Floats, Mask, Rows
from ecsarcade.core.entity import Entity
from ecsarcade.core.leading import LeadingField
from ecsarcade.core.parts import FIELD_LAG, LAG
from ecsarcade.core.prefab import Prefab
from ecsarcade.core.world import World
from ecsarcade.gameplay.record_table import ID, ROW, RecordTable, ids_without
from ecsarcade.gameplay.tween import writes
from ecsarcade.gameplay.tween.destinations import (
    Destination,
    destination_of,
    may_look_around,
    passes_checks,
)
from ecsarcade.gameplay.tween.easing import EASINGS, POLYNOMIALS
from ecsarcade.gameplay.tween.records import WHOLE, WORK, Range, Tween, Tweens
from ecsarcade.schema.colors import code_of

Owned = list[tuple[Entity, Tweens]]

#: What the table holds for each number that a tween writes. A vector has two entries.
_FIELDS = range(15)
_IS_FIELD, _LEADER, _LENGTH, _PASSED, _BEGAN, _EASE, _REPEAT = _FIELDS[ROW + 1 : 9]
_LEAST, _MOST, _IS_FIRST, _COLUMN, _START, _GOAL = _FIELDS[9:]
_column_of = itemgetter(_COLUMN)
_EASES = {name: float(number) for number, name in enumerate(EASINGS)}
_ONCE, _LOOP, _YOYO = 0.0, 1.0, 2.0
_REPEATS = {"once": _ONCE, "loop": _LOOP, "yoyo": _YOYO}
_UNLIMITED = Range(-math.inf, math.inf, False)
_LARGEST = 1e100  # below it, no step overflows


class TweenTable:
    def __init__(self, world: World, owned: Owned) -> None:
        self._world = world
        #: Those whose tweens are to be read afresh.
        self.changed = dict(owned)
        self._table = RecordTable(len(_FIELDS))
        self._others: dict[Entity, Tweens] = {}
        self._destinations: dict[tuple[Prefab, str], Destination] = {}
        #: What the tweens that it has met need, so that it can skip the rest.
        self._eases: set[str] = set()
        self._may_repeat = self._may_turn = self._may_clamp = self._may_set_fields = False
        self._last_began = 0
        #: The leading fields that it has met, each with its `_LEADER`. That is 0 for the rest.
        self._leaders: dict[LeadingField, float] = {}

    @property
    def size(self) -> int:
        return len(self._table) + len(self._others) + len(self.changed)

    def advance(self) -> Owned | None:
        """Gives the entities that it does not take, in order of id.

        If all must go one by one it does nothing, gives None, and is of no further use.
        """
        world = self._world
        self._drop_stale()
        if self.changed and not self._read_changed():
            return None
        if self._table:
            data, rows = world.columns.data, self._table.rows
            cells = self._table.entries[_COLUMN].astype(np.intp) * data.shape[1] + rows
            if self._may_set_fields and math.isnan(data.take(cells).min()):  # a component is gone
                return None
            for field, number in self._leaders.items():
                if not field.fits(world, rows[self._table.entries[_LEADER] == number]).all():
                    return None
            world.spend(WORK * int(np.count_nonzero(self._table.entries[_IS_FIRST])))
            self._step(rows, cells)
        self._others = {e: each for e, each in self._others.items() if e.alive and each.running}
        return sorted(self._others.items(), key=lambda pair: pair[0].id)

    def catch_up(self, which: Any = slice(None)) -> None:
        """Tell each tween how much time has passed."""
        passed = self._table.entries[_PASSED][which].tolist()
        for tween, so_far in zip(self._table.records[which].tolist(), passed, strict=True):
            tween.passed = so_far

    def _drop_stale(self) -> None:
        if len(stale := self._table.stale(ids_without(self._world.columns.ids, self.changed))):
            if self.changed:
                self.catch_up(stale)
            self._table.drop(stale)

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
            if is_plain and len(tweens.running) > 1:
                is_plain = len(set(map(_column_of, entries[first:]))) == len(entries) - first
            if is_plain:
                self._others.pop(entity, None)
            elif any(may_look_around(self._world, entity.prefab, s.name) for s in tweens.running):
                return False
            else:
                del entries[first:], owners[first:]
                self._others[entity] = tweens
        self.changed = {}
        if entries:
            self._table.add(entries, owners)
        return True

    def _entries_of(self, entity: Entity, tween: Tween) -> list[tuple[float, ...]]:
        """Empty if it does more than write numbers."""
        _, name, indices = tween.slot
        if (key := (entity.prefab, name)) not in self._destinations:
            self._destinations[key] = destination_of(self._world, *key)
            self._may_turn |= name == "rotation"
        columns, field, leading = self._destinations[key]
        start, goal, timing, leader = tween.start, tween.goal, tween.timing, 0.0
        least, most, is_whole = tween.limits or _UNLIMITED
        if indices or is_whole or (field and not (tween.limits or passes_checks(field, tween))):
            return []
        if leading:
            if not leading.fits(self._world, np.array([entity.row])):
                return []
            leader = self._leaders.setdefault(leading, len(self._leaders) + 1.0)
            start, goal = (start, goal) if leading.columns else map(code_of, (start, goal))
        starts, goals = (start, goal) if type(start) is tuple else ((start,), (goal,))
        if len(starts) != len(columns):
            return []
        for each in starts + goals:
            if type(each) is not float or not -_LARGEST < each < _LARGEST:
                return []
        ease, repeat = timing["ease"], _REPEATS[timing["repeat"]]
        self._eases.add(ease)
        self._may_repeat |= repeat != _ONCE
        self._may_set_fields |= field is not None
        self._may_clamp |= least > -math.inf or most < math.inf
        if tween.began > self._last_began:
            self._last_began = tween.began
        whose = entity.id, entity.row, field is not None, leader
        how = cached_ticks(timing["time"]), tween.passed, tween.began, _EASES[ease], repeat
        alike = *whose, *how, least, most
        first = *alike, 1.0, columns[0], starts[0], goals[0]
        if len(columns) == 1:
            return [first]
        return [first, (*alike, 0.0, columns[-1], starts[-1], goals[-1])]

    def _step(self, rows: Rows, cells: Rows) -> None:
        """`cells` tell where each entry writes, in the columns laid end to end."""
        world, entries, tweens = self._world, self._table.entries, self._table.records
        data, going = world.columns.data, None
        rates = data[RATE].take(rows)
        if self._last_began == world.tick:
            rates[entries[_BEGAN] == world.tick] = 0.0
        entries[_PASSED] += rates
        if np.count_nonzero(rates) < len(rates):
            going = rates.nonzero()[0]
            entries, tweens = entries[:, going], tweens.take(going)
            rows, cells = rows.take(going), cells.take(going)
        shares, is_over = self._eased(entries, entries[_PASSED] / entries[_LENGTH])
        values, ended = self._values(entries, shares), is_over.nonzero()[0]
        values[ended] = entries[_GOAL].take(ended)
        if self._may_turn and len(some := (entries[_COLUMN] == ROTATION).nonzero()[0]):
            values[some] += 0.0  # no -0.0
            glides = _glide(world, entries.take(some, 1))
            writes.turn(world, rows.take(some), values.take(some), glides)
        if self._leaders:
            self._lead(entries, tweens, shares, values, is_over)
            is_plain = entries[_LEADER] == 0.0
            cells, values = cells[is_plain], values[is_plain]
        data.reshape(-1)[cells] = values
        if self._may_set_fields:
            data[LAG][rows[entries[_IS_FIELD] != 0.0]] = FIELD_LAG
        world.columns.jumps += 1
        if len(ended):
            self._end(tweens.take(ended[entries[_IS_FIRST].take(ended) != 0.0]).tolist())
            # No row has this id, so they are dropped.
            self._table.entries[ID][ended if going is None else going.take(ended)] = -1.0

    def _values(self, entries: Floats, shares: Floats) -> Floats:
        values: Floats = entries[_GOAL] - entries[_START]
        values *= shares
        values += entries[_START]
        if self._may_clamp:
            np.putmask(values, values < entries[_LEAST], entries[_LEAST])
            np.putmask(values, values > entries[_MOST], entries[_MOST])
        return values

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
            writes.lead(world, field, own[ROW].astype(np.intp), news, _glide(world, own))

    def _eased(self, entries: Floats, shares: Floats) -> tuple[Floats, Mask]:
        """How far each has come from its start to its goal, and whether it has ended."""
        is_over, repeats = shares >= WHOLE, entries[_REPEAT]
        if self._may_repeat:
            is_over &= repeats == _ONCE
            shares = np.where(repeats == _YOYO, 1 - np.abs(shares % 2 - 1), shares)
            shares = np.where(repeats == _LOOP, shares % 1, shares)
        if len(self._eases) == 1 and self._eases <= POLYNOMIALS:
            for_all: Any = EASINGS[min(self._eases)]
            return for_all(shares), is_over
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


def _glide(world: World, entries: Floats) -> Mask:
    """False for one that has just started over."""
    rates = world.columns.arrays[RATE].take(entries[ROW].astype(np.intp))
    passed, lengths = entries[_PASSED], entries[_LENGTH]
    is_same_lap = passed / lengths // 1 == (passed - rates) / lengths // 1
    glides: Mask = is_same_lap | (entries[_REPEAT] != _LOOP)
    return glides
