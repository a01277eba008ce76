"""What expressions know of boards: their layout, and the reading and setting of one cell."""

import ast
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from math import floor
from typing import Any, NoReturn

from ecsarcade.schema.errors import Fault, suggest
from ecsarcade.schema.operations import mention, show
from ecsarcade.schema.tree import Invoke, Tree
from ecsarcade.schema.types import Point, Type, list_of, name_of
from ecsarcade.schema.values import Frame

SECTION = "boards"
BOARD = name_of("board")
#: A value of any board. A call that names its board is checked against that board's.
VALUE = name_of("board value")
MOST_VALUES = 256  # a cell is one byte


def value_type(board: str) -> Type:
    return name_of(f"{board} value")


@dataclass(frozen=True, eq=False)
class Layout:
    """A board as it is declared. A cell holds a *code*: the index of its value."""

    columns: int
    rows: int
    cell: Point
    origin: Point
    layer: float
    values: tuple[str, ...]
    solids: frozenset[str]
    looks: tuple[dict[str, Any] | None, ...] = field(repr=False)

    @cached_property
    def codes(self) -> dict[str, int]:
        return {value: code for code, value in enumerate(self.values)}

    @cached_property
    def by_code(self) -> tuple[str, ...]:
        """For any byte, since a `wait` from before a reload may still write an old code."""
        return self.values + self.values[:1] * (MOST_VALUES - len(self.values))

    @cached_property
    def solid_table(self) -> bytes:
        return bytes([value in self.solids for value in self.by_code])

    def index(self, cell: Point) -> int | None:
        """In reading order. None outside the board."""
        if 0 <= cell[0] < self.columns and 0 <= cell[1] < self.rows:
            return floor(cell[1]) * self.columns + floor(cell[0])
        return None

    def code(self, value: Any) -> int:
        if value not in self.codes:
            hint = suggest(value, self.values) if type(value) is str else ""
            raise Fault(f"this board has no value {mention(value)}{hint}")
        return self.codes[value]


@dataclass(frozen=True, eq=False)
class CellAccess:
    """`name[cell]`. The section is read after some expressions, so the layout is found late."""

    name: str
    sections: Mapping[str, Mapping[str, Any]]

    @property
    def layout(self) -> Layout:
        layout: Layout = self.sections[SECTION][self.name].fixed
        return layout


class ReadCell(CellAccess):
    def __call__(self, frame: Frame, cell: Point) -> str | None:
        index = self.layout.index(cell)
        codes = frame.world.board_codes[self.name]
        return None if index is None else self.layout.by_code[codes[index]]


class SetCell(CellAccess):
    def __call__(self, frame: Frame, cell: Point, value: str) -> None:
        if (index := self.layout.index(cell)) is None:
            self.refuse(cell)
        frame.world.board_codes[self.name][index] = self.layout.code(value)

    def refuse(self, cell: Point) -> NoReturn:
        last = self.layout.columns - 1, self.layout.rows - 1
        raise Fault(
            f"the cell {show(cell)} is outside {self.name}, which goes from [0, 0] to "
            f"{list(last)}; test for 'none' first, or use 'paint'"
        )


def board_read_by(tree: Tree) -> ReadCell | None:
    return tree.run if type(tree) is Invoke and type(tree.run) is ReadCell else None


def parameters_for(board: str, params: list[Type], args: list[ast.expr]) -> list[Type]:
    """A function's, with its values narrowed to those of one board."""
    own = value_type(board)
    return [
        param
        if VALUE not in param.options
        else list_of(own)
        if isinstance(arg, ast.List)
        else Type("either", options=(own, list_of(own)))
        for param, arg in zip(params, args, strict=False)
    ]
