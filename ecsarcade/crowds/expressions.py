"""Writes an expression's tree as array operations.

In the source, `b` is the batch and `A` its columns. What is known at load to be a number is a
float or an array of floats, so Python's operators serve both; the rest goes through `operations`.
"""

import math
import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import lru_cache
from typing import Any

import numpy as np

from ecsarcade.compiler.operands import Operand, Pair
from ecsarcade.compiler.source import PURE, Source
from ecsarcade.core.built_ins import PROPERTY_COLUMNS, aimed_between
from ecsarcade.core.prefab import Prefab
from ecsarcade.core.rule import Rule
from ecsarcade.crowds import chance, functions, members, obstacles, values
from ecsarcade.crowds import operations as ops
from ecsarcade.crowds.batch import Context, Origin
from ecsarcade.schema import tree as t
from ecsarcade.schema.errors import Place
from ecsarcade.schema.types import BOOLEAN, NUMBER, VECTOR, Type

#: What is read of self, other than one column.
OWN = "own"
_DEEPEST, _MOST_LOOPS = 70, 6
_STEP = re.compile(r"\bt\d+\b")
_CHEAP = {t.Constant, t.Local, t.Shared, t.Located, t.Arithmetic, t.Comparison, t.Logic, t.Truth}
_CHEAP |= {t.With}


