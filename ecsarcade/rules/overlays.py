"""Reads components: a type's own, and those that a state or a spawn lays over them."""

from ecsarcade.core.feature import Component
from ecsarcade.core.prefab import Overlay
from ecsarcade.core.registry import Registry
from ecsarcade.schema.fields import Record, is_removal, unknown_key
from ecsarcade.schema.nodes import Map, Node, Scalar, is_blank
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.values import Value, mapped

_COMMONEST = ("shape", "look", "move", "bounce")


def known_component(
    key: Scalar, node: Node, scope: Scope, others: tuple[str, ...]
) -> Component | None:
    """The component that a key names, or None with the mistake reported."""
    registry: Registry = scope.vocabulary.registry
    component = registry.components.get(key.text)
    if component is None:
        scope.error(key.place, _unknown(key.text, registry, others))
    elif is_blank(node):
        field = component.field
        is_optional = isinstance(field, Record) and len(field.defaults) == len(field.fields)
        advice = f"write {component.field.summary()}" + (", or {} for the defaults" * is_optional)
        scope.error(key.place, f"'{key.text}' has no value; {advice}")
        return None
    return component


def _unknown(name: str, registry: Registry, others: tuple[str, ...]) -> str:
    for component in sorted(registry.components.values(), key=lambda c: c.name not in _COMMONEST):
        if isinstance(component.field, Record) and name in component.field.fields:
            return f"unknown component '{name}'; did you mean {component.name}: {{{name}: …}}?"
    if name in ("at", "position", "x", "y"):
        return f"a type has no '{name}'; give it where it is placed: {{type: …, at: [x, y]}}"
    if name in ("on", "do"):
        return f"'{name}' belongs to a rule; list rules under 'rules:', each starting with '- on:'"
    return unknown_key(name, [*registry.components, *others], "component")


def read_components(bag: Map, scope: Scope, others: tuple[str, ...]) -> dict[str, Value]:
    """In the order written, since one may read another."""
    components = {}
    for key, node in bag.without(*others).entries():
        component = known_component(key, node, scope, others)
        if component and not is_removal(node):
            components[key.text] = component.field.parse(node, scope)
    return components


def read_overlay(bag: Map, scope: Scope, base: frozenset[str], in_state: bool) -> Overlay:
    """`base` names the components that are there already, so that one field is enough."""
    overlay: Overlay = {}
    for key, node in bag.entries():
        if in_state and key.text in ("vars", "tags", "states", "extends", "abstract"):
            scope.error(
                key.place, f"a state holds components and rules; '{key.text}' goes on the type"
            )
            continue
        component = known_component(key, node, scope, ("rules",) * in_state)
        if component is None:
            continue
        field = component.field
        if in_state and not component.in_states:
            advice = (
                "set it in an 'enter' rule" if key.text == "velocity" else "use an 'after' rule"
            )
            scope.error(key.place, f"'{key.text}' is not allowed in a state; {advice}")
        elif is_removal(node) or (isinstance(field, Record) and _is_false(node)):
            if component.in_states:
                overlay[key.text] = None
        else:
            if isinstance(field, Record) and not component.replaces and key.text in base:
                overlay[key.text] = _changes(field, node, scope)
            else:
                overlay[key.text] = field.parse(node, scope)
            scope.vocabulary.note_use("component", key.text, key.place)
    return overlay


def _changes(record: Record, node: Node, scope: Scope) -> Value:
    """Only the fields that are written. `null` takes one back to its default."""
    value = record.partial().parse(node, scope)
    written = node.values if isinstance(node, Map) else {}
    removed = {n: v for n, v in record.defaults.items() if n in written and is_removal(written[n])}
    return mapped(value, lambda fields: fields | removed, node.place) if removed else value


def _is_false(node: Node) -> bool:
    return isinstance(node, Scalar) and node.text == "false"
