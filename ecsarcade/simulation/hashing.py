"""The hash of a run: of all that decides what happens next, and nothing that is only shown."""

import hashlib
import random
from collections import deque
from collections.abc import Mapping
from typing import Any

import numpy as np

from ecsarcade.core.columns import DECLARED, NO_TIMER, Floats, Rows
from ecsarcade.core.entity import Entity
from ecsarcade.core.game import Game, Level
from ecsarcade.core.leading import LED
from ecsarcade.core.parts import FIELD_COLUMNS, Parts
from ecsarcade.core.prefab import Prefab
from ecsarcade.core.roles import Role, is_cache, roles_of
from ecsarcade.core.rule import Rule
from ecsarcade.core.world import World
from ecsarcade.schema.lists import ListBuffer
from ecsarcade.schema.slots import Slot
from ecsarcade.simulation.holders import holders, lasting, worked_out_settings

_SHOWN_SETTINGS = ("background", "camera", "cameras", "music")
#: Left out while unused, so that a game without them keeps the hashes that it has recorded.
_LATER_FIELDS = {"shape": "chain", "steering": "separate"}
_DEEPEST = 40  # a plugin's objects may refer to each other without end
_EMPTY = ("", "0.0", "0", "None", "False", "[]", "{}")


def hash_of(world: World) -> str:
    return _Hasher(world).digest()


def _read_properties(game: Game) -> frozenset[str]:
    return frozenset(name for use, name in game.vocabulary.uses if use == "read property")


