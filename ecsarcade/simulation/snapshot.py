"""A copy of a run as it stands between two ticks."""

import hashlib
import io
import pickle
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from ecsarcade.core.columns import DECLARED, Columns, LastValues
from ecsarcade.core.entity import Entity
from ecsarcade.core.game import Game, Level
from ecsarcade.core.parts import Parts
from ecsarcade.core.prefab import Prefab
from ecsarcade.core.roles import Role, is_cache
from ecsarcade.core.rule import Rule
from ecsarcade.core.world import World
from ecsarcade.schema.errors import ArgumentError, ContentError
from ecsarcade.schema.lists import ListBuffer
from ecsarcade.schema.nodes import outline_of
from ecsarcade.schema.templates import Template
from ecsarcade.simulation.holders import constant_settings, holders, lasting, worked_out_settings


class NotCopyable(ArgumentError):
    """A plugin keeps something that cannot be copied."""


@dataclass(frozen=True, slots=True)
class Snapshot:
    """From `Simulation.snapshot`. It shares nothing with the run, and pickles."""

    tick: int
    level: str
    #: False while the level has rigid bodies: a restored run is then close, but not the same.
    is_exact: bool
    game: str = field(repr=False)  # its fingerprint
    level_file: Path | None = field(repr=False)
    #: Plain data, pickled. An entity is its id, and a piece of the content is its number.
    data: bytes = field(repr=False)


def fingerprint(game: Game) -> str:
    """Of its YAML, but not of the files that this names."""
    facts = game.revision, outline_of(game.document), list(game.registry.components)
    return hashlib.blake2b(ascii(facts).encode(), digest_size=8).hexdigest()


def take(world: World, error: ContentError | None) -> Snapshot:
    world.columns.sweep()
    file = io.BytesIO()
    pickler = _Pickler(file, world)
    kept = {
        key: lasting(each, world, Role.STATE, Role.PRESENTATION) for key, each in holders(world)
    }
    early = world.early_resources.items()
    kept |= {("early", kind): lasting(each, world, Role.STATE) for kind, each in early}
    records = {
        row: [r for r in own.values() if type(r) is not Entity and not is_cache(r)]
        for row, own in world.ecs.records().items()
    }
    try:
        table = _table(world.columns)
        pickler.dump(
            (
                {k: v for k, v in kept.items() if v},
                worked_out_settings(world),
                table,
                records,
                error,
            )
        )
        while pickler.destroyed:  # not by recursion, since they may form a long chain
            pickler.dump(_last_values(pickler.destroyed.pop()))
    except (pickle.PicklingError, TypeError, AttributeError, RecursionError) as cause:
        raise NotCopyable(
            f"a plugin keeps something that a snapshot cannot copy: {cause}"
        ) from None
    pickler.dump(None)
    level, is_exact = world.level, not world.having("body").count
    game = world.game.derive(fingerprint, fingerprint)
    return Snapshot(world.tick, level.name, is_exact, game, level.file, file.getvalue())


def _column_names(columns: Columns) -> list[str | int]:
    """A column's number depends on what has been imported, and its name does not."""
    own = range(columns.declared - len(columns.defaults), 0)
    return [*(info.name for info in DECLARED[: columns.declared]), *own]


def _table(columns: Columns) -> dict[str, Any]:
    count, names = columns.count, _column_names(columns)
    data, is_live = columns.data[:, :count], (columns.ids[:count] != 0).tolist()
    differing = [i for i in columns.awake if (data[i] != columns.defaults[i]).any()]
    objects = zip(columns.parts, columns.owners, columns.stored, strict=True)
    return {
        "numbers": {names[index]: data[index].tobytes() for index in differing},
        "ids": columns.ids[:count].tolist(),
        "objects": [each if live else None for live, each in zip(is_live, objects, strict=True)],
    }


def _last_values(entity: Entity) -> tuple[Any, ...]:
    names, row = _column_names(entity.columns), entity.row
    numbers = dict(zip(names, entity.cells.of_row(row), strict=True))
    return entity, entity.prefab, numbers, entity.parts_column[row], entity.owner, entity.stored


def _find(*key: Any) -> Any:
    """Stands in a pickle for `_Unpickler.find`."""


def _catalogue(world: World) -> list[Any]:
    return [*world.game.vocabulary.catalogue[: world.game.catalogue_size], *world.level.catalogue]


class _Pickler(pickle.Pickler):
    def __init__(self, file: io.BytesIO, world: World) -> None:
        super().__init__(file, pickle.HIGHEST_PROTOCOL)
        self._world = world
        self._numbers = {id(each): number for number, each in enumerate(_catalogue(world))}
        self.destroyed: list[Entity] = []

    def reducer_override(self, thing: Any) -> Any:
        kind, world = type(thing), self._world
        if kind is Entity:
            if not thing.alive:
                self.destroyed.append(thing)  # once only, since the pickle remembers it
            return _find, ("entity", thing.id)
        if kind is ListBuffer:
            return tuple, (list(thing.freeze()),)
        if kind is Parts:
            prefab = world.by_row.prefabs[Parts.type_and_flags(thing.membership)[0]]
            return (
                (_find, ("parts", prefab.name)) if thing is prefab.fixed_parts else NotImplemented
            )
        if kind is Prefab:
            return _find, ("prefab", thing.name)
        if kind in (Rule, Template) and id(thing) in self._numbers:
            return _find, ("catalogue", self._numbers[id(thing)])
        if kind is Template:  # of a destroyed entity from another level file, so never drawn
            return str, (str.__str__(thing),)
        if thing is world or thing is world.game:
            return _find, ("world" if thing is world else "game", None)
        return NotImplemented