class ColumnWriter(Source):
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

    def write(self, tree: t.Tree) -> Operand:
        if self.is_too_deep:
            return self.refuse("it is nested too deep")
        return _WRITERS[type(tree)](self, tree)

    def boxed(self, tree: t.Tree) -> str:
        return self.box(self.write(tree))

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

    def test(self, tree: t.Tree) -> str:
        """Whether it is true in a condition: a flag, or an array of them."""
        if type(tree) is t.Located:
            with self.at(tree.place):
                return self.test(tree.value)
        if type(tree) is t.With:
            with self._given(tree):
                return self.test(tree.body)
        if type(tree) is t.Logic and all(map(self.is_cheap, tree.parts[1:])):
            return self.shared((" & " if tree.is_and else " | ").join(map(self.test, tree.parts)))
        if type(tree) is t.Logic:
            return self._either(tree, self.test, lambda flags: flags)
        value = self.boxed(tree)
        return value if tree.type == BOOLEAN else self.helper(ops.truth, value)

    def is_cheap(self, tree: t.Tree) -> bool:
        """Whether to work it out for all the lanes is quicker than to pick those that need it."""
        if type(tree) is t.Member:
            is_column = tree.name in {*self.prefab.number_columns, "x", "y", "vx", "vy"}
            return is_column and type(t.bare(tree.owner)) is t.Me
        may_divide = type(tree) is t.Arithmetic and tree.sign not in "+-*"
        is_plain = type(tree) in _CHEAP and tree.type in (NUMBER, BOOLEAN) and not may_divide
        return is_plain and all(map(self.is_cheap, tree.branches()))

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

    @contextmanager
    def _given(self, call: t.With) -> Iterator[None]:
        outer, self.locals = self.locals, dict(self.locals)
        for key, argument in call.arguments.items():
            self.locals[key] = self.write(argument), len(self.picks)
        yield
        self.locals = outer

    def _with(self, tree: t.With) -> Operand:
        with self._given(tree):
            return self.write(tree.body)

    def _constant(self, tree: t.Constant) -> Operand:
        is_pair = values.is_vector(tree.value)
        return Pair(*map(self.bind, tree.value)) if is_pair else self.bind(tree.value)

    def _shared(self, tree: t.Shared, is_copied: bool = True) -> str:
        names = self.bind(tree.owner), self.bind(tree.name), repr(is_copied)
        return self.shared(f"{self.bind(ops.shared)}(b, {', '.join(names)})")

    def _as_kept(self, tree: t.Tree) -> str:
        """Like `boxed`, but a list of the game or the level is not copied."""
        return self._shared(tree, is_copied=False) if type(tree) is t.Shared else self.boxed(tree)

    def member(self, tree: t.Member) -> Operand:
        name, built_in = tree.name, tree.property
        if tree.owner.type == VECTOR:
            return self.pair(self.write(tree.owner))[name == "y"]
        is_me = type(t.bare(tree.owner)) is t.Me
        if is_me and self.rule and name in self.prefab.number_columns:
            return self.read(self.prefab.number_columns[name])
        if (
            is_me
            and built_in
            and built_in.is_built_in
            and name in {*PROPERTY_COLUMNS} - {*self.prefab.vars}
        ):
            numbers = [self.read(index) for index in PROPERTY_COLUMNS[name]]
            return numbers[0] if len(numbers) == 1 else Pair(*numbers)
        is_own = is_me and built_in and built_in.is_built_in and name not in self.prefab.vars
        if is_own and (read := members.OWN_NUMBERS.get(name)):
            self._arrays.add(number := self.shared(f"{self.bind(read)}(b, {self.lanes})", OWN))
            return number
        arguments = self.boxed(tree.owner), self.bind(name), self.bind(built_in)
        return self.typed(self.helper(members.member, *arguments, depends_on=OWN), tree.type)

    def _item(self, tree: t.Item) -> Operand:
        items, index = self._as_kept(tree.items), self.boxed(tree.index)
        return self.typed(self.helper(ops.item, items, index), tree.type)

    def _items(self, tree: t.Items) -> Operand:
        items = [self.boxed(item) for item in tree.items]
        is_pair = tree.type == VECTOR
        return (
            Pair(*items)
            if is_pair
            else self.once(f"{self.bind(values.list_of)}([{', '.join(items)}])")
        )

    @contextmanager
    def each(self, key: str, items: t.Tree, cost: int) -> Iterator[None]:
        listed, item = self.helper(ops.items_of, self.boxed(items), repr(cost)), self.new_name()
        with self.block(f"for {item} in {listed}:", is_loop=True):
            self.locals[key] = self.typed(item, items.type.item or items.type), len(self.picks)
            yield

    def _comprehension(self, tree: t.Comprehension) -> Operand:
        result, outer = self.once("[]"), dict(self.locals)
        with ExitStack() as blocks:
            for clause in tree.clauses:
                if type(clause) is t.Loop:
                    blocks.enter_context(self.each(clause.key, clause.items, clause.cost))
                else:
                    self.line(f"if not {self.helper(ops.agreed, self.test(clause))}: continue")
            self.line(f"{result}.append({self.boxed(tree.element)})")
        self.locals = outer
        return self.once(f"{self.bind(values.list_of)}({result})")

    def _conditional(self, tree: t.Conditional) -> Operand:
        flags, sides = self.test(tree.test), []
        for wanted, branch in ((True, tree.yes), (False, tree.no)):
            result = self.once("None")
            with self.among(flags, wanted) as picked:
                self.line(f"{result} = {self.boxed(branch)}")
            sides += [picked, result]
        return self.typed(self.helper(ops.merged, *sides), tree.type)

    def _either(
        self, tree: t.Logic, write: Callable[[t.Tree], str], truth: Callable[[str], str]
    ) -> str:
        result = write(tree.parts[0])
        for part in tree.parts[1:]:
            flags, further = truth(result), self.once("None")
            with self.among(flags, tree.is_and) as going:
                self.line(f"{further} = {write(part)}")
            result = self.helper(ops.overlaid, result, going, further)
        return result

    def _logic(self, tree: t.Logic) -> Operand:
        result = self._either(tree, self.boxed, lambda value: self.helper(ops.truth, value))
        return self.typed(result, tree.type)

    def _truth(self, tree: t.Truth) -> Operand:
        flags = self.test(tree.operand)
        return self.shared(f"{flags} ^ True") if tree.is_negated else flags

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
        numbers = map(self.number_in, sides)
        return f" {sign} ".join(
            side if math.isnan(number) else self.bind(_as_array(repr(number)))
            for side, number in zip(sides, numbers, strict=True)
        )

    def _arithmetic(self, tree: t.Arithmetic) -> Operand:
        left, right, types = (
            self.write(tree.left),
            self.write(tree.right),
            (tree.left.type, tree.right.type),
        )
        result = self.arithmetic(tree.sign, left, right, *types)
        return (
            result
            if isinstance(result, Pair) or types == (NUMBER, NUMBER)
            else self.typed(result, tree.type)
        )

    def _comparison(self, tree: t.Comparison) -> Operand:
        # Unlike Python, it works out every operand. A needless one that fails costs only time.
        if any(map(_draws, tree.operands[2:])):
            return self.refuse("a chain of comparisons may stop before a random number")
        sides, tests = [self.boxed(operand) for operand in tree.operands], []
        for at, sign in enumerate(tree.signs):
            if tree.operands[at].type == tree.operands[at + 1].type == NUMBER:
                tests.append(f"({self._operation(sign, *sides[at : at + 2])})")
            else:
                tests.append(self.helper(ops.compare, repr(sign), *sides[at : at + 2]))
        return self.shared(" & ".join(tests))

    def _contains(self, tree: t.Contains) -> Operand:
        return self.helper(ops.contains, self._as_kept(tree.items), self.boxed(tree.wanted))

    def _way(self, ends: list[t.Tree]) -> Pair:
        (ax, ay), (bx, by) = map(self._point, ends)
        way = self.shared(f"{self.bind(functions.shortened)}(b, {bx} - {ax}, {by} - {ay})")
        return Pair(self.shared(f"{way}[0]"), self.shared(f"{way}[1]"))

    def _point(self, tree: t.Tree) -> Pair:
        if type(t.bare(tree)) is t.Me:
            return Pair(*map(self.read, PROPERTY_COLUMNS["position"]))
        value = self.write(tree)
        if isinstance(value, Pair):
            return value
        both = self.helper(
            functions.point, value, depends_on=PURE if type(tree) is t.Shared else OWN
        )
        return Pair(self.shared(f"{both}[0]"), self.shared(f"{both}[1]"))

    def _length(self, way: Pair) -> str:
        return self.shared(f"{self.bind(functions.length)}({way.x}, {way.y})")

    def _call(self, tree: t.Call) -> Operand:
        name = tree.function.name
        if reason := obstacles.in_function(tree.function):
            return self.refuse(reason)
        if tree.function.random:
            return self.typed(
                self.helper(chance.BY_NAME[name], *map(self.boxed, tree.args)), tree.type
            )
        if name == "distance":
            return self._length(self._way(tree.args))
        if name == "direction":
            return self.shared(
                "{}({}, {})".format(self.bind(functions.direction), *self._way(tree.args))
            )
        if name == "vector" and (ends := aimed_between(tree)):
            size, way = self.boxed(tree.args[0]), self._way(ends)
            unit = self.shared(
                f"{self.bind(functions.unit)}({way.x}, {way.y}, {self._length(way)})"
            )
            return Pair(*(self.shared(f"{size} * {unit}[{axis}] + 0.0") for axis in (0, 1)))
        args = map(self._as_kept if name == "len" else self.boxed, tree.args)
        result = self.helper(functions.call, self.bind(tree.function), *args, depends_on=OWN)
        return self.typed(result, tree.type)

    def _metered(self, tree: t.Metered) -> Operand:
        value = self.write(tree.value)
        return value if isinstance(value, Pair) else self.helper(ops.metered, value)

    def _conformed(self, tree: t.Conformed) -> Operand:
        checks = self.bind(tree.expected), self.bind(tree.conform)
        return self.typed(self.helper(ops.conformed, self.boxed(tree.value), *checks), tree.type)

    def _located(self, tree: t.Located) -> Operand:
        with self.at(tree.place):
            return self.write(tree.value)

    def _checked(self, tree: t.Checked) -> Operand:
        value = self.boxed(tree.value)
        result = self.helper(ops.checked, value, self.bind(tree.check), repr(tree.is_range))
        return self.typed(result, tree.type)

    def _fields(self, tree: t.Fields) -> Operand:
        parts = {self.bind(name): self.boxed(part) for name, part in tree.varying.items()}
        fixed, given = self.bind(tree.fixed), ", ".join(map(": ".join, parts.items()))
        if self._arrays.isdisjoint(parts.values()):
            return self.once(f"{self.bind(values.record_of)}({fixed}, {{{given}}})")
        return self.once(f"{self.bind(values.SpreadRecord)}({fixed} | {{{given}}})")