class _Hasher:
    def __init__(self, world: World) -> None:
        self._world = world
        self._hash = hashlib.blake2b(digest_size=8)
        #: A look is only shown, but a field of it that a rule reads decides play too.
        self._read = world.game.derive(_read_properties, _read_properties)
        #: A vector is hashed with the parts, even if it lives in columns.
        self._reads_vectors = any(
            held.is_vector and f"{name}.{field}" in self._read
            for name, fields in FIELD_COLUMNS.items()
            for field, held in fields.items()
        )
        self._reads_owners = world.game.reads_owners
        self._destroyed: deque[Entity] = deque()
        self._met: set[int] = set()
        self._open: set[int] = set()

    def digest(self) -> str:
        world, columns = self._world, self._world.columns
        columns.sweep()  # until then, a destroyed entity shows columns that are not in use
        named = {f"{what} {_name(kind)}": holder for (what, kind), holder in holders(world)}
        for key in sorted(named):
            self._add_state(key, named[key])
        settings = worked_out_settings(world)
        self._add(
            world.level.name, self._text({n: settings[n] for n in {*settings} - {*_SHOWN_SETTINGS}})
        )
        self._living(world.by_id(columns.ids[: columns.count].nonzero()[0]))
        while self._destroyed:
            self._last_values(self._destroyed.popleft())
        return self._hash.hexdigest()

    def _add_state(self, label: str, holder: object) -> None:
        """What is empty is left out, so it does not matter whether anything has asked for it."""
        for name, value in lasting(holder, self._world, Role.STATE).items():
            if (text := self._text(value)) not in _EMPTY:
                self._add(label, name, text)

    def _add(self, *texts: str) -> None:
        self._hash.update("\0".join([*texts, ""]).encode(errors="backslashreplace"))

    def _living(self, rows: Rows) -> None:
        columns, listed = self._world.columns, rows.tolist()
        self._hash.update(columns.ids[rows].astype("<i8").tobytes())
        self._numbers(columns.copy_of(rows))
        if self._reads_vectors or columns.arrays[LED].take(rows).any():
            parts = [entity.parts for entity in self._world.by_row.many(rows)]
        else:
            parts = [columns.parts[row] for row in listed]
        prefabs = self._world.by_row.prefabs
        digests = {
            each: hashlib.blake2b(
                self._parts(each, prefabs[Parts.type_and_flags(each.membership)[0]]).encode(
                    errors="replace"
                ),
                digest_size=8,
            ).digest()
            for each in dict.fromkeys(parts)
        }
        self._hash.update(b"".join(map(digests.__getitem__, parts)))
        owners = [columns.owners[row] for row in listed] if self._reads_owners else []
        names = {owner: self._text(owner) for owner in dict.fromkeys(owners)}
        self._add(*map(names.__getitem__, owners))
        self._add(*[self._text(stored) for row in listed if (stored := columns.stored[row])])
        records = self._world.ecs.records()
        for row in sorted(records, key=columns.id_of.__getitem__):
            own = [r for r in records[row].values() if type(r) is not Entity and not is_cache(r)]
            for record in sorted(own, key=lambda record: type(record).__name__):
                self._add_state(str(columns.id_of[row]), record)

    def _numbers(self, data: Floats) -> None:
        """Columns that hold only their default are left out, so a plugin changes no hash."""
        defaults, data = self._world.columns.defaults, data + 0.0  # no -0.0
        declared = self._world.columns.declared
        if slots := self._world.columns.own.timers:  # the slack of a timer that is over is stale
            data[-2 * slots : -slots][data[-slots:] == NO_TIMER] = 0.0
        differs = (data != defaults[:, None]).any(axis=1).nonzero()[0].tolist()
        names = {i: DECLARED[i].name if i < declared else str(i - len(defaults)) for i in differs}
        for index in sorted(differs, key=names.__getitem__):
            if index >= declared or DECLARED[index].hashed or names[index] in self._read:
                values = np.nan_to_num(data[index], nan=-1e308, posinf=np.inf, neginf=-np.inf)
                self._hash.update(names[index].encode() + values.astype("<f8").tobytes())

    def _last_values(self, entity: Entity) -> None:
        """A destroyed entity that something still refers to."""
        cells, row, prefab = entity.cells, entity.row, entity.prefab
        known = DECLARED[: entity.columns.declared]
        numbers = {
            info.name: cells[index][row]
            for index, info in enumerate(known)
            if (info.hashed or info.name in self._read) and cells[index][row] != info.default
        }
        parts = self._parts(entity.parts, prefab)
        owner = entity.owner if self._reads_owners else None
        self._add(parts, self._text([entity.id, numbers, owner, entity.vars]))

    def _parts(self, parts: Parts, prefab: Prefab) -> str:
        return prefab.name + self._text([self._deciding(parts), self._deciding(parts.saved, True)])

    def _deciding(self, values: dict[str, Any], is_saved: bool = False) -> dict[str, Any]:
        components, found = self._world.game.registry.components, {}
        for name, value in values.items():
            if components[name].is_presentation:
                in_columns = {} if is_saved else FIELD_COLUMNS.get(name, {})
                read = [f for f in value or () if f"{name}.{f}" in self._read]
                fields = [f for f in read if f not in in_columns or in_columns[f].is_vector]
                if not fields:
                    continue
                value = {field: value[field] for field in fields}
            elif (later := _LATER_FIELDS.get(name)) and value and value.get(later) is None:
                value = {field: each for field, each in value.items() if field != later}
            found[name] = value
        return found

    def _is_shown(self, key: Any) -> bool:
        """Whether it is the target of a tween that changes only what is seen."""
        if type(key) is not Slot or "." not in key.name or key.name in self._read:
            return False
        component = self._world.game.registry.components.get(key.name.partition(".")[0])
        return component is not None and component.is_presentation

    def _text(self, value: Any) -> str:
        """The same text for equal values, in any process."""
        kind = type(value)
        if kind is float:
            return repr(value + 0.0)
        if value is None or kind is bool or kind is int:
            return repr(value)
        if isinstance(value, str):
            return str.__repr__(value)
        if kind is Entity:
            if not value.alive and value.id not in self._met:
                self._met.add(value.id)
                self._destroyed.append(value)
            return f"#{value.id}"
        if kind is tuple or kind is ListBuffer:
            return f"[{','.join(map(self._text, value))}]"
        if id(value) in self._open or len(self._open) > _DEEPEST:
            return "..."
        self._open.add(id(value))
        text = self._text_of_object(value)
        self._open.remove(id(value))
        return text

    def _text_of_object(self, value: Any) -> str:
        if isinstance(value, Mapping):
            kept = [(self._text(k), each) for k, each in value.items() if not self._is_shown(k)]
            pairs = sorted(kept, key=lambda pair: pair[0])
            return "{" + ",".join([f"{key}:{self._text(each)}" for key, each in pairs]) + "}"
        if isinstance(value, list | tuple | deque):
            return self._text(tuple(value))
        if isinstance(value, set | frozenset):
            return self._text(dict.fromkeys(value))
        if isinstance(value, np.ndarray | np.generic):
            return self._text(value.tolist())
        if isinstance(value, random.Random):
            return np.array(value.getstate()[1], "<u4").tobytes().hex()
        if isinstance(value, Rule):
            return f"rule {value.index} {value.on}"
        if isinstance(value, Prefab | Level | Game):
            return value.name
        if isinstance(value, bytes | bytearray | range | int | float | complex):
            return repr(value)
        if isinstance(value, World) or callable(value):
            return _name(value)
        state = {n: getattr(value, n) for n, role in roles_of(value).items() if role is Role.STATE}
        return type(value).__name__ + self._text(state)


def _name(thing: Any) -> str:
    return str(getattr(thing, "__qualname__", type(thing).__qualname__))