class _Unpickler(pickle.Unpickler):
    def __init__(self, data: bytes, world: World) -> None:
        super().__init__(io.BytesIO(data))
        self._world, self._catalogue = world, _catalogue(world)
        #: By id. They are empty until the columns and the last values are in.
        self.entities: dict[int, Entity] = {}

    def find_class(self, module: str, name: str) -> Any:
        found = super().find_class(module, name)
        return self.find if found is _find else found

    def find(self, what: str, key: Any) -> Any:
        game = self._world.game
        if what == "entity":
            entity = self.entities[key] = Entity.__new__(Entity)
            entity.id = key
            return entity
        if what == "catalogue":
            return self._catalogue[key]
        if what in ("prefab", "parts"):
            return game.prefabs[key] if what == "prefab" else game.prefabs[key].fixed_parts
        return self._world if what == "world" else game


def level_of(snapshot: Snapshot, game: Game, own: Level) -> Level:
    """`own` is the simulation's first level, which the game may not list."""
    if snapshot.game != game.derive(fingerprint, fingerprint):
        raise ArgumentError(
            f"this snapshot is of another game, or of another version of {game.name}"
        )
    own = own.onward_to(snapshot.level)
    if (own.name, own.file) == (snapshot.level, snapshot.level_file):
        return own
    if snapshot.level_file is not None:
        return game.read_level(snapshot.level_file).onward_to(snapshot.level)
    if snapshot.level not in game.levels:
        raise ArgumentError(
            f"this snapshot is of '{snapshot.level}', which is no level of {game.name}"
        )
    return game.levels[snapshot.level]


def put_back(snapshot: Snapshot, world: World, level: Level) -> ContentError | None:
    """Gives the mistake that had stopped the run, if any."""
    world.clear()
    world.level = level
    unpickler = _Unpickler(snapshot.data, world)
    kept, settings, table, records, error = unpickler.load()
    world.settings = constant_settings(world) | settings
    destroyed = list(iter(unpickler.load, None))  # first, as they may refer to more of the living
    _fill_table(world, table, unpickler.entities)
    for last_values in destroyed:
        _fill_destroyed(world.columns, *last_values)
    for row, own in records.items():
        for record in own:
            world.attach(world.by_row[row], record)
    world.install_systems(afresh=True)
    for name, value in kept.pop(("world", World)).items():
        setattr(world, name, value)
    world.fit_ring()
    dice = world.random.getstate()
    for key, holder in _make_holders(world, kept).items():
        for name, value in kept.get(key, {}).items():
            setattr(holder, name, value)
    world.random.setstate(dice)  # a plugin's constructor may have drawn from it
    world.timers.reindex()
    return error  # type: ignore[no-any-return]


def _make_holders(world: World, kept: dict[tuple[str, Any], Any]) -> dict[tuple[str, Any], object]:
    world.start_systems(world.systems)
    early = {key: key[1](world) for key in kept if key[0] == "early"}
    world.early_resources.update({kind: each for (_, kind), each in early.items()})
    for kind in [kind for what, kind in kept if what == "resource"]:
        world.resource(kind)
    return dict(holders(world)) | early


def _fill_table(world: World, table: dict[str, Any], entities: dict[int, Entity]) -> None:
    columns, count = world.columns, len(table["ids"])
    columns.take_rows(count)
    for index, name in enumerate(_column_names(columns)):
        if name in table["numbers"]:
            columns.data[index, :count] = np.frombuffer(table["numbers"][name])
    for row, (id_, objects) in enumerate(zip(table["ids"], table["objects"], strict=True)):
        if id_:
            columns.parts[row], columns.owners[row], columns.stored[row] = objects
            prefab = world.revive(row, id_)
            if id_ in entities:
                columns.views[row] = entities[id_]
                Entity.__init__(entities[id_], columns, row, prefab)
        else:
            columns.free.give_back(row)


def _fill_destroyed(
    columns: Columns,
    entity: Entity,
    prefab: Prefab,
    numbers: dict[str | int, float],
    parts: Parts,
    owner: Entity | None,
    stored: dict[str, Any],
) -> None:
    defaults = zip(_column_names(columns), columns.defaults.tolist(), strict=True)
    cells = LastValues(np.array([[numbers.get(name, default)] for name, default in defaults]))
    entity.init_destroyed(columns, cells, [parts], 0, prefab, owner, stored)
