"""Fields that hold other fields: lists, maps and records."""

import copy
from typing import Any, Self

from ecsarcade.schema.errors import Fault, suggest
from ecsarcade.schema.fields.base import REQUIRED, Field, JsonSchema
from ecsarcade.schema.fields.simple import Text
from ecsarcade.schema.nodes import Broken, Map, Node, Scalar, Seq, is_blank, is_null
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.values import INVALID, Value, constant, record_of, tuple_of


class ListOf(Field):
    """Gives a tuple. With `single`, one item may stand without brackets."""

    def __init__(
        self, item: Field, doc: str = "", default: Any = REQUIRED, *, single: bool = False
    ) -> None:
        super().__init__(doc, default)
        self.item, self.single = item, single

    def read(self, node: Node, scope: Scope) -> Value:
        if not isinstance(node, Seq) and not self.single:
            advice = "; start each item with '- '" if isinstance(node, Map) else ""
            raise Fault(f"{self.wrong(node)}{advice}")
        nodes = node.items if isinstance(node, Seq) else [node]
        return tuple_of([self.item.parse(item, scope) for item in nodes])

    def summary(self) -> str:
        return f"a list, each {self.item.summary()}"

    def json_schema(self) -> JsonSchema:
        many = {"type": "array", "items": self.item.described_schema()}
        return {"anyOf": [many, self.item.json_schema()]} if self.single else many


class MapOf(Field):
    """Gives a dict. `key` checks each key, which must then be constant."""

    def __init__(
        self, value: Field, doc: str = "", default: Any = REQUIRED, *, key: Field | None = None
    ) -> None:
        super().__init__(doc, default)
        self.key, self.value = (key or Text()).fixed(), value

    def read(self, node: Node, scope: Scope) -> Value:
        if not isinstance(node, Map):
            raise self.wrong(node)
        keys = [self.key.parse(key, scope) for key in node.keys.values()]
        given = {name: value for name, value in node.values.items() if not is_removal(value)}
        result = record_of({name: self.value.parse(value, scope) for name, value in given.items()})
        return INVALID if INVALID in keys else result

    def summary(self) -> str:
        return f"a map, each value {self.value.summary()}"

    def json_schema(self) -> JsonSchema:
        return {"type": "object", "additionalProperties": nullable(self.value.described_schema())}


class Record(Field):
    """A map of declared fields. Gives a dict, with defaults filled in.

    `shorthand` names the field that a bare value stands for, as in `spawn: ball`.
    """

    def __init__(
        self,
        fields: dict[str, Field],
        doc: str = "",
        default: Any = REQUIRED,
        *,
        shorthand: str | None = None,
    ) -> None:
        super().__init__(doc, default)
        self.fields, self.shorthand = fields, shorthand
        self.defaults = {n: f.default for n, f in fields.items() if f.default is not REQUIRED}
        self._is_partial = False

    def partial(self) -> Self:
        """This record, giving only the fields that are written."""
        twin = copy.copy(self)
        twin._is_partial, twin._checks = True, []
        return twin

    def expand(self, node: Node) -> Node:
        """The long form of a shorthand."""
        if self.shorthand is None or isinstance(node, Map | Broken) or is_null(node):
            return node
        return Map(
            node.place, {self.shorthand: node}, {self.shorthand: Scalar(node.place, self.shorthand)}
        )

    def parts(self, node: Node, scope: Scope) -> dict[str, Value]:
        """The fields that are written, each parsed; a mistake gives an `INVALID` one."""
        node = self.expand(node)
        if not isinstance(node, Map):
            raise self.wrong(node)
        parts = {}
        for key, value in node.entries():
            if key.text not in self.fields:
                scope.error(key.place, unknown_key(key.text, list(self.fields)))
                parts[key.text] = INVALID
            elif is_blank(value):
                advice = f"write {self.fields[key.text].summary()} after the colon"
                scope.error(key.place, f"'{key.text}' has no value; {advice}, or indent it below")
                parts[key.text] = INVALID
            elif not is_null(value):
                parts[key.text] = self.fields[key.text].parse(value, scope)
        missing = [name for name in self.fields if name not in parts and name not in self.defaults]
        if missing and not self._is_partial and self.fields.keys() >= parts.keys():
            if INVALID not in parts.values() and not (scope.me and scope.me.abstract):
                wanted = self.fields[missing[0]].summary()
                scope.error(node.place, f"'{missing[0]}' is missing; add it, with {wanted}")
            parts[missing[0]] = INVALID
        return parts

    def read(self, node: Node, scope: Scope) -> Value:
        parts = self.parts(node, scope)
        if not self._is_partial:
            parts |= {name: constant(v) for name, v in self.defaults.items() if name not in parts}
        return record_of(parts)

    def summary(self) -> str:
        names = list(self.fields)
        return "a map {" + ", ".join(f"{n}: …" for n in names[:3]) + (", …}" if names[3:] else "}")

    def json_schema(self) -> JsonSchema:
        # Nothing is marked as required, since a parent or a mod may supply it.
        properties = {name: nullable(f.described_schema()) for name, f in self.fields.items()}
        long = {"type": "object", "properties": properties, "additionalProperties": False}
        if self.shorthand:
            return {"anyOf": [long, self.fields[self.shorthand].json_schema()]}
        return long


def is_removal(node: Node) -> bool:
    """An explicit `null` that had nothing to remove."""
    return is_null(node) and not is_blank(node)


def unknown_key(key: str, known: list[str], what: str = "key") -> str:
    if ":" in key and key.partition(":")[0] in known:
        return f"put a space after the colon: '{key.replace(':', ': ', 1)}'"
    return f"unknown {what} '{key[:60]}'{suggest(key, known)}"


def nullable(schema: JsonSchema) -> JsonSchema:
    described = {"description": schema["description"]} if "description" in schema else {}
    bare = {key: value for key, value in schema.items() if key != "description"}
    return {"anyOf": [bare, {"type": "null"}]} | described
