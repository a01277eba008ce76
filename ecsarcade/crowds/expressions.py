"""Writes an expression's tree as array operations."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import zip_longest
from typing import Any, TypeGuard

from ecsarcade.compiler.operands import Operand, Pair
from ecsarcade.compiler.source import PURE
from ecsarcade.core.built_ins import PROPERTY_COLUMNS, aimed_between
from ecsarcade.core.rule import Rule
from ecsarcade.crowds import chance, functions, members, neighbours, obstacles, ragged, values
from ecsarcade.crowds import operations as ops
from ecsarcade.crowds.batch import Context
from ecsarcade.crowds.mirrors import OWNER
from ecsarcade.crowds.source import OWN, ColumnSource
from ecsarcade.crowds.surroundings import FINDERS
from ecsarcade.schema import statements as s
from ecsarcade.schema import tree as t
from ecsarcade.schema.types import BOOLEAN, NUMBER, VECTOR

_CHEAP = {t.Constant, t.Local, t.Shared, t.Located, t.Arithmetic, t.Comparison, t.Logic, t.Truth}
_CHEAP |= {t.With}


class ColumnWriter(ColumnSource):
    def write(self, tree: t.Tree) -> Operand:
        if self.is_too_deep:
            return self.refuse("it is nested too deep")
        return _WRITERS[type(tree)](self, tree)

    def boxed(self, tree: t.Tree) -> str:
        return self.box(self.write(tree))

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
        if _is_finder(tree):
            return self.shared(f"{self._count_found(tree)} > 0.0")
        if type(tree) is t.Call and (quicker := functions.quick_truth_of(tree.function)):
            return self.helper(quicker, *map(self.boxed, tree.args), depends_on=OWN)
        if self.rule and self._is_link(tree):
            return self.helper(members.refers_to_living, self.bind(tree.name), depends_on=OWN)
        value = self.boxed(tree)
        return value if tree.type == BOOLEAN else self.helper(ops.truth, value)

    def _is_link(self, tree: t.Tree) -> TypeGuard[t.Member]:
        """Whether it is self's owner, or a variable of its own that holds an entity."""
        if type(tree) is not t.Member or not t.is_me(tree.owner):
            return False
        type_ = self.prefab.var_types.get(tree.name)
        return tree.name == OWNER or (type_ is not None and type_.base == "entity")

    def is_cheap(self, tree: t.Tree) -> bool:
        """Whether to work it out for all the lanes is quicker than to pick those that need it."""
        if type(tree) is t.Member:
            is_column = tree.name in {*self.prefab.number_columns, "x", "y", "vx", "vy"}
            return is_column and t.is_me(tree.owner)
        may_divide = type(tree) is t.Arithmetic and tree.sign not in "+-*"
        is_plain = type(tree) in _CHEAP and tree.type in (NUMBER, BOOLEAN) and not may_divide
        return is_plain and all(map(self.is_cheap, tree.branches()))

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
        is_me = t.is_me(tree.owner)
        if is_me and self.rule and name in self.prefab.number_columns:
            self.variables_read.add(column := self.prefab.number_columns[name])
            return self.read(column)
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
    def each(
        self, loop: t.Loop | s.Each, reach: t.Tree | None, is_flat: bool = False
    ) -> Iterator[None]:
        """With a `reach`, it does nothing for items that are farther from self."""
        key, items, cost, listed = loop.key, loop.items, repr(loop.cost), self.boxed(loop.items)
        if reach:
            listed = self.helper(neighbours.within, listed, self.boxed(reach), cost)
        start = ragged.flat_rounds if is_flat else ragged.rounds
        rounds, outer = self.helper(start, listed, cost), self.lanes
        self.lanes, index, item = self.new_name(), self.new_name(), self.new_name()
        self.picks.append(index)
        with self.block(f"for {self.lanes}, {index}, {item} in {rounds}:", is_loop=True):
            self.locals[key] = self.typed(item, items.type.item or items.type), len(self.picks)
            yield
        self.lanes = outer
        self.picks.pop()

    def _comprehension(self, tree: t.Comprehension) -> Operand:
        found, outer, picks = self.once("[]"), dict(self.locals), len(self.picks)
        is_flat = self._may_vary(tree) and not _needs_own_turns(tree)
        with ExitStack() as blocks:
            for clause, after in zip_longest(tree.clauses, tree.clauses[1:]):
                if type(clause) is t.Loop:
                    reach = after and neighbours.reach_in_test(after, clause.key)
                    blocks.enter_context(self.each(clause, reach, is_flat))
                else:
                    blocks.enter_context(self.among(self.test(clause)))
            element = self.boxed(tree.element)
            self.line(f"{found}.append(([{', '.join(self.picks[picks:])}], {element}))")
        self.locals = outer
        return self.helper(ragged.gathered, found)

    def _may_vary(self, tree: t.Tree) -> bool:
        """Whether it plainly reads self, or a bare name from around it."""
        return any(
            type(each) is t.Me
            or (type(each) is t.Local and each.key in self.locals)
            or (type(each) is t.Call and each.function.needs_self)
            for each in t.walk(tree)
        )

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
        if t.is_me(tree):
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
        if name in ("count", "len", "any") and _is_finder(tree.args[0]):
            return self.test(tree.args[0]) if name == "any" else self._count_found(tree.args[0])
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

    def _count_found(self, finder: t.Call) -> str:
        arguments = self.bind(finder.function), *map(self.boxed, finder.args)
        return self.helper(functions.count_found, *arguments, depends_on=OWN)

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


def _is_finder(tree: t.Tree) -> TypeGuard[t.Call]:
    return type(tree) is t.Call and tree.function.is_built_in and tree.function.name in FINDERS


def _draws(tree: t.Tree) -> bool:
    return any(type(each) is t.Call and each.function.random for each in t.walk(tree))


def _needs_own_turns(tree: t.Comprehension) -> bool:
    """Whether it does, for an item, what an entity can do in only one lane at a time."""
    inner = [each for part in (*tree.clauses[1:], tree.element) for each in t.walk(part)]
    return any(type(e) is t.Call and (e.function.random or e.function.watches) for e in inner)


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
