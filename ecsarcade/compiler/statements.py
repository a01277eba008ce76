"""Writes a whole rule as one function.

A rule that can wait keeps its bare names in a dict, which a `wait` stores as plain data. To go on,
the function is called again with the wait's number in `skip`, and skips all that comes before.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from itertools import groupby
from typing import Any

from ecsarcade.compiler.boards import begin_scan, set_cell
from ecsarcade.compiler.changes import write_change
from ecsarcade.compiler.expressions import MOST_LOOPS, ExpressionWriter
from ecsarcade.core.broods import Brood, spawn_unnamed
from ecsarcade.core.destroying import destroy_all
from ecsarcade.core.entity import Entity
from ecsarcade.core.rule import Compiled, Rule
from ecsarcade.core.states import change_state
from ecsarcade.core.templates import BLIND
from ecsarcade.core.timers import Rest
from ecsarcade.schema import statements as s
from ecsarcade.schema.boards import SetCell
from ecsarcade.schema.lists import frozen
from ecsarcade.schema.operations import Meter
from ecsarcade.schema.tree import Call, Constant, Fields, Invoke, Tree, bare


class RuleWriter(ExpressionWriter):
    def __init__(self, rule: Rule, is_general: bool) -> None:
        super().__init__(rule.place, None if is_general else rule.prefab, is_in_rule=True)
        self._rule, self._is_general = rule, is_general
        self.rule = None if is_general else rule
        self._numbers = {wait: number for number, wait in enumerate(s.waits_in(rule.body), 1)}
        #: The keys of the bare names in scope, in a rule that can wait.
        self._keys = list(rule.given)
        self._has_calls = any(each.within for each in s.all_in(rule.body))
        self.names_are_fixed = not self._numbers
        self._brood = ""  # its name, in a loop that has one

    def compile(self) -> Compiled:
        rule = self._rule
        if self._numbers:
            self.line("names = dict(names) if names else {}")
        with self._unless_skipping():
            self.spend(rule.cost)
            if rule.condition is not None:
                self.line(f"if not ({self.test(rule.condition.tree)}): return False")
        self._block(rule.body)
        self.line("return True")
        return self.build("w, me, names=None, skip=0")

    @contextmanager
    def _unless_skipping(self) -> Iterator[None]:
        with self.block("if not skip:") if self._numbers else nullcontext():
            yield

    def _block(self, block: s.Block) -> None:
        outer, holders, keys = dict(self.locals), dict(self.holders), list(self._keys)
        has_waits = bool(self._waits_in(block))
        for may_wait, statements in groupby(block, lambda each: bool(self._waits_in([each]))):
            with self._unless_skipping() if has_waits and not may_wait else nullcontext():
                for statement in statements:
                    with self.at(statement.place):
                        self._statement(statement)
        self.locals, self.holders, self._keys = outer, holders, keys

    def _statement(self, statement: s.Statement) -> None:
        if self._is_general and self._has_calls:
            within = self.bind(statement.within)
            self.line(f"if w.observer: w.observer.in_action({within})")
        _WRITERS[type(statement)](self, statement)

    def _waits_in(self, block: s.Block) -> list[int]:
        return [self._numbers[wait] for wait in s.waits_in(block)] if self._numbers else []

    def _name(self, key: str, source: str) -> None:
        self.line(f"names[{self.bind(key)}] = {source}")
        self._keys.append(key)

    def _let(self, let: s.Let) -> None:
        if self._numbers:
            self._name(let.key, self.boxed(let.value))
        elif let.is_settable:
            self.holders[let.key] = self.once(f"{{{self.bind(let.key)}: {self.boxed(let.value)}}}")
        else:
            self.locals[let.key] = self.write(let.value)
            self.holders.pop(let.key, None)

    def _assign(self, change: s.Assign) -> None:
        value = self.boxed(change.value)
        self.line(f"{self.holder_of(change.key)}[{self.bind(change.key)}] = {value}")

    def _while(self, loop: s.While) -> None:
        if self.loops >= MOST_LOOPS:
            self._loop_apart(loop)
            return
        waits = self._waits_in(loop.body)
        with self.block(f"while skip <= {waits[-1]}:" if waits else "while True:", is_loop=True):
            with self.block("if not skip:") if waits else nullcontext():
                self.spend(loop.cost)
                self.line(f"if not ({self.test(loop.test)}): break")
            self._block(loop.body)

    def _if(self, choice: s.If) -> None:
        if waits := self._waits_in([choice]):
            chosen = self.once(f"0 < skip <= {max(self._waits_in(choice.then), default=0)}")
            with self.block("if not skip:"):
                self.line(f"{chosen} = {self.test(choice.test)}")
            headers = f"if {chosen}:", f"elif skip <= {waits[-1]}:"
        else:
            headers = f"if {self.test(choice.test)}:", "else:"
        with self.branches() as branch:
            with branch(headers[0]):
                self._block(choice.then)
            if choice.otherwise:
                with branch(headers[1]):
                    self._block(choice.otherwise)

    def _each(self, loop: s.Each) -> None:
        if self.loops >= MOST_LOOPS:
            self._loop_apart(loop)
        elif self._waits_in(loop.body):
            self._each_with_waits(loop)
        else:
            result = self.try_on_columns(loop)
            with self.block(f"if {result} is None:") if result else nullcontext():
                self._each_in_turn(loop)

    def _each_in_turn(self, loop: s.Each) -> None:
        item, cost = self.new_name(), loop.cost
        scan = begin_scan(self, loop.items, item)
        items, value = scan or (self.boxed(loop.items), item)
        if scan and not any(type(each) is s.Break for each in s.all_in(loop.body)):
            self.spend(f"{cost} * len({items})")
            cost = 0
        outer, self.locals = self.locals, {**self.locals, loop.key: value}
        if type_name := not self._is_general and _only_spawns(loop.body):
            arguments = f"w, me, {self.bind(type_name)}, len({items})"
            self._brood = self.once(f"{self.bind(Brood.of)}({arguments})")
        with self.block(f"for {item} in {items}:", is_loop=True):
            self.spend(cost)
            self._block(loop.body)
        if type_name:
            self.line(f"if {self._brood}: {self._brood}.deliver()")
            self.forget()
            self._brood = ""
        self.locals = outer

    def _loop_apart(self, loop: s.Each | s.While) -> None:
        """In an inner function, where Python starts counting loops afresh."""
        name, loops, self.loops = self.new_name(), self.loops, 0
        with self.block(f"def {name}():"):
            self.line("nonlocal skip")
            _WRITERS[type(loop)](self, loop)
        self.loops = loops
        self.line(f"if {name}(): return True")

    def _each_with_waits(self, loop: s.Each) -> None:
        waits, keys = self._waits_in(loop.body), list(self._keys)
        items_key, index_key = f"{loop.key} in", f"{loop.key} at"
        with self.block("if not skip:"):
            self._name(items_key, self.boxed(loop.items))
            self._name(index_key, "0")
        items, index = (f"names[{self.bind(key)}]" for key in (items_key, index_key))
        goes_on = f"skip <= {waits[-1]} if skip else {index} < len({items})"
        with self.block(f"while {goes_on}:", is_loop=True):
            with self.block("if not skip:"):
                self.spend(loop.cost)
                self._name(loop.key, f"{items}[{index}]")
            self._block(loop.body)
            self.line(f"{index} += 1")
        self._keys = keys

    def _wait(self, wait: s.Wait) -> None:
        number = self._numbers[wait]
        with self.block("if not skip:"):
            seconds, keys = self.boxed(wait.seconds), self.bind(frozenset(self._keys))
            kept = f"{self.bind(_kept)}(w, names, {keys})" if self._keys else "{}"
            rest = f"{self.bind(Rest)}({self.bind(self._rule)}, {number}, {kept})"
            self.line(f"w.rules.wait({rest}, me, {seconds})")
            self.line("return True")
        self.line(f"if skip == {number}: skip = 0")

    def _enter_state(self, change: s.EnterState) -> None:
        self.perform(change_state, "w", "me", self.boxed(change.state))

    def _spawn(self, spawn: s.Spawn) -> None:
        order, brood = self.boxed(spawn.order), self._brood
        alone = f"{self.bind(spawn_unnamed)}(w, me, {order})"
        self.line(f"{brood}.add({order}) if {brood} else {alone}" if brood else alone)
        self.forget()

    def _destroy(self, destroy: s.Destroy) -> None:
        trees = destroy.each_doomed
        if any(tree.type.base != "entity" for tree in trees):
            self.perform(destroy_all, "w", self.boxed(destroy.doomed))
            return
        for each in [self.boxed(tree) for tree in trees]:
            is_entity = "" if each == "me" else f"type({each}) is {self.bind(Entity)} and "
            self.line(f"if {is_entity}{each}.alive: w.destroy_one({each})")
        self.forget()

    def _run(self, action: s.Run) -> None:
        if type(action.run) is SetCell:
            set_cell(self, action.run, *action.args)
            return
        args = [self.boxed(arg) for arg in action.args]
        self.perform(action.run, self.frame(), *args)


def _kept(meter: Meter, names: dict[str, Any], keys: frozenset[str]) -> dict[str, Any]:
    return {key: frozen(value, meter) for key, value in names.items() if key in keys}


def _only_spawns(block: s.Block) -> str | None:
    """The one type that it spawns, if it does nothing else and could not see the new entities."""
    values = [each.value for each in block if type(each) is s.Let]
    if len(values) != len(block) - 1 or type(spawn := block[-1]) is not s.Spawn:
        return None
    order = bare(spawn.order)
    if type(order) is Constant:
        order = Fields(order.type, order.value, {})
    if type(order) is not Fields or "type" in order.varying:
        return None
    return order.fixed["type"] if all(map(_is_blind, [*values, order])) else None


def _is_blind(tree: Tree) -> bool:
    if type(tree) is Call:
        function = tree.function
        if not function.is_built_in or (function.needs_frame and function.name not in BLIND):
            return False
    return type(tree) is not Invoke and all(map(_is_blind, tree.branches()))


_WRITERS: dict[type, Callable[[RuleWriter, Any], None]] = {
    s.Let: RuleWriter._let,
    s.Assign: RuleWriter._assign,
    s.While: RuleWriter._while,
    s.Break: lambda writer, _: writer.line("break"),
    s.If: RuleWriter._if,
    s.Each: RuleWriter._each,
    s.Wait: RuleWriter._wait,
    s.Change: lambda writer, change: write_change(writer, change, writer._is_general),
    s.EnterState: RuleWriter._enter_state,
    s.Spawn: RuleWriter._spawn,
    s.Destroy: RuleWriter._destroy,
    s.Run: RuleWriter._run,
}
