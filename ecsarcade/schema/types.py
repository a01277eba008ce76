"""The types of expressions, as far as they are known at load.

At run time a number is a float, a boolean a bool, a name or a text a str, a list a tuple (so
assignment needs no copy), a record a `RecordValue`, an entity a `Referent`, and `none` is None.
"""

from collections.abc import Iterable, Iterator, Mapping, MutableMapping
from dataclasses import dataclass
from typing import Any

#: A place, a size or a velocity: a vector, as it is at run time.
Point = tuple[float, float]


class Referent:
    """What expressions know of an entity."""

    __slots__ = ()
    id: int

    @property
    def vars(self) -> MutableMapping[str, Any]:
        raise NotImplementedError

    @property
    def type(self) -> str:
        raise NotImplementedError

    def set_variable(self, name: str, value: Any) -> None:
        raise NotImplementedError


class RecordValue(Mapping[str, Any]):
    """It never changes. `operations.new_record` makes one, and measures it as it would a list."""

    __slots__ = ("depth", "fields", "weight")

    def __init__(self, fields: dict[str, Any], weight: int, depth: int) -> None:
        self.fields, self.weight, self.depth = fields, weight, depth

    def __getitem__(self, name: str) -> Any:
        return self.fields[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.fields)

    def __len__(self) -> int:
        return len(self.fields)

    def __eq__(self, other: object) -> bool:
        return self.fields == (other.fields if type(other) is RecordValue else other)

    def __hash__(self) -> int:
        return hash(frozenset(self.fields.items()))

    def __repr__(self) -> str:
        return repr(self.fields)


@dataclass(frozen=True)
class Type:
    base: str
    of: str | None = None  # a name's category, or an entity's kind
    item: "Type | None" = None
    options: tuple["Type", ...] = ()
    fields: tuple[tuple[str, "Type"], ...] = ()  # a record's, if they are known

    def __str__(self) -> str:
        if self.options:
            return " or ".join(map(str, self.options))
        if self.base == "name" and self.of:
            return f"a {self.of}" if self.of != "type" else "an entity type"
        return _PHRASES[self.base]


_PHRASES = {
    "any": "any value",
    "number": "a number",
    "boolean": "true or false",
    "condition": "a condition",
    "name": "a name",
    "list": "a list",
    "vector": "a vector [x, y]",
    "entity": "an entity",
    "record": "a record",
}

ANY = Type("any")
NUMBER = Type("number")
BOOLEAN = Type("boolean")
CONDITION = Type("condition")
NAME = Type("name")
LIST = Type("list", item=ANY)
VECTOR = Type("vector", item=NUMBER)
ENTITY = Type("entity")
RECORD = Type("record")


def name_of(category: str) -> Type:
    return Type("name", of=category)


def list_of(item: Type) -> Type:
    return Type("list", item=item)


def entity_of(kind: str | None) -> Type:
    return Type("entity", of=kind)


def record_type(fields: dict[str, Type]) -> Type:
    return Type("record", fields=tuple(sorted(fields.items())))


def either(*options: Type) -> Type:
    return Type("either", options=options)


def is_list(type_: Type) -> bool:
    return type_.item is not None


def common(types: Iterable[Type]) -> Type:
    """The narrowest type that covers all of these."""
    distinct = set(types)
    if len(distinct) == 1:
        return distinct.pop()
    if distinct and all(map(is_list, distinct)):
        return list_of(common(each.item or ANY for each in distinct))
    bases = {each.base for each in distinct}
    return Type(bases.pop()) if len(bases) == 1 else ANY


def widened(type_: Type) -> Type:
    """The type that a variable takes from its default."""
    return LIST if is_list(type_) else Type(type_.base, fields=type_.fields)


def type_of(value: object) -> Type:
    if value is None or isinstance(value, Referent):
        return ENTITY
    if isinstance(value, str):  # a look's text is a subclass
        return NAME
    return {float: NUMBER, bool: BOOLEAN, tuple: LIST, RecordValue: RECORD}[type(value)]


def always_fits(actual: Type, expected: Type) -> bool:
    if expected.options:
        return any(always_fits(actual, option) for option in expected.options)
    if expected.base in ("any", "condition"):
        return True
    if expected.base == "list":
        return is_list(actual) and always_fits(actual.item or ANY, expected.item or ANY)
    if expected.base == "name" and expected.of:
        return actual == expected
    return actual.base == expected.base


def may_fit(actual: Type, expected: Type) -> bool:
    if expected.options:
        return any(may_fit(actual, option) for option in expected.options)
    if actual.base == "any" or expected.base in ("any", "condition"):
        return True
    if actual.item and expected.item:
        return may_fit(actual.item, expected.item)
    return actual.base == expected.base


def list_type(items: list[Type]) -> Type:
    return VECTOR if items == [NUMBER, NUMBER] else list_of(common(items))
