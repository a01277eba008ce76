"""The part of the world that makes, changes and destroys entities."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, Protocol

import numpy as np

from ecsarcade.core.changes import Change, Changes
from ecsarcade.core.columns import BORN, FLAG_BITS, Floats, Rows, index_of, scatter
from ecsarcade.core.dispatch import Dispatcher
from ecsarcade.core.ecs import Ecs
from ecsarcade.core.entity import Entity
from ecsarcade.core.entity_index import EntityIndex
from ecsarcade.core.observer import Observer
from ecsarcade.core.parts import FIELD_COLUMNS, FIELD_LAG, LAG, Parts
from ecsarcade.core.prefab import Prefab
from ecsarcade.core.timers import Timers
from ecsarcade.schema import limits
from ecsarcade.schema.declarations import Property
from ecsarcade.schema.errors import ContentError

_OWNERS_KEPT = 16
#: The `stored` of every entity that has no such variables. Content can never add one.
NO_VARIABLES: dict[str, Any] = {}


class Template(Protocol):
    """What a new entity's row starts as."""

    prefab: Prefab
    values: Floats
    parts: Parts
    stored: dict[str, Any] | None  # each gets a copy


class Population(EntityIndex):
    tick: int

    def __init__(self) -> None:
        self.last_id = 0
        self.observer: Observer | None = None
        self.rules = Dispatcher(self)
        self.ecs = ecs = Ecs()
        self.attach, self.detach, self.record = ecs.attach, ecs.detach, ecs.record

    def _empty(self) -> None:
        super()._empty()
        self.timers = Timers(self.columns, self.ecs)
        self.has_newcomers = True

    def _forget_prefabs(self) -> None:
        super()._forget_prefabs()
        self.changes = Changes(self, self.game.registry)

    # Coming

    def check_room(self, prefab: Prefab, count: int) -> None:
        if self.count + count > limits.ENTITIES:
            message = (
                f"more of '{prefab.name}' would pass the limit of {limits.ENTITIES:,} live entities"
            )
            raise ContentError.at(prefab.place, message)

    def create(self, template: Template, owner: Entity | None) -> Entity:
        """A bare entity, for `spawning` to finish."""
        columns, prefab, parts, stored = (
            self.columns,
            template.prefab,
            template.parts,
            template.stored,
        )
        if self.count >= limits.ENTITIES:
            self.check_room(prefab, 1)
        row = columns.free.pop() if columns.free else columns.take(1)[0]
        self.last_id += 1
        columns.fill_row(row, template.values)
        columns.label(row, self.last_id, prefab.index, parts.flags)
        columns.cells[BORN][row] = self.tick
        columns.parts[row], columns.owners[row] = parts, owner
        columns.stored[row] = NO_VARIABLES if stored is None else stored.copy()
        entity = columns.views[row] = Entity(columns, row, prefab)
        self._welcome(prefab, parts, 1)
        if self.observer and self.observer.is_tracing:
            self.observer.spawned(entity)
        return entity

    def reserve(self, template: Template, count: int) -> Rows:
        """Rows that are filled in as `create` would, but that nothing sees before `admit`."""
        self.check_room(template.prefab, count)
        columns, parts, stored = self.columns, template.parts, template.stored
        index = index_of(columns.take(count))
        template.values[BORN] = self.tick
        columns.fill(index, template.values)
        scatter(columns.parts, index, [parts] * count)
        own = [NO_VARIABLES] * count if stored is None else [stored.copy() for _ in range(count)]
        scatter(columns.stored, index, own)
        return np.arange(index.start, index.stop) if isinstance(index, slice) else index

    def admit(self, prefab: Prefab, parts: Parts, rows: Rows, ids: Any) -> None:
        """Bring reserved rows to life. Their owners must be set before anything asks for them."""
        columns = self.columns
        columns.ids[rows], columns.types[rows] = ids, prefab.index
        columns.flags[rows] = parts.flags & FLAG_BITS
        self.last_id += len(rows)
        self._welcome(prefab, parts, len(rows))

    def revive(self, row: int, id_: int) -> Prefab:
        """Bring a row that a restore has filled in to life."""
        parts = self.columns.parts[row]
        index, flags = Parts.type_and_flags(parts.membership)
        self.columns.label(row, id_, index, flags)
        self._count(parts.membership, 1)
        return self.by_row.prefabs[index]  # type: ignore[no-any-return]

    def _welcome(self, prefab: Prefab, parts: Parts, count: int) -> None:
        self.type_spawns[prefab.index] += count
        self._count(parts.membership, count)
        self.has_newcomers = True

    # Changing

    def put(self, entity: Entity, name: str, value: Any) -> None:
        """Give an entity a component's value, or take the component away with None."""
        self.apply(entity, self.changes.put(entity.parts_column[entity.row], name, value))

    def set_field(self, entity: Entity, field: Property, value: Any) -> None:
        """Set one field of a component. Raises `Fault`."""
        cells, row, (component, key) = entity.cells, entity.row, field.source
        parts = entity.parts_column[row]
        held = FIELD_COLUMNS.get(component.name, NO_VARIABLES).get(key)
        if held and component.name in parts and not (self.observer and self.observer.is_tracing):
            cells[held.column][row], cells[LAG][row] = float(field.field.check(value)), FIELD_LAG
        else:
            self.apply(entity, self.changes.set_field(parts, entity.prefab, field, value))

    def apply(self, entity: Entity, change: Change) -> None:
        parts, component, value, writes, toggles = change
        cells, row = entity.cells, entity.row
        if self.observer and self.observer.is_tracing:
            self.observer.changed(entity, component.name, entity.parts.get(component.name), value)
        entity.parts_column[row] = parts
        for index, number in writes:
            cells[index][row] = number
        if not entity.alive:
            return
        if toggles:
            self.toggle(component.name, row, toggles)
        if component.apply:
            component.apply(self, entity, value)
        if component.changed:
            component.changed(self, entity)

    # Going

    def destroy(self, entities: Iterable[Entity]) -> None:
        """Their `destroy` rules are queued; a system must then call `rules.drain()`."""
        for entity in entities:
            if entity.alive:
                self.destroy_one(entity)

    def destroy_one(self, entity: Entity) -> None:
        """It must be alive."""
        row = entity.row
        self._retire(entity)
        self._count(self.columns.parts[row].membership, -1)
        self.columns.release([row])
        if entity.prefab.rules.all:
            self.rules.post(entity, "destroy")
        if entity.owner is not None and entity.owner.owner is not None:
            _forget_dead_ancestors(entity.owner)

    def destroy_rows(self, rows: list[int]) -> None:
        """`destroy`, for living entities, in bulk. None of their rules is queued."""
        columns = self.columns
        for view in [view for view in map(columns.views.__getitem__, rows) if view is not None]:
            self._retire(view)
        for parts, count in Counter(map(columns.parts.__getitem__, rows)).items():
            self._count(parts.membership, -count)
        columns.release(rows)
        for owner in set(map(columns.owners.__getitem__, rows)):
            if owner is not None and owner.owner is not None:
                _forget_dead_ancestors(owner)

    def _retire(self, entity: Entity) -> None:
        if self.observer is not None and self.observer.is_tracing:
            self.observer.destroyed(entity)
        if entity.row in self.ecs.holder_of:
            self.timers.cancel(entity, self.timers.of(entity))
            self.ecs.detach_all(entity.row)
        entity.alive = False


def _forget_dead_ancestors(owner: Entity) -> None:
    """Without this, a thing that spawns its own successor would keep every one alive."""
    ancestor = owner
    for _ in range(_OWNERS_KEPT):
        if ancestor.owner is None:
            return
        ancestor = ancestor.owner
    if not ancestor.alive:
        ancestor.owner = None
