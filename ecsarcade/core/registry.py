"""All that the installed features declare, by name."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from ecsarcade.core.ecs import Processor
from ecsarcade.core.feature import AnyEntity, AnyWorld, Component, Feature
from ecsarcade.core.parts import FIELD_COLUMNS
from ecsarcade.schema.declarations import Property
from ecsarcade.schema.errors import Fault
from ecsarcade.schema.fields import REQUIRED, Field, Record
from ecsarcade.schema.nodes import Node

_PLAIN = frozenset({float, bool, tuple})


class Registry:
    """Of two declarations with one name, the later counts.

    `systems` are the built-in ones, each with its phase.
    """

    def __init__(
        self,
        built_in: Iterable[Feature],
        systems: Iterable[tuple[int, type[Processor]]] = (),
        plugins: Iterable[Feature] = (),
    ) -> None:
        plugins = list(plugins)
        self.features = every = [*map(_marked_as_built_in, built_in), *plugins]
        self.has_plugins = bool(plugins)
        self.components = {c.name: c for f in every for c in f.components}
        in_phases = [*systems, *((s.phase, s) for f in every for s in f.systems)]
        self.systems = [system for _, system in sorted(in_phases, key=lambda pair: pair[0])]
        self.actions = {a.name: a for f in every for a in f.actions}
        self.functions = {fn.name: fn for f in every for fn in f.functions}
        self.triggers = {t.name: t for f in every for t in f.triggers}
        self.sections = {s.name: s for f in every for s in f.sections}
        self.settings = {name: v for f in every for name, v in f.settings.items()}
        self.game_keys = {name: v for f in every for name, v in f.game_keys.items()}
        self.properties = {p.name: p for c in self.components.values() for p in _properties(c)}
        self.properties |= {p.name: p for f in every for p in f.properties}
        self.bits = {name: 1 << i for i, name in enumerate(self.components)}

    def expand(self, name: str, node: Node) -> Node:
        """A component in its long form, so that shorthands merge like maps."""
        component = self.components.get(name)
        if component and isinstance(component.field, Record):
            return component.field.expand(node)
        return node


def _marked_as_built_in(feature: Feature) -> Feature:
    return replace(
        feature,
        actions=[replace(each, is_built_in=True) for each in feature.actions],
        functions=[replace(each, is_built_in=True) for each in feature.functions],
        properties=[replace(each, is_built_in=True) for each in feature.properties],
    )


def _properties(component: Component) -> list[Property]:
    whole = component.field
    if not isinstance(whole, Record):
        return [_property(component, None, whole)] if whole.type else []
    return [_property(component, key, part) for key, part in whole.fields.items() if part.type]


def _property(component: Component, key: str | None, part: Field) -> Property:
    """`self.COMPONENT.KEY`, or `self.COMPONENT` for one that is a single value."""
    name = f"{component.name}.{key}" if key else component.name
    assert part.type is not None
    held = FIELD_COLUMNS.get(component.name, {}).get(key or "")

    def get(entity: AnyEntity) -> Any:
        if held and (value := held.read(entity.cells, entity.row)) is not None:
            return value
        parts = entity.parts_for(component.name)
        if key and component.name in parts:
            value = parts[component.name].get(key)
            if type(value) in _PLAIN:
                return value
        return field_in(parts, component, key, entity.type)

    def set_(world: AnyWorld, entity: AnyEntity, value: Any) -> None:
        world.set_field(entity, built, value)

    needed = None if component.implicit else component.name
    setter = set_ if part.settable else None
    built = Property(name, part.type, get, part.doc, setter, needed, part, source=(component, key))
    return built


def value_in(parts: dict[str, Any], component: Component, type_name: str) -> Any:
    """A component's value, or its default if it is implicit."""
    if component.name in parts:
        return parts[component.name]
    if not component.implicit:
        raise Fault(f"{type_name} has no {component.name} now")
    whole = component.field
    return whole.defaults if isinstance(whole, Record) else whole.default


def field_in(parts: dict[str, Any], component: Component, key: str | None, type_name: str) -> Any:
    value = value_in(parts, component, type_name)
    value = value if key is None else value.get(key)
    if value is None or value is REQUIRED:
        raise Fault(f"{type_name} has no {component.name}{f'.{key}' if key else ''}")
    return "".join(value) if isinstance(value, str) else value
