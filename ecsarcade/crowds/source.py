"""Builds the source of one function that works on a crowd's columns.

In it, `b` is the batch and `A` its columns. What is known at load to be a number is a float or an
array of floats, so Python's operators serve both; the rest goes through `operations`.
"""

import math
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

import numpy as np

from ecsarcade.compiler.operands import Operand, Pair
from ecsarcade.compiler.source import Source
from ecsarcade.core.prefab import Prefab
from ecsarcade.core.rule import Rule
from ecsarcade.crowds import operations as ops
from ecsarcade.crowds import values
from ecsarcade.crowds.batch import Context, Origin
from ecsarcade.maths.columns import MOST_DIVISOR, remainder
from ecsarcade.schema.errors import Place
from ecsarcade.schema.types import BOOLEAN, NUMBER, VECTOR, Type

#: What is read of self, other than one column.
OWN = "own"
_DEEPEST, _MOST_LOOPS = 70, 6
_STEP = re.compile(r"\bt\d+\b")


class ColumnSource(Source):
    """Knows the present lanes, and how each value is held."""

    def __init__(self, prefab: Prefab, rule: Rule | None, place: Place) -> None:
        super().__init__(place)
        self.prefab, self.rule = prefab, rule
        #: The names of the present lanes, and of the indices that picked them, outermost first.
        self.lanes = "lanes"
        self.picks: list[str] = []
        #: Each bare name, with how many picks there were when it was given.
        self.locals: dict[str, tuple[Operand, int]] = {}
        #: What holds each bare name that can be set, with the lanes that it was given for.
        self.settable: dict[Operand, str] = {}
        #: The names that are sure to hold arrays of numbers.
        self._arrays: set[str] = set()
        #: By name: the last line that has it, or None if nothing can be added to that line.
        self._last_uses: dict[str, int | None] = {}
        #: The columns of the variables of self that it reads.
        self.variables_read: set[int] = set()
        self.line("A, w = b.arrays, b.world")

    def line(self, text: str) -> None:
        is_plain = not (self.loops or text.startswith(("if ", "for ", "return ")))
        for name in _STEP.findall(text):
            self._last_uses[name] = len(self._lines) if is_plain else None
        super().line(text)

    def build(self, parameters: str) -> Callable[..., Any]:
        """Each array is dropped after its last use, so that the next gets memory that is warm."""
        for name, index in self._last_uses.items():
            if index is not None:
                self._lines[index] += f"; {name} = None"
        if self.variables_read:
            read = self.bind(self.variables_read)
            self._lines[0] += f"; b.own_reads.append(({read}, lanes.rows))"
        return super().build(parameters)

    @property
    def rows(self) -> str:
        return self.shared(f"{self.lanes}.rows")

    @property
    def is_too_deep(self) -> bool:
        return self.depth > _DEEPEST or self.loops > _MOST_LOOPS

    def helper(self, run: Callable[..., Any], *args: str, depends_on: str | None = None) -> str:
        """Call `run(context, *args)`. With `depends_on`, its result may be used again."""
        context = self.shared(f"{self.bind(Context)}(b, {self.lanes})")
        source = f"{self.bind(run)}({', '.join([context, *args])})"
        if depends_on is None or not self.is_known(source):
            self.line(f"b.origin = {self.bind(Origin(self.rule, self.place))}")
        return self.once(source) if depends_on is None else self.shared(source, depends_on)

    def refuse(self, reason: str) -> str:
        return self.helper(Context.refuse, self.bind(reason))

    def read(self, index: int) -> str:
        source = f"A[{index}][{self.rows}]"
        if not self.is_known(source):
            self._arrays.add(self.shared(source, index))
        return self.shared(source, index)

    def write_column(self, index: int, number: str) -> None:
        self.line(f"b.write({index}, {self.rows}, {number})")
        self.forget(index)
        self.forget(OWN)
        self.remember(f"A[{index}][{self.rows}]", number, index)

    def finite(self, source: str) -> str:
        name = self.shared(source)
        self.shared(f"{self.bind(values.finite)}({name})")
        return name

    @contextmanager
    def among(self, flags: str, wanted: bool = True) -> Iterator[str]:
        """What is written inside is for the lanes where a flag is as wanted. Gives their index."""
        picked = self.once(f"{self.bind(ops.pick)}({self.lanes}, {flags}, {wanted})")
        outer, index = self.lanes, self.once(f"{picked}[1]")
        with self.block(f"if {picked}[0] is not None:"):
            self.lanes = self.once(f"{picked}[0]")
            self.picks.append(index)
            yield picked
        self.lanes = outer
        self.picks.pop()

    def box(self, value: Operand) -> str:
        if not isinstance(value, Pair):
            return value
        make = values.list_of if self._arrays.isdisjoint(value) else values.Spread
        return self.shared(f"{self.bind(make)}([{value.x}, {value.y}])")

    def pair(self, value: Operand) -> Pair:
        if isinstance(value, Pair):
            return value
        both = self.shared(f"{self.bind(values.vectors)}({value})")
        return Pair(self.shared(f"{both}[0]"), self.shared(f"{both}[1]"))

    def typed(self, value: str, type_: Type) -> str:
        """A helper's result, held as its type promises."""
        tidy = {NUMBER: values.numbers, BOOLEAN: values.repacked}.get(type_)
        return self.shared(f"{self.bind(tidy)}({value})") if tidy else value

    def local(self, key: str) -> Operand:
        value, picks = self.locals[key]
        if value in self.settable:
            value = self.once(str(value))
        for index in self.picks[picks:]:
            parts = [
                self.shared(f"{self.bind(values.subset)}({each}, {index})")
                for each in _parts(value)
            ]
            value = Pair(*parts) if isinstance(value, Pair) else parts[0]
        return value

    def arithmetic(self, sign: str, left: Operand, right: Operand, *types: Type) -> Operand:
        if types == (NUMBER, NUMBER):
            return self._sum(sign, str(left), str(right))
        if types in ((VECTOR, VECTOR), (VECTOR, NUMBER)) or (types, sign) == (
            (NUMBER, VECTOR),
            "*",
        ):
            sides = [
                self.pair(value) if type_ == VECTOR else Pair(str(value), str(value))
                for value, type_ in zip((left, right), types, strict=True)
            ]
            return Pair(*(self._sum(sign, a, b) for a, b in zip(*sides, strict=True)))
        return self.helper(ops.arithmetic, repr(sign), self.box(left), self.box(right))

    def _sum(self, sign: str, left: str, right: str) -> str:
        source = self._operation(sign, left, right)
        name = self.shared(source) if self.stays_finite(sign, left, right) else self.finite(source)
        if not self._arrays.isdisjoint((left, right)):
            self._arrays.add(name)
        return name

    def _operation(self, sign: str, *sides: str) -> str:
        """NumPy takes a literal beside an array sooner if that is an array too."""
        if self._arrays.isdisjoint(sides):
            return f" {sign} ".join(sides)
        numbers = list(map(self.number_in, sides))
        if sign == "%" and 1 <= numbers[1] <= MOST_DIVISOR and numbers[1].is_integer():
            return f"{self.bind(remainder)}({sides[0]}, {self.bind(_as_array(repr(numbers[1])))})"
        return f" {sign} ".join(
            side if math.isnan(number) else self.bind(_as_array(repr(number)))
            for side, number in zip(sides, numbers, strict=True)
        )


@lru_cache(maxsize=1024)
def _as_array(literal: str) -> Any:
    return np.array(float(literal))


def _parts(value: Operand) -> list[str]:
    return list(value) if isinstance(value, Pair) else [value]
