"""Field types. One declaration drives loading, checking, the JSON Schema and the reference."""

import copy
import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any, Self

from ecsarcade.schema import types
from ecsarcade.schema.errors import ContentError, Fault, suggest
from ecsarcade.schema.expressions import expression
from ecsarcade.schema.nodes import Broken, Map, Node, Scalar, Seq, describe, is_blank, is_null
from ecsarcade.schema.operations import show
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.templates import template
from ecsarcade.schema.types import Type
from ecsarcade.schema.values import INVALID, Value, constant, mapped, record_of, tuple_of

REQUIRED: Any = object()
JsonSchema = dict[str, Any]


class Field:
    """Reads one node. Subclasses write `read`, and may raise `Fault` or `ContentError` in it."""

    type: Type | None = None  # set when expressions can read the field

    def __init__(self, doc: str = "", default: Any = REQUIRED, *, settable: bool = False) -> None:
        self.doc = doc
        self.default = default
        self.settable = settable
        self.must_be_constant = False
        self._checks: list[Callable[[Any], Any]] = []

    def read(self, node: Node, scope: Scope) -> Value:
        raise NotImplementedError

    def json_schema(self) -> JsonSchema:
        return {}

    def summary(self) -> str:
        """What to write here, in a few words."""
        return str(self.type or "any value")

    def then(self, check: Callable[[Any], Any]) -> Self:
        """This field, with each result passed through `check`, which may raise `Fault`."""
        twin = copy.copy(self)
        twin._checks = [*self._checks, check]
        return twin

    def fixed(self) -> Self:
        """This field, taking only what can be worked out at load."""
        twin = copy.copy(self)
        twin.must_be_constant = True
        return twin

    def optional(self, doc: str) -> Self:
        """This field with another description, and with no need to write it."""
        twin = copy.copy(self)
        twin.doc, twin.default = doc, None if self.default is REQUIRED else self.default
        return twin

    def check(self, value: Any) -> Any:
        for check in self._checks:
            value = check(value)
        return value

    def parse(self, node: Node, scope: Scope) -> Value:
        """Mistakes go to the scope's report, and the result is then `INVALID`."""
        if isinstance(node, Broken):
            return INVALID
        try:
            value = self.read(node, scope)
            if self.must_be_constant and not value.constant and value is not INVALID:
                raise Fault("this must be known at load; write it with no variable and no chance")
            return mapped(value, self.check, node.place) if self._checks else value
        except Fault as fault:
            scope.error(node.place, str(fault))
        except ContentError as error:
            scope.vocabulary.report.include(error)
        return INVALID

    def described_schema(self) -> JsonSchema:
        return self.json_schema() | ({"description": self.doc} if self.doc else {})

    def wrong(self, node: Node) -> Fault:
        return Fault(f"expected {self.summary()}, not {describe(node)}")


class Expression(Field):
    """An expression of one type."""

    type: Type

    def __init__(
        self, type_: Type, doc: str = "", default: Any = REQUIRED, *, settable: bool = False
    ) -> None:
        super().__init__(doc, default, settable=settable)
        self.type = type_

    def read(self, node: Node, scope: Scope) -> Value:
        return expression(node, scope, self.type)

    def json_schema(self) -> JsonSchema:
        literal = {"number": "number", "boolean": "boolean", "vector": "array", "list": "array"}
        if self.type.base in literal:
            return {"type": [literal[self.type.base], "string"]}
        return {"type": ["string", "number", "boolean", "array"]}


class Number(Expression):
    def __init__(
        self,
        doc: str = "",
        default: Any = REQUIRED,
        *,
        least: float = -math.inf,
        most: float = math.inf,
        above: float | None = None,
        whole: bool = False,
        settable: bool = False,
    ) -> None:
        default = float(default) if type(default) is int else default
        super().__init__(types.NUMBER, doc, default, settable=settable)
        self.least, self.most, self.above, self.whole = least, most, above, whole
        if whole or above is not None or least > -math.inf or most < math.inf:
            self._checks.append(self._within_range)

    def _within_range(self, value: float) -> float:
        too_low = value < self.least or (self.above is not None and value <= self.above)
        if too_low or value > self.most or (self.whole and not value.is_integer()):
            raise Fault(f"expected {self.summary()}, not {show(value)}")
        return value

    def summary(self) -> str:
        bounds = []
        if self.above is not None:
            bounds.append(f"above {self.above:,}")
        if self.least > -math.inf:
            bounds.append(f"from {self.least:,}")
        if self.most < math.inf:
            bounds.append(f"up to {self.most:,}")
        return " ".join(["a whole number" if self.whole else "a number", *bounds])


