"""The part of the world that makes, changes and destroys entities."""

from collections import Counter
from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any, NoReturn, Protocol

import numpy as np

from ecsarcade.core.changes import Change, Changes
from ecsarcade.core.columns import BORN, FLAG_BITS, START_X, START_Y, Floats, Rows, X, Y
from ecsarcade.core.dispatch import Dispatcher
from ecsarcade.core.ecs import Ecs
from ecsarcade.core.entity import Entity, by_id
from ecsarcade.core.entity_index import EntityIndex
from ecsarcade.core.observer import Observer
from ecsarcade.core.parts import FIELD_COLUMNS, FIELD_LAG, LAG, TYPE_BITS, Parts
from ecsarcade.core.prefab import Prefab
from ecsarcade.core.rows import Span, gather, scatter, spans_of
from ecsarcade.core.timers import Timers
from ecsarcade.schema import limits
from ecsarcade.schema.declarations import Property
from ecsarcade.schema.errors import ContentError
from ecsarcade.schema.types import Point

_OWNERS_KEPT = 16
_membership_of = attrgetter("membership")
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
        #: It is told just before an entity's shape is replaced.
        self.before_reshaping: Callable[[Entity], None] | None = None
        self.rules = Dispatcher(self)
        self.ecs = ecs = Ecs()
        self.attach, self.detach, self.record = ecs.attach, ecs.detach, ecs.record

    def _empty(self) -> None:
        super()._empty()
        self.timers = Timers(self.columns, self.ecs)
        self.has_newcomers = True
        #: Those of the fields that live in columns which `set_field` has written.
        self.fields_set: set[str] = set()

    def _forget_prefabs(self) -> None:
        super()._forget_prefabs()
        self.changes = Changes(self, self.game.registry)

    # Coming

    def create(self, template: Template, owner: Entity | None, at: Point) -> Entity:
        """A bare entity, for `spawning` to finish."""
        row = self.create_row(template, owner, at)
        entity = self.columns.views[row] = Entity(self.columns, row, template.prefab)
        if self.observer and self.observer.is_tracing:
            self.observer.spawned(entity)
        return entity

    def create_row(self, template: Template, owner: Entity | None, at: Point) -> int:
        """`create`, with no `Entity` and no word to an observer."""
        columns, index, membership = self.columns, template.prefab.index, template.parts.membership
        if self.count >= limits.ENTITIES:
            _refuse_more(template.prefab)
        if not columns.free.count:
            columns.make_room(1)
        row, stored = columns.free.take_one(), template.stored
        self.last_id += 1
        columns.fill(row, template.values)
        columns.label(row, self.last_id, index, membership >> TYPE_BITS)
        cells = columns.cells
        cells[BORN][row] = self.tick
        cells[X][row], cells[Y][row] = cells[START_X][row], cells[START_Y][row] = at
        columns.parts[row], columns.owners[row] = template.parts, owner
        columns.stored[row] = NO_VARIABLES if stored is None else stored.copy()
        self.type_spawns[index] += 1
        self.has_newcomers = True
        self._count(membership, 1)
        return row

    def reserve(self, template: Template, count: int, reserved: int = 0) -> Span:
        """Rows that are filled in as `create` would, but that nothing sees before `admit`.

        So many are `reserved` already.
        """
        columns, stored = self.columns, template.stored
        if self.count + reserved + count > limits.ENTITIES:
            _refuse_more(template.prefab)
        span = columns.take_rows(count)
        template.values[BORN] = self.tick
        columns.fill(span, template.values)
        scatter(columns.parts, span, [template.parts] * count)
        own = [NO_VARIABLES] * count if stored is None else [stored.copy() for _ in range(count)]
        scatter(columns.stored, span, own)
        return span

    def admit(self, parts: Parts, span: Span, owners: list[Any], ids: Any = None) -> None:
        """Bring reserved rows to life, with the type and the components that some parts have.

        By default they take the next ids in turn.
        """
        if ids is None:
            ids = np.arange(self.last_id + 1, self.last_id + 1 + len(owners))
        columns, (index, flags) = self.columns, Parts.type_and_flags(parts.membership)
        columns.ids[span], columns.types[span], columns.flags[span] = ids, index, flags & FLAG_BITS
        scatter(columns.owners, span, owners)
        self.last_id += len(owners)
        self.type_spawns[index] += len(owners)
        self.has_newcomers = True
        self._count(parts.membership, len(owners))

    def revive(self, row: int, id_: int) -> Prefab:
        """Bring a row that a restore has filled in to life."""
        parts = self.columns.parts[row]
        index, flags = Parts.type_and_flags(parts.membership)
        self.columns.label(row, id_, index, flags)
        self._count(parts.membership, 1)
        return self.by_row.prefabs[index]  # type: ignore[no-any-return]

    # Changing

    def put(self, entity: Entity, name: str, value: Any) -> None:
        """Give an entity a component's value, or take the component away with None."""
        self.apply(entity, self.changes.put(entity.parts_for(name), name, value))

    def put_quietly(self, entity: Entity, name: str, value: Any) -> None:
        """`put`, for a new value that makes no difference to columns, groups or hooks."""
        parts = entity.parts_column[entity.row]
        if name in parts and not (self.observer and self.observer.is_tracing):
            parts = entity.parts_column[entity.row] = parts.twin()
            parts[name] = value
        else:
            self.put(entity, name, value)

    def set_field(self, entity: Entity, field: Property, value: Any) -> None:
        """Set one field of a component. Raises `Fault`."""
        cells, row, (component, key) = entity.cells, entity.row, field.source
        parts = entity.parts_column[row]
        held = FIELD_COLUMNS.get(component.name, NO_VARIABLES).get(key)
        if held and component.name in parts and not (self.observer and self.observer.is_tracing):
            if held.is_vector:
                cells[held.column][row], cells[held.column + 1][row] = field.field.check(value)
            else:
                cells[held.column][row] = float(field.field.check(value))
            cells[LAG][row] = FIELD_LAG
            self.fields_set.add(key)
        else:
            self.set_planned_field(entity, field, value)

    def set_planned_field(self, entity: Entity, field: Property, value: Any) -> None:
        """`set_field`, by way of new parts, as a field that lives in no column needs."""
        parts = entity.parts_for(field.source[0].name)
        self.apply(entity, self.changes.set_field(parts, entity.prefab, field, value))

    def apply(self, entity: Entity, change: Change) -> None:
        parts, component, value, writes, toggles = change
        cells, row = entity.cells, entity.row
        if self.observer and self.observer.is_tracing:
            self.observer.changed(entity, component.name, entity.parts.get(component.name), value)
            cells[LAG][row] = FIELD_LAG  # a look at its parts caught up the old ones, not these
        if component.name == "shape" and self.before_reshaping:
            self.before_reshaping(entity)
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
        row, columns = entity.row, self.columns
        if self.observer or row in self.ecs.holder_of:
            self._let_go(entity)
        entity.alive = False
        self._count(columns.parts[row].membership, -1)
        columns.release_one(entity)
        if entity.prefab.rules.all:
            self.rules.post(entity, "destroy")
        if entity.owner is not None and entity.owner.owner is not None:
            _forget_dead_ancestors(entity.owner)

    def destroy_rows(self, rows: Rows | list[int]) -> None:
        """`destroy`, for living entities, in bulk. None of their rules is queued."""
        columns = self.columns
        spans = spans_of(np.asarray(rows, np.intp), columns.count)
        made = gather(columns.views, spans)
        views = [] if made.count(None) == len(made) else sorted({*made} - {None}, key=by_id)
        for view in views:
            self._let_go(view)
            view.alive = False
        parts = gather(columns.parts, spans)
        if len(memberships := set(map(_membership_of, set(parts)))) == 1:
            self._count(memberships.pop(), -len(parts))
        else:
            for each, count in Counter(parts).items():
                self._count(each.membership, -count)
        columns.release(spans, views)
        for owner in set(gather(columns.owners, spans)):
            if owner is not None and owner.owner is not None:
                _forget_dead_ancestors(owner)

    def _let_go(self, entity: Entity) -> None:
        """Tell the observer that it is being destroyed, and drop its records."""
        if self.observer is not None and self.observer.is_tracing:
            self.observer.destroyed(entity)
        if entity.row in self.ecs.holder_of:
            self.timers.cancel(entity, self.timers.of(entity))
            self.ecs.detach_all(entity.row)


def _refuse_more(prefab: Prefab) -> NoReturn:
    message = f"more of '{prefab.name}' would pass the limit of {limits.ENTITIES:,} live entities"
    raise ContentError.at(prefab.place, message)


def _forget_dead_ancestors(owner: Entity) -> None:
    """Without this, a thing that spawns its own successor would keep every one alive."""
    ancestor = owner
    for _ in range(_OWNERS_KEPT):
        if ancestor.owner is None:
            return
        ancestor = ancestor.owner
    if not ancestor.alive:
        ancestor.owner = None
