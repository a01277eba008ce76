"""A list of points that may be written out or worked out."""

from typing import Any

from ecsarcade.schema.expressions import expression
from ecsarcade.schema.fields.base import REQUIRED, JsonSchema
from ecsarcade.schema.fields.compound import ListOf
from ecsarcade.schema.fields.simple import Vector
from ecsarcade.schema.nodes import Node, Scalar
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.types import VECTOR, list_of
from ecsarcade.schema.values import Value


class PointList(ListOf):
    def __init__(self, doc: str = "", default: Any = REQUIRED) -> None:
        super().__init__(Vector(), doc, default)

    def read(self, node: Node, scope: Scope) -> Value:
        if isinstance(node, Scalar):
            return expression(node, scope, list_of(VECTOR))
        return super().read(node, scope)

    def summary(self) -> str:
        return "a list of points [x, y], or an expression that gives one"

    def json_schema(self) -> JsonSchema:
        return {"anyOf": [super().json_schema(), {"type": "string"}]}
