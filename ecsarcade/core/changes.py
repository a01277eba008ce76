"""Plans each change of a component once, however many entities go through it.

A change depends only on the `Parts` before it and on a few inputs. Equal results are one object,
so a crowd that goes round its states keeps sharing a handful of them. Entities that differ in some
other component, such as a random size, still share the dear part of the planning: the `_Edit`.
"""

from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple

from ecsarcade.core.feature import AnyWorld, Component
from ecsarcade.core.parts import FIELD_COLUMNS, FIELD_LAG, LAG, OwnSavedFields, Parts, SavedFields
from ecsarcade.core.prefab import Prefab
from ecsarcade.core.registry import Registry, value_in
from ecsarcade.schema.declarations import Property
from ecsarcade.schema.errors import Fault
from ecsarcade.schema.fields import Record
from ecsarcade.schema.values import Value

_REMEMBERED, _MOST_SIGHTED = 2048, 8192
#: Room for more, so that entities with parts of their own can go round a few states.
_FOR_EACH_ENTITY, _MOST_KNOWN = 4, 16_384
Inputs = tuple[Any, ...]
_AS_BEFORE, _NOTHING = object(), object()


class Change(NamedTuple):
    parts: Parts  # after it
    component: Component
    value: Any  # None takes the component away
    writes: list[tuple[int, float]]  # columns and their new values
    toggles: int  # 1 if the component comes, -1 if it goes, else 0


class _Edit(NamedTuple):
    """What a change does to its own component, whatever the others are."""

    component: Component
    value: Any
    writes: list[tuple[int, float]]
    #: What the state is now to put back on exit, or `_AS_BEFORE`, or `_NOTHING`.
    saved: Any = _AS_BEFORE


