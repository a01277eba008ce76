"""Custom properties as the values of variables."""

from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from ecsarcade import revisions
from ecsarcade.formats.elements import Element
from ecsarcade.loading.level_files.tiled.remarks import Remarks
from ecsarcade.schema import limits, operations
from ecsarcade.schema.errors import Fault, Place, suggest
from ecsarcade.schema.expressions import expression
from ecsarcade.schema.nodes import Scalar
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.types import ANY, ENTITY, NAME, Type, type_of
from ecsarcade.schema.values import Value, constant

#: Properties that speak to the reader, unless a type has a variable of that name.
OWN_PROPERTIES = ("merge", "layer")


class Link(NamedTuple):
    """Stands for the entity that an object spawns."""

    id: int
    place: Place


@dataclass
class Variables:
    values: dict[str, Value] = field(default_factory=dict)
    #: A `Link`, or a list that holds some. They are set once every object has spawned.
    links: dict[str, Any] = field(default_factory=dict)


def read_variables(
    owner: str, types: dict[str, Type], given: dict[str, Element], remarks: Remarks
) -> Variables:
    found, waiting = Variables(), [*given.items()]
    for name, element in waiting:
        if name in types:
            read = partial(_value, name, element, types[name])
            value = remarks.attempt(read, element.place, "this property is ignored")
            if isinstance(value, Value):
                found.values[name] = value
            elif value is not None:
                found.links[name] = value
        elif is_class(element) and revisions.reads_maps_in_full():
            members = ((f"{name}_{key}", each) for key, each in _members(element).items())
            waiting += [(key, each) for key, each in members if key not in given]
        elif name not in OWN_PROPERTIES and not remarks.is_full:
            hint = suggest(name, types) or "; declare it in its vars"
            message = f"this property is ignored: {owner} has no variable '{name[:60]}'"
            remarks.warn(element.place, message + hint, 1)
    return found


def can_set(name: str, element: Element, variables: dict[str, Any]) -> bool:
    is_for_members = is_class(element) and any(key.startswith(f"{name}_") for key in variables)
    return name in variables or is_for_members


def is_class(element: Element) -> bool:
    return element.values.get("type") == "class" or isinstance(element.values.get("value"), Element)


def links_in(value: Any) -> list[Link]:
    if isinstance(value, Link):
        return [value]
    return [link for item in value for link in links_in(item)] if type(value) is tuple else []


def _members(element: Element) -> dict[str, Element]:
    if isinstance(value := element.values.get("value"), Element):  # JSON gives them no types
        return {n: Element(value.place_of(n), {"value": v}) for n, v in value.values.items()}
    return element.properties


def _value(name: str, element: Element, wanted: Type, scope: Scope) -> Value | Any:
    """With links in it, it is no `Value` yet."""
    written, text = element.text("type", "string"), element.values.get("value", "")
    is_text = isinstance(text, str) and written not in _NOT_TEXTS
    if is_text and wanted not in (NAME, ANY):
        return expression(Scalar(element.place, text, ">"), scope, wanted)
    value = _plain(element)
    if isinstance(value, Link):
        if wanted in (ENTITY, ANY):
            return value
        value = float(value.id)
    if wanted not in (ANY, type_of(value)):
        shown = "a list" if type(value) is tuple else operations.mention(value)
        raise Fault(f"'{name}' holds {wanted}, so it cannot be {shown}")
    operations.weigh(value)
    return value if links_in(value) else constant(value)


_NOT_TEXTS = ("int", "float", "bool", "color", "object", "list", "class")


def _plain(element: Element, depth: int = 0) -> Any:
    value, written = element.values.get("value", ""), element.text("type", "string")
    if depth > limits.LIST_DEPTH:
        raise Fault(f"lists lie more than {limits.LIST_DEPTH} deep in each other (the list limit)")
    if is_class(element):
        members = _members(element)
        if not members.keys() <= {"x", "y"}:
            raise Fault("a class fills one variable only if its members are x and y")
        return tuple(members[a].number("value", most=1e300) if a in members else 0.0 for a in "xy")
    if written == "list" or isinstance(value, list):
        items = value if isinstance(value, list) else element.children("items")
        typed = (
            i if isinstance(i, Element) else Element(element.place, {"value": i}) for i in items
        )
        return tuple(_plain(item, depth + 1) for item in typed)
    if value is None:
        raise Fault("it has no value")
    if written == "bool" or isinstance(value, bool):
        return value != "" and element.flag("value")
    if written == "object":
        return Link(element.whole("value", most=2**32) if value != "" else 0, element.place)
    if written in ("int", "float") or not isinstance(value, str):
        return element.number("value", most=1e300) if value != "" else 0.0
    return element.color("value") or "" if written == "color" else operations.text(value)
