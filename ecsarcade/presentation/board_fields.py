"""The section `boards`. It is here because a value has a look."""

from typing import Any

from ecsarcade.core.feature import Feature, Section
from ecsarcade.presentation.look import LOOK_FIELD
from ecsarcade.schema import limits
from ecsarcade.schema.boards import MOST_VALUES, SECTION, Layout
from ecsarcade.schema.errors import Fault
from ecsarcade.schema.fields import Boolean, Expression, MapOf, Number, Record, Vector
from ecsarcade.schema.fields.base import JsonSchema
from ecsarcade.schema.nodes import Map, Node, is_blank
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.types import NUMBER, VECTOR, Point, either
from ecsarcade.schema.values import Value

_LARGEST_CELL = 1024
_LOOK_KEYS = (
    *("color", "sprite", "animation", "frame", "playing", "tint", "alpha"),
    *("outline", "outline_width", "hollow", "rounded", "bevel", "shaded", "gradient"),
)


def _size(size: Point) -> Point:
    if min(size) < 1 or not all(side.is_integer() for side in size):
        raise Fault("a board's size is its columns and rows: two whole numbers from 1")
    if size[0] * size[1] > limits.MAP_CELLS:
        raise Fault(f"past the board size limit of {limits.MAP_CELLS:,} cells; use larger cells")
    return size


def _cell(cell: float | Point) -> Point:
    sides = cell if isinstance(cell, tuple) else (cell, cell)
    if not all(1 <= side <= _LARGEST_CELL and side.is_integer() for side in sides):
        raise Fault(f"a cell's side is a whole number of pixels, from 1 to {_LARGEST_CELL:,}")
    return sides


def _origin(origin: Point) -> Point:
    if max(map(abs, origin)) > limits.FIELD_SIDE:
        raise Fault(f"an origin lies within the size limit of {limits.FIELD_SIDE:,} pixels")
    return origin


def _layout(given: dict[str, Any]) -> Layout:
    (columns, rows), values = given["size"], given["values"]
    looks = (value["look"] and LOOK_FIELD.defaults | value["look"] for value in values.values())
    return Layout(
        *(int(columns), int(rows), given["cell"], given["origin"], given["layer"], tuple(values)),
        solids=frozenset(name for name, value in values.items() if value["solid"]),
        looks=tuple(looks),
    )


def _some(values: dict[str, Any]) -> dict[str, Any]:
    if not 1 <= len(values) <= MOST_VALUES:
        raise Fault(f"a board has from 1 to {MOST_VALUES} values, as in {{empty: {{}}}}")
    return values


class _Cell(Expression):
    def json_schema(self) -> JsonSchema:
        return {"type": ["number", "array", "string"]}


class _Value(Record):
    def read(self, node: Node, scope: Scope) -> Value:
        return super().read(Map(node.place) if is_blank(node) else node, scope)


_LOOK = type(LOOK_FIELD)(
    {key: LOOK_FIELD.fields[key] for key in _LOOK_KEYS},
    "How its cells are drawn: as a box, or a sprite stretched to fit. With none, they are not.",
    None,
    shorthand="color",
)
_VALUE = _Value(
    {
        "look": _LOOK.fixed(),
        "solid": Boolean("It stops bouncers, walkers and grid movers.", False).fixed(),
    }
)
BOARD = Record(
    {
        "size": Vector("Columns and rows.").fixed().then(_size),
        "cell": _Cell(either(NUMBER, VECTOR), "A cell's side, or its width and height, in pixels.")
        .fixed()
        .then(_cell),
        "origin": Vector("The top-left corner of the first cell.", (0, 0)).fixed().then(_origin),
        "layer": Number("It lies just under the entities of this layer.", 0).fixed(),
        "values": MapOf(
            _VALUE, "What a cell can hold, by name. The first fills it at each level's start."
        ).then(_some),
    },
    "A grid of cells that each hold one value. `NAME[[column, row]]` reads or sets one.",
).then(_layout)

FEATURE = Feature("board section", sections=[Section(SECTION, "board", BOARD)])
