"""Writes an expression's tree as steps of Python."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from ecsarcade.compiler import boards, members
from ecsarcade.compiler.functions import INLINE
from ecsarcade.compiler.operands import Operand, Pair, Writer, boxed
from ecsarcade.core.entity import Entity
from ecsarcade.core.prefab import Prefab
from ecsarcade.core.rule import Rule
from ecsarcade.schema import lists, operations
from ecsarcade.schema import tree as t
from ecsarcade.schema.boards import board_read_by
from ecsarcade.schema.errors import Place
from ecsarcade.schema.slots import Held
from ecsarcade.schema.statements import Each
from ecsarcade.schema.types import ANY, BOOLEAN, NUMBER, VECTOR, RecordValue, Type, is_list
from ecsarcade.schema.values import Frame

# Python takes 100 levels of indentation and 20 of loops. Past these, a function of its own begins.
_DEEPEST, MOST_LOOPS = 75, 6
_PLAIN = (NUMBER, BOOLEAN)
_CLASSES = {"number": float, "boolean": bool, "entity": Entity, "record": RecordValue}


def compile_value(tree: t.Tree) -> Callable[[Frame], Any]:
    """For any self, with the bare names in `Frame.names`."""
    place = tree.place if isinstance(tree, t.Located) else Place("")
    writer = ExpressionWriter(place, None, is_in_rule=False)
    writer.line("w = f.world; me = f.me")
    writer.line(f"return {writer.boxed(tree)}")
    return writer.build("f")


class ExpressionWriter(Writer):
    def __init__(self, place: Place, prefab: Prefab | None, is_in_rule: bool) -> None:
        super().__init__(place, prefab, is_in_rule)
        #: For a name that can be set: the dict that holds it, if that is not the dict of names.
        self.holders: dict[str, str] = {}
        self.names = "names" if is_in_rule else "f.names"
        #: Whether that dict keeps the values that it came with.
        self.names_are_fixed = True
        #: If it is given, its loops over a crowd may run on columns.
        self.rule: Rule | None = None

    def write(self, tree: t.Tree) -> Operand:
        is_too_deep = self.depth > _DEEPEST
        if is_too_deep or (self.loops > MOST_LOOPS and type(tree) in (t.Comprehension, t.Search)):
            return self._apart(tree)
        return _WRITERS[type(tree)](self, tree)

    def as_kept(self, tree: t.Tree) -> str:
        """Like `boxed`, but a variable's list is not copied: it may be a `ListBuffer`."""
        if type(tree) is t.Located:
            with self.at(tree.place):
                return self.as_kept(tree.value)
        if type(tree) is t.Local and tree.is_settable:
            return self.once(f"{self.holder_of(tree.key)}[{self.bind(tree.key)}]")
        if type(tree) is t.Shared:
            return members.shared_variable(self, tree)
        if type(tree) is t.Member:
            return boxed(members.member(self, tree))
        if type(tree) is t.Item:
            items, index = self.as_kept(tree.items), self.boxed(tree.index)
            return self.shared(f"{self.bind(lists.item)}({items}, {index})", members.STORED)
        return self.boxed(tree)

    def test(self, tree: t.Tree) -> str:
        """Source for the head of an `if`, to be used once and at once."""
        if type(tree) is t.Located:
            with self.at(tree.place):
                return self.test(tree.value)
        if type(tree) is t.Comparison and len(tree.signs) == 1:
            left, right = map(self.boxed, tree.operands)
            return f"{left} {tree.signs[0]} {right}"
        if type(tree) is t.With:
            with self._given(tree):
                return self.test(tree.body)
        if type(tree) is t.Truth:
            return f"{'not ' * tree.is_negated}({self.test(tree.operand)})"
        if type(tree) is t.Logic and self.depth <= _DEEPEST:
            return self._either(tree, self.test)
        return self.as_kept(tree)

    def _apart(self, tree: t.Tree) -> str:
        own = "".join(f"{self.bind(key)}: {boxed(value)}, " for key, value in self.locals.items())
        own += "".join(f"**{holder}, " for holder in self.holders.values())
        names = f"{{**({self.names} or {{}}), {own}}}" if self.is_in_rule or own else self.names
        run = compile_value(t.Located(tree.type, tree, self.place))
        return self.call(run, f"{self.bind(Frame)}(w, me, {names})")

    def holder_of(self, key: str) -> str:
        return self.holders.get(key, self.names)

    def _local_slot(self, tree: t.LocalSlot) -> Operand:
        return self.once(f"{self.bind(Held)}({self.holder_of(tree.key)}, {self.bind(tree.key)})")

    @contextmanager
    def _given(self, call: t.With) -> Iterator[None]:
        outer, self.locals = self.locals, dict(self.locals)
        for key, argument in call.arguments.items():
            self.locals[key] = self.write(argument)
        yield
        self.locals = outer

    def _with(self, tree: t.With) -> Operand:
        with self._given(tree):
            return self.write(tree.body)

    def _search(self, tree: t.Search) -> Operand:
        starts, found, item = self.boxed(tree.starts), self.once("[]"), self.new_name()
        reach = f"{self.bind(operations.reach)}(w, {found}, {self.once('set()')}, "
        self.line(f"{reach}{starts})")
        outer, self.locals = self.locals, {**self.locals, tree.key: item}
        with self.block(f"for {item} in {found}:", is_loop=True):  # it grows meanwhile
            self.spend(tree.cost)
            self.line(f"{reach}{self.boxed(tree.neighbours)})")
        self.locals = outer
        return self.once(f"{self.bind(operations.metered)}(w, tuple({found}))")

    def _local(self, tree: t.Local) -> Operand:
        if tree.is_settable:
            return members.frozen(self, self.as_kept(tree), tree.type)
        if tree.key in self.locals:
            return self.locals[tree.key]
        source = f"{self.names}[{self.bind(tree.key)}]"
        return self.shared(source) if self.names_are_fixed else self.once(source)

    def _variable(self, tree: t.Shared | t.Member | t.Item) -> Operand:
        if type(tree) is t.Member:
            value, is_property = members.member(self, tree), members.is_property(self, tree)
            return value if is_property else members.frozen(self, value, tree.type)
        if type(tree) is t.Item and tree.items.type == VECTOR:
            index = tree.index.value if type(tree.index) is t.Constant else None
            if index in (0, 1):
                return self.coordinate(tree.items, int(index))
        return members.frozen(self, self.as_kept(tree), tree.type)

    def _items(self, tree: t.Items) -> Operand:
        items = [self.boxed(item) for item in tree.items]
        return Pair(*items) if tree.type == VECTOR else self.once(f"({', '.join(items)},)")

    def try_on_columns(self, loop: Each | t.Comprehension) -> str | None:
        """Gives the name of `ColumnLoop.run`'s result, or None if it is never of use."""
        if not (self.rule and (on_columns := self.rule.compiler.column_loop(self.rule, loop))):
            return None
        result, name = self.once("None"), self.bind(on_columns)
        with self.block(f"if {name}.is_worth(w):"):
            inputs = "".join(f", {self.boxed(tree)}" for tree in on_columns.inputs)
            self.line(f"{result} = {name}.run(w{inputs})")
            if type(loop) is Each:
                self.forget()
        return result

    def _comprehension(self, tree: t.Comprehension) -> Operand:
        if (result := self.try_on_columns(tree)) is None:
            return self._item_by_item(tree)
        with self.block(f"if {result} is None:"):
            self.line(f"{result} = {self._item_by_item(tree)}")
        return result

    def _item_by_item(self, tree: t.Comprehension) -> str:
        result, outer = self.once("[]"), dict(self.locals)
        with ExitStack() as blocks:
            for clause in tree.clauses:
                if type(clause) is t.Loop:
                    items = self.boxed(clause.items)
                    item = self.locals[clause.key] = self.new_name()
                    looped = f"{self.bind(operations.looped)}(w, {items}, {clause.cost})"
                    blocks.enter_context(self.block(f"for {item} in {looped}:", is_loop=True))
                else:
                    self.line(f"if not ({self.test(clause)}): continue")
            self.line(f"{result}.append({self.boxed(tree.element)})")
        self.locals = outer
        return self.once(f"tuple({result})")

    def _conditional(self, tree: t.Conditional) -> Operand:
        result = self.new_name()
        with self.block(f"if {self.test(tree.test)}:"):
            self.line(f"{result} = {self.boxed(tree.yes)}")
        with self.block("else:"):
            self.line(f"{result} = {self.boxed(tree.no)}")
        return result

    def _either(self, tree: t.Logic, write: Callable[[t.Tree], str]) -> str:
        result = self.once(write(tree.parts[0]))
        for part in tree.parts[1:]:
            with self.block(f"if {result}:" if tree.is_and else f"if not {result}:"):
                self.line(f"{result} = {write(part)}")
        return result

    def _truth(self, tree: t.Truth) -> Operand:
        return self.once(f"True if {self.test(tree)} else False")

    def _arithmetic(self, tree: t.Arithmetic) -> Operand:
        left, right, sign = tree.left, tree.right, tree.sign
        if left.type in _PLAIN and right.type in _PLAIN:
            return self.finite(self._sum(tree))
        if tree.type == VECTOR and (left.type == VECTOR or sign == "*"):
            values = [self.write(left), self.write(right)]
            sides = [
                self.unpacked(value) if side.type == VECTOR else Pair(boxed(value), boxed(value))
                for side, value in zip((left, right), values, strict=True)
            ]
            return Pair(*(self.finite(f"{a} {sign} {b}") for a, b in zip(*sides, strict=True)))
        a, b = self.boxed(left), self.boxed(right)
        general = f"{self.bind(operations.arithmetic)}(w, {sign!r}, {a}, {b})"
        if not {left.type, right.type} <= {ANY, NUMBER}:
            return self.once(general)
        result = self.new_name()
        unknown = [value for value, side in ((a, left), (b, right)) if side.type == ANY]
        with self.block(f"if {' is '.join(f'type({v})' for v in unknown)} is float:"):
            self.line(f"{result} = {self.finite(f'{a} {sign} {b}')}")
        with self.block("else:"):
            self.line(f"{result} = {general}")
        return result

    def _sum(self, tree: t.Arithmetic) -> str:
        """Arithmetic on numbers, unchecked: what is not finite stays so, unless it is a divisor."""
        sides = []
        for side, may_wait in ((tree.left, True), (tree.right, tree.sign in "+-*")):
            if (
                may_wait
                and type(side) is t.Arithmetic
                and {side.left.type, side.right.type} <= {*_PLAIN}
            ):
                sides.append(f"({self._sum(side)})")
            else:
                sides.append(self.boxed(side))
        source = f"{sides[0]} {tree.sign} {sides[1]}"
        return source if NUMBER in (tree.left.type, tree.right.type) else f"float({source})"

    def _comparison(self, tree: t.Comparison) -> Operand:
        if len(tree.signs) == 1:
            return self.once(self.test(tree))
        left, result = self.once(self.boxed(tree.operands[0])), self.once("True")
        for sign, operand in zip(tree.signs, tree.operands[1:], strict=True):
            with self.block(f"if {result}:"):
                right = self.boxed(operand)
                self.line(f"{result} = {left} {sign} {right}; {left} = {right}")
        return result

    def _contains(self, tree: t.Contains) -> Operand:
        items, wanted = self.as_kept(tree.items), self.boxed(tree.wanted)
        if type(listed := t.bare(tree.items)) is t.Constant and type(listed.value) is tuple:
            self.spend(operations.weigh(listed.value) // 4)
            return self.once(f"{wanted} in {items}")
        return self.once(f"{self.bind(lists.contains)}(w, {items}, {wanted})")

    def _call(self, tree: t.Call) -> Operand:
        function = tree.function
        if function.is_built_in:
            if function.name == "len":
                return self.once(f"float(len({self.as_kept(tree.args[0])}))")
            if function.name in INLINE and (result := INLINE[function.name](self, tree)):
                return result
        args = [self.boxed(arg) for arg in tree.args]
        if function.is_built_in and not function.needs_frame:
            return self.once(f"{self.bind(function.run)}({', '.join(args)})")
        return self.call(function.run, *([self.frame()] if function.needs_frame else []), *args)

    def _metered(self, tree: t.Metered) -> Operand:
        value = self.write(tree.value)
        if not (isinstance(value, Pair) or value in self.cell_values):
            is_sized = "is tuple" if is_list(tree.type) else f"in {self.bind(operations.SIZED)}"
            self.line(f"if type({value}) {is_sized}: {self.bind(operations.metered)}(w, {value})")
        return value

    def _conformed(self, tree: t.Conformed) -> Operand:
        value = self.boxed(tree.value)
        self.conform(value, tree.expected, tree.conform)
        return value

    def conform(self, value: str, expected: Type, conform: Callable[[Any, Type], Any]) -> None:
        call = f"{self.bind(conform)}({value}, {self.bind(expected)})"
        options = expected.options or (expected,)
        usual = _CLASSES.get(options[0].base)
        tests = [f"type({value}) is {self.bind(usual)}"] if usual else []
        if self.cell_values.get(value) in options:
            tests.append(f"{value} is not None")
        if VECTOR in options:
            tests.append(f"{self.bind(operations.is_vector)}({value})")
        self.line(f"if not ({' or '.join(tests)}): {call}" if tests else call)

    def _located(self, tree: t.Located) -> Operand:
        with self.at(tree.place):
            return self.write(tree.value)

    def _checked(self, tree: t.Checked) -> Operand:
        value = self.boxed(tree.value)
        with self.at(tree.place):
            return self.once(f"{self.bind(tree.check)}({value})")

    def _fields(self, tree: t.Fields) -> Operand:
        items = [f"{self.bind(name)}: {self.boxed(part)}" for name, part in tree.varying.items()]
        return self.once(f"{{**{self.bind(tree.fixed)}, {', '.join(items)}}}")

    def _invoke(self, tree: t.Invoke) -> Operand:
        if read := board_read_by(tree):
            return boards.read_cell(self, read, tree.args[0])
        args = [self.boxed(arg) for arg in tree.args]
        return self.call(tree.run, self.frame(), *args)


_WRITERS: dict[type, Callable[[ExpressionWriter, Any], Operand]] = {
    t.Constant: lambda writer, tree: writer.constant(tree.value),
    t.Me: lambda writer, tree: "me",
    t.Local: ExpressionWriter._local,
    t.LocalSlot: ExpressionWriter._local_slot,
    t.With: ExpressionWriter._with,
    t.Search: ExpressionWriter._search,
    t.Shared: ExpressionWriter._variable,
    t.Member: ExpressionWriter._variable,
    t.Item: ExpressionWriter._variable,
    t.Items: ExpressionWriter._items,
    t.Comprehension: ExpressionWriter._comprehension,
    t.Conditional: ExpressionWriter._conditional,
    t.Logic: lambda writer, tree: writer._either(tree, writer.boxed),
    t.Truth: ExpressionWriter._truth,
    t.Arithmetic: ExpressionWriter._arithmetic,
    t.Comparison: ExpressionWriter._comparison,
    t.Contains: ExpressionWriter._contains,
    t.Call: ExpressionWriter._call,
    t.Metered: ExpressionWriter._metered,
    t.Conformed: ExpressionWriter._conformed,
    t.Located: ExpressionWriter._located,
    t.Checked: ExpressionWriter._checked,
    t.Fields: ExpressionWriter._fields,
    t.Invoke: ExpressionWriter._invoke,
}
