"""Fields of one value: numbers, names, vectors and texts."""

import copy
import math
from dataclasses import replace
from typing import Any

from ecsarcade.schema import types
from ecsarcade.schema.errors import Fault, suggest
from ecsarcade.schema.expressions import expression
from ecsarcade.schema.fields.base import REQUIRED, Field, JsonSchema
from ecsarcade.schema.nodes import Map, Node, Scalar, is_blank, is_null
from ecsarcade.schema.operations import show
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.templates import template
from ecsarcade.schema.types import Type
from ecsarcade.schema.values import Value, constant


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
        records = ["object"] * (self.type.base in ("any", "record"))
        return {"type": ["string", "number", "boolean", "array", *records]}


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

    @property
    def is_range(self) -> bool:
        own = getattr(self._checks[0], "__func__", None) if len(self._checks) == 1 else None
        return not self._checks or (own is Number._within_range and not self.whole)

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


class BoundedVector(Vector):
    """Its x and its y each lie between two bounds. `complaint` is the error if they do not."""

    def __init__(
        self, doc: str, default: Any, bounds: tuple[float, float], complaint: str, *, settable: bool
    ) -> None:
        super().__init__(doc, default, settable=settable)
        self._bounds, self._complaint = bounds, complaint
        self._checks.append(self._within_bounds)

    @property
    def is_range(self) -> bool:
        return len(self._checks) == 1

    def _within_bounds(self, vector: types.Point) -> types.Point:
        (least, most), (x, y) = self._bounds, vector
        if not (least <= x <= most and least <= y <= most):
            raise Fault(self._complaint)
        return vector


class Name(Expression):
    """A declared name of a category: kind, type, state, level, control, colour, or a section's."""

    def __init__(
        self, category: str, doc: str = "", default: Any = REQUIRED, *, settable: bool = False
    ) -> None:
        super().__init__(types.name_of(category), doc, default, settable=settable)


class KindOrBoard(Name):
    def __init__(self, doc: str = "", default: Any = REQUIRED) -> None:
        super().__init__("kind", doc, default)

    def read(self, node: Node, scope: Scope) -> Value:
        if isinstance(node, Scalar) and node.text in scope.vocabulary.names["board"]:
            return constant(node.text, self.type)
        return super().read(node, scope)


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