class Seconds(Number):
    """A wait. Only a written one must not be negative: one that counts down just lasts a tick."""

    def read(self, node: Node, scope: Scope) -> Value:
        value = super().read(node, scope)
        if value.constant and value.fixed < 0:
            raise Fault(f"expected {self.summary()}, not {show(value.fixed)}")
        return value

    def summary(self) -> str:
        return "a number from 0"


class Boolean(Expression):
    def __init__(self, doc: str = "", default: Any = REQUIRED, *, settable: bool = False) -> None:
        super().__init__(types.BOOLEAN, doc, default, settable=settable)


class Vector(Expression):
    def __init__(self, doc: str = "", default: Any = REQUIRED, *, settable: bool = False) -> None:
        default = tuple(map(float, default)) if isinstance(default, tuple) else default
        super().__init__(types.VECTOR, doc, default, settable=settable)


class Name(Expression):
    """A declared name of a category: kind, type, state, level, control, colour, or a section's."""

    def __init__(
        self, category: str, doc: str = "", default: Any = REQUIRED, *, settable: bool = False
    ) -> None:
        super().__init__(types.name_of(category), doc, default, settable=settable)


class Color(Name):
    """A CSS name or "#rrggbb", kept as text; `colors.rgb` turns it into numbers."""

    def __init__(self, doc: str = "", default: Any = REQUIRED, *, settable: bool = False) -> None:
        super().__init__("colour", doc, default, settable=settable)


class Choice(Expression):
    """One of a few fixed words, or an expression that gives one."""

    def __init__(
        self, words: str, doc: str = "", default: Any = REQUIRED, *, settable: bool = False
    ) -> None:
        self.words = tuple(words.split())
        self._category = f"choice of {', '.join(self.words)}"
        super().__init__(types.NAME, doc, default, settable=settable)
        self._checks.append(self._is_listed)

    def _is_listed(self, word: str) -> str:
        if word not in self.words:
            raise Fault(f"'{word}' is not allowed here{suggest(word, self.words)}")
        return word

    def read(self, node: Node, scope: Scope) -> Value:
        if not isinstance(node, Scalar) or is_null(node):
            raise self.wrong(node)
        if node.text.isidentifier() and node.text not in scope.locals:
            return constant(node.text, types.NAME)
        names = scope.vocabulary.names
        vocabulary = replace(scope.vocabulary, names=copy.copy(names))
        vocabulary.names[self._category] = dict.fromkeys(self.words)
        return expression(node, replace(scope, vocabulary=vocabulary), types.NAME)

    def summary(self) -> str:
        return "one of " + ", ".join(self.words)

    def json_schema(self) -> JsonSchema:
        return {"anyOf": [{"enum": list(self.words)}, {"type": "string", "pattern": r"[ .(\[]"}]}


class Text(Field):
    """Text exactly as written."""

    def read(self, node: Node, scope: Scope) -> Value:
        if isinstance(node, Map) and all(map(is_blank, node.values.values())):
            written = "{" + ", ".join(node.values) + "}"
            raise Fault(f'a text that starts with a brace needs quotes: "{written}"')
        if not isinstance(node, Scalar):
            raise self.wrong(node)
        return constant(node.text, types.NAME)

    def summary(self) -> str:
        return "a text"

    def json_schema(self) -> JsonSchema:
        return {"type": ["string", "number", "boolean"]}


class TemplateText(Text):
    """Text with placeholders. Gives a `Template`, whose `render(frame)` fills them in."""

    type = types.NAME

    def read(self, node: Node, scope: Scope) -> Value:
        super().read(node, scope)
        assert isinstance(node, Scalar)
        return constant(template(node, scope), types.NAME)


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
