"""How compiled code holds values, and reads an entity's columns."""

from typing import Any, NamedTuple

from ecsarcade.compiler.source import WORLD, Source
from ecsarcade.core.entity import Entity
from ecsarcade.core.prefab import Prefab
from ecsarcade.schema import operations
from ecsarcade.schema.errors import Place
from ecsarcade.schema.tree import Tree
from ecsarcade.schema.types import Type
from ecsarcade.schema.values import Frame

#: In a loop over entities, the name of self's `cells`.
HELD_CELLS = "cells"


class Pair(NamedTuple):
    """A vector as two numbers, so that no tuple is made for it."""

    x: str
    y: str


#: The source of a value: a name or a literal, which can be used any number of times.
Operand = str | Pair


def boxed(operand: Operand) -> str:
    return f"({operand.x}, {operand.y})" if isinstance(operand, Pair) else operand


class Writer(Source):
    """`prefab` is the type of self, if that is certain."""

    def __init__(self, place: Place, prefab: Prefab | None, is_in_rule: bool) -> None:
        super().__init__(place)
        self.prefab, self.is_in_rule = prefab, is_in_rule
        #: The columns that a loop over entities holds in names of their own.
        self.held_columns: dict[int, str] = {}
        #: The bare names that are not in the dict of names, by key.
        self.locals: dict[str, Operand] = {}
        #: The names that hold a board's value or `None`, each with the type of that board's.
        self.cell_values: dict[Operand, Type] = {}
        #: For the cell of each scan: its board, and the name of its index. See `boards`.
        self.scans: dict[Operand | None, tuple[str, str]] = {}

    def write(self, tree: Tree) -> Operand:
        """Write the steps that work out a tree."""
        raise NotImplementedError

    def boxed(self, tree: Tree) -> str:
        return boxed(self.write(tree))

    def pair(self, tree: Tree) -> Pair:
        """For a tree that is sure to give a vector."""
        return self.unpacked(self.write(tree))

    def coordinate(self, tree: Tree, axis: int) -> str:
        """One half of `pair`."""
        vector = self.write(tree)
        return vector[axis] if isinstance(vector, Pair) else self.shared(f"{vector}[{axis:d}]")

    def unpacked(self, vector: Operand) -> Pair:
        if isinstance(vector, Pair):
            return vector
        return Pair(self.shared(f"{vector}[0]"), self.shared(f"{vector}[1]"))

    def constant(self, value: Any) -> Operand:
        return Pair(*map(self.bind, value)) if operations.is_vector(value) else self.bind(value)

    def finite(self, source: str) -> str:
        name = self.shared(source)
        self.check(f"{name} - {name}", f"{self.bind(operations.finite)}({name})")
        return name

    def total(self, old: str, amount: str) -> str:
        source = f"{old} + {amount}"
        return self.shared(source) if self.stays_finite("+", old, amount) else self.finite(source)

    def frame(self) -> str:
        return self.shared(f"{self.bind(Frame)}(w, me)") if self.is_in_rule else "f"

    def require_entity(self, value: str, wanted: str) -> None:
        if value != "me":
            refuse = f"{self.bind(operations.entity)}({value}, {self.bind(wanted)})"
            self.check(f"type({value}) is not {self.bind(Entity)}", refuse)

    def cell(self, entity: str, index: int) -> str:
        cells, row = self.shared(f"{entity}.cells", WORLD), self.shared(f"{entity}.row", WORLD)
        if cells == HELD_CELLS:
            return f"{self.held_columns.setdefault(index, f'c{len(self.held_columns)}')}[{row}]"
        return f"{cells}[{index}][{row}]"

    def read_cell(self, entity: str, index: int) -> str:
        return self.shared(self.cell(entity, index), index)

    def write_cell(self, entity: str, index: int, number: str) -> None:
        cell = self.cell(entity, index)
        self.line(f"{cell} = {number}")
        self.forget(index)  # another name may stand for the same entity
        self.remember(cell, number, index)
