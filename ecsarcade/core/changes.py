"""Plans each change of a component once, however many entities go through it.

A change depends only on the `Parts` before it and on a few inputs. Equal results are one object,
so a crowd that goes round its states keeps sharing a handful of them.
"""

from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple

from ecsarcade.core.feature import AnyWorld, Component
from ecsarcade.core.parts import FIELD_COLUMNS, Parts, SavedFields
from ecsarcade.core.prefab import Prefab
from ecsarcade.core.registry import Registry, value_in
from ecsarcade.schema.declarations import Property
from ecsarcade.schema.errors import Fault
from ecsarcade.schema.fields import Record
from ecsarcade.schema.values import Value

_REMEMBERED, _MOST_SIGHTED = 2048, 8192
Inputs = tuple[Any, ...]


class Change(NamedTuple):
    parts: Parts  # after it
    component: Component
    value: Any  # None takes the component away
    writes: list[tuple[int, float]]  # columns and their new values
    toggles: int  # 1 if the component comes, -1 if it goes, else 0


class Changes:
    """Forgetting is safe: it costs only time and sharing."""

    def __init__(self, world: AnyWorld, registry: Registry) -> None:
        self._world, self._components, self._bits = world, registry.components, registry.bits
        self._known: dict[Hashable, Change] = {}
        self._shared: dict[Hashable, Any] = {}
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
        self._make_room()
        if alike := self._known.get((value, inputs)):  # only the components before it differ
            after = parts.with_value(name, alike.value, self._bits[name])
            change = Change(after, *alike[1:4], len(after) - len(parts))
        else:
            change = self.put(parts, name, value.assemble(iter(inputs)))
            if type(change.value) is dict:
                self._known[value, inputs] = change
        self._known[key] = change  # no other way leads to the same, so there is nothing to share
        return change

    def set_field(self, parts: Parts, prefab: Prefab, field: Property, new: Any) -> Change:
        if known := self._known.get(key := (parts, field.name, new)):
            return known
        component, name = field.source
        value, old = field.field.check(new), value_in(parts, component, prefab.name)
        if name is not None:
            whole = component.field
            value = whole.check({**(whole.defaults if component.replaces else old), name: value})
        change = self.put(parts, component.name, value, [name])
        return change if self._is_first_sight(field.name, new) else self._keep(key, change)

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
        key = parts, value or name, inputs, is_state
        if key in self._known:
            return self._known[key]
        component, keys = self._components[name], None
        old = saved = parts.get(name)
        new = None if value is None else value.assemble(iter(inputs))
        if new is not None and isinstance(component.field, Record) and not component.replaces:
            if old is not None:
                keys, saved = list(new), SavedFields({field: old[field] for field in new})
            new = {**(component.field.defaults if old is None else old), **new}
            if missing := component.field.fields.keys() - new.keys():
                raise Fault(f"{name} needs '{min(missing)}', which {prefab.name} does not give")
            new = component.field.check(new)
        change = self.put(parts, name, new, keys)
        if is_state:
            change.parts.saved = {**parts.saved, name: self._share(saved)}
        return self._keep(key, change)

    def restore(self, parts: Parts, name: str) -> Change:
        """Put back one component that the state has replaced."""
        key = parts, name
        if key in self._known:
            return self._known[key]
        old = parts.saved[name]
        if isinstance(old, SavedFields):
            change = self.put(parts, name, {**parts[name], **old}, old)
        else:
            change = self.put(parts, name, old)
        change.parts.saved = {other: value for other, value in parts.saved.items() if other != name}
        return self._keep(key, change)

    def _is_first_sight(self, source: Hashable, new: Hashable) -> bool:
        """A value that comes only once, as a random one does, is not worth remembering."""
        if (code := hash((source, new))) in self._sighted:
            return False
        if len(self._sighted) >= _MOST_SIGHTED:
            self._sighted.clear()
        self._sighted.add(code)
        return True

    def _make_room(self) -> None:
        if len(self._known) >= _REMEMBERED:
            self._known.clear()
            self._shared.clear()

    def _keep(self, key: Hashable, change: Change) -> Change:
        self._make_room()
        parts, value = change.parts, self._share(change.value)
        if value is not None:
            parts[change.component.name] = value
        # Whatever is shared keeps its values alive, so their ids stay their own.
        likeness = (
            parts.membership,
            *map(id, parts.values()),
            *parts,
            *map(id, parts.saved.values()),
        )
        parts = self._shared.setdefault((*likeness, *parts.saved), parts)
        change = self._known[key] = Change(parts, change.component, value, *change[3:])
        return change

    def _share(self, value: Any) -> Any:
        """The one object that stands for all that equal this value."""
        try:
            items = (*value, *value.values()) if isinstance(value, dict) else (value,)
            likeness: Any = type(value), items
            return self._shared.setdefault(likeness, value)
        except TypeError:  # a record within a record has no hash
            return value