class Changes:
    """Forgetting is safe: it costs only time and sharing."""

    def __init__(self, world: AnyWorld, registry: Registry) -> None:
        self._world, self._components, self._bits = world, registry.components, registry.bits
        self._known: dict[Hashable, Change] = {}
        self._shared_parts: dict[Hashable, Parts] = {}
        #: A key begins with the id of the old value. That is kept too, so the id stays its own.
        self._edits: dict[Hashable, tuple[_Edit, Any]] = {}
        self._shared_values: dict[Hashable, Any] = {}
        self._sighted: set[int] = set()

    def put(self, parts: Parts, name: str, value: Any, keys: Iterable[str] | None = None) -> Change:
        """A component's whole value. With `keys`, only those fields of it are new."""
        component = self._components[name]
        writes = list(component.columns(self._world, value).items()) if component.columns else []
        if fields := FIELD_COLUMNS.get(name):
            for key in fields if keys is None or name not in parts else fields.keys() & keys:
                writes += fields[key].writes((value or {}).get(key))
        after = parts.with_value(name, value, self._bits[name])
        return Change(after, component, value, writes, len(after) - len(parts))

    def give(self, parts: Parts, name: str, value: Value, inputs: Inputs) -> Change:
        """A component that its type works out at the spawn."""
        if known := self._known.get(key := (parts, value, inputs)):
            return known
        if self._is_first_sight(value, inputs):
            return self.put(parts, name, value.assemble(iter(inputs)))
        if not (found := self._edits.get(edit_key := (None, value, inputs))):
            change = self.put(parts, name, value.assemble(iter(inputs)))
            found = self._keep_edit(edit_key, None, change)
        return self._keep(key, parts, found[0])

    def set_field(self, parts: Parts, prefab: Prefab, field: Property, new: Any) -> Change:
        if known := self._known.get(key := (parts, field.name, new)):
            return known
        component, name = field.source
        old = parts.get(component.name)
        if not (found := self._edits.get(edit_key := (id(old), field.name, new))):
            value, fields = field.field.check(new), value_in(parts, component, prefab.name)
            if name is not None:
                whole = component.field
                fields = whole.defaults if component.replaces else fields
                value = whole.check({**fields, name: value})
            change = self.put(parts, component.name, value, [name])
            if self._is_first_sight(field.name, new):
                return change
            found = self._keep_edit(edit_key, old, change)
        return self._keep(key, parts, found[0])

    def lay_over(
        self,
        parts: Parts,
        prefab: Prefab,
        name: str,
        value: Value | None,
        inputs: Inputs,
        is_state: bool,
    ) -> Change:
        """One component of an overlay. A state saves what it replaces."""
        if known := self._known.get(key := (parts, value or name, inputs, is_state)):
            return known
        old = saved = parts.get(name)
        if found := self._edits.get(edit_key := (id(old), *key[1:])):
            return self._keep(key, parts, found[0])
        component, keys = self._components[name], None
        new = None if value is None else value.assemble(iter(inputs))
        if new is not None and isinstance(component.field, Record) and not component.replaces:
            if old is not None:
                keys, saved = list(new), SavedFields({field: old[field] for field in new})
            new = {**(component.field.defaults if old is None else old), **new}
            if missing := component.field.fields.keys() - new.keys():
                raise Fault(f"{name} needs '{min(missing)}', which {prefab.name} does not give")
            new = component.field.check(new)
        change = self.put(parts, name, new, keys)
        if not is_state and inputs and self._is_first_sight(value, inputs):
            return change
        saved = self._share(saved) if is_state else _AS_BEFORE
        return self._keep(key, parts, self._keep_edit(edit_key, old, change, saved)[0])

    def restore(self, parts: Parts, name: str) -> Change:
        """Put back one component that the state has replaced."""
        if known := self._known.get(key := (parts, name)):
            return known
        old, saved, own = parts.get(name), parts.saved[name], {}
        if type(saved) is OwnSavedFields:
            own, saved = saved.in_columns, saved.shared
        if not (found := self._edits.get(edit_key := (id(old), id(saved), name))):
            if isinstance(saved, SavedFields):
                change = self.put(parts, name, {**parts[name], **saved}, saved)
            else:
                change = self.put(parts, name, saved)
            found = self._keep_edit(edit_key, (old, saved), change, _NOTHING)
        if not own:
            return self._keep(key, parts, found[0])
        # Its own values go only into the columns, so that it shares its parts again.
        self._world.fields_set.update(own)
        writes = dict([*found[0].writes, (LAG, FIELD_LAG)])
        for field, value in own.items():
            writes.update(FIELD_COLUMNS[name][field].writes(value))
        return self._made(parts, found[0], [*writes.items()])

    def _is_first_sight(self, source: Hashable, new: Hashable) -> bool:
        """A value that comes only once, as a random one does, is not worth remembering."""
        if (code := hash((source, new))) in self._sighted:
            return False
        if len(self._sighted) >= _MOST_SIGHTED:
            self._sighted.clear()
        self._sighted.add(code)
        return True

    def _keep_edit(
        self, key: Hashable, old: Any, change: Change, saved: Any = _AS_BEFORE
    ) -> tuple[_Edit, Any]:
        if len(self._edits) >= _REMEMBERED:
            self._edits.clear()
            self._shared_values.clear()
        edit = _Edit(change.component, self._share(change.value), change.writes, saved)
        found = self._edits[key] = edit, old
        return found

    def _keep(self, key: Hashable, before: Parts, edit: _Edit) -> Change:
        if len(self._known) >= min(_REMEMBERED + _FOR_EACH_ENTITY * self._world.count, _MOST_KNOWN):
            self._known.clear()
            self._shared_parts.clear()
        change = self._known[key] = self._made(before, edit, edit.writes)
        return change

    def _made(self, before: Parts, edit: _Edit, writes: list[tuple[int, float]]) -> Change:
        component, value, _, saved = edit
        name = component.name
        parts = before.with_value(name, value, self._bits[name])
        if saved is not _AS_BEFORE:
            parts.saved = before.saved | {name: saved}
            if saved is _NOTHING:
                del parts.saved[name]
        # Shared parts keep their values alive, so the ids of those stay their own.
        values = *parts.values(), *parts.saved.values()
        likeness = parts.membership, *map(id, values), *parts, *parts.saved
        parts = self._shared_parts.setdefault(likeness, parts)
        return Change(parts, component, value, writes, len(parts) - len(before))

    def _share(self, value: Any) -> Any:
        """The one object that stands for all that equal this value."""
        try:
            items = (*value, *value.values()) if isinstance(value, dict) else (value,)
            likeness: Any = type(value), items
            return self._shared_values.setdefault(likeness, value)
        except TypeError:  # a record within a record has no hash
            return value
