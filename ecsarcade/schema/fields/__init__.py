"""Field types. One declaration drives loading, checking, the JSON Schema and the reference."""

from ecsarcade.schema.fields.base import REQUIRED, Field, JsonSchema
from ecsarcade.schema.fields.compound import (
    ListOf,
    MapOf,
    Record,
    is_removal,
    nullable,
    unknown_key,
)
from ecsarcade.schema.fields.simple import (
    Boolean,
    BoundedVector,
    Choice,
    Color,
    Expression,
    KindOrBoard,
    Name,
    Number,
    Seconds,
    TemplateText,
    Text,
    Vector,
)

__all__ = [
    "REQUIRED",
    "Boolean",
    "BoundedVector",
    "Choice",
    "Color",
    "Expression",
    "Field",
    "JsonSchema",
    "KindOrBoard",
    "ListOf",
    "MapOf",
    "Name",
    "Number",
    "Record",
    "Seconds",
    "TemplateText",
    "Text",
    "Vector",
    "is_removal",
    "nullable",
    "unknown_key",
]