@lru_cache(maxsize=1024)
def _as_array(literal: str) -> Any:
    return np.array(float(literal))


def _draws(tree: t.Tree) -> bool:
    return any(type(each) is t.Call and each.function.random for each in t.walk(tree))


def _parts(value: Operand) -> list[str]:
    return list(value) if isinstance(value, Pair) else [value]


_WRITERS: dict[type, Callable[[ColumnWriter, Any], Operand]] = {
    t.Constant: ColumnWriter._constant,
    t.Me: lambda writer, tree: writer.lanes,
    t.Local: lambda writer, tree: writer.local(tree.key),
    t.Shared: ColumnWriter._shared,
    t.Member: ColumnWriter.member,
    t.Item: ColumnWriter._item,
    t.Items: ColumnWriter._items,
    t.Comprehension: ColumnWriter._comprehension,
    t.Conditional: ColumnWriter._conditional,
    t.Logic: ColumnWriter._logic,
    t.Truth: ColumnWriter._truth,
    t.Arithmetic: ColumnWriter._arithmetic,
    t.Comparison: ColumnWriter._comparison,
    t.Contains: ColumnWriter._contains,
    t.Call: ColumnWriter._call,
    t.Metered: ColumnWriter._metered,
    t.Conformed: ColumnWriter._conformed,
    t.Located: ColumnWriter._located,
    t.Checked: ColumnWriter._checked,
    t.Fields: ColumnWriter._fields,
    t.With: ColumnWriter._with,
    t.Search: lambda writer, tree: writer.refuse(obstacles.SEARCH),
    t.Invoke: lambda writer, tree: writer.refuse(tree.reason),
}


def evaluate(tree: t.Tree, context: Context, rule: Rule | None = None) -> Any:
    """An expression that stands alone: a default, a component's field, or a rule's measure."""
    if type(tree) is t.Constant:
        return tree.value
    lanes, prefab = context.lanes, context.lanes.prefab
    if tree not in prefab.for_crowds:
        writer = ColumnWriter(prefab, rule, prefab.place)
        is_test = rule is not None and rule.trigger == "when"
        writer.line(f"return {writer.test(tree) if is_test else writer.boxed(tree)}")
        prefab.for_crowds[tree] = writer.build("b, lanes")
    return prefab.for_crowds[tree](context.batch, lanes)
