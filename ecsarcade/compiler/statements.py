"""Writes a whole rule as one function.

A rule that can wait keeps its bare names in a dict, which a `wait` stores as plain data. To go on,
the function is called again with the wait's number in `skip`, and skips all that comes before.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from itertools import groupby
from typing import Any

from ecsarcade.compiler.changes import write_change
from ecsarcade.compiler.expressions import MOST_LOOPS, ExpressionWriter
from ecsarcade.compiler.operands import HELD_CELLS
from ecsarcade.compiler.source import WORLD
from ecsarcade.core.columns import STATE
from ecsarcade.core.destroying import destroy_all
from ecsarcade.core.entity import Entity
from ecsarcade.core.rule import Compiled, Loop, Rule
from ecsarcade.core.spawning import carry_out
from ecsarcade.core.states import change_state
from ecsarcade.core.timers import Rest
from ecsarcade.schema import statements as s
from ecsarcade.schema.tree import Items, Tree, bare


class RuleWriter(ExpressionWriter):
    def __init__(self, rule: Rule, is_general: bool) -> None:
        super().__init__(rule.place, None if is_general else rule.prefab, is_in_rule=True)
        self._rule, self._is_general = rule, is_general
        self._numbers = {wait: number for number, wait in enumerate(s.waits_in(rule.body), 1)}
        #: The keys of the bare names in scope, in a rule that can wait.
        self._keys = list(rule.given)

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

    def compile_loop(self) -> Loop:
        """See `Rule.loop`."""
        rule, prefab = self._rule, self._rule.prefab
        self.line(f"{HELD_CELLS}, queue, drain = w.columns.cells, w.rules.queue, w.rules.drain")
        self.line("first, game_vars, level_vars = None, w.game_vars.stored, w.level_vars.stored")
        with self.block("for me in entities:", is_loop=True):
            self.line("row = me.row")
            self.remember("me.cells", HELD_CELLS, WORLD)
            self.remember("me.row", "row", WORLD)
            for name in ("game_vars", "level_vars"):
                self.remember(f"w.{name}.stored", name, WORLD)
            hold = len(self._lines)
            self.line("")  # to hold the columns, once it is known which
            state = self.cell("me", STATE)
            is_other = f"me.prefab is not {self.bind(prefab)} or not me.alive or {state} != state"
            self.line(f"if {is_other} or row in apart: other(me); continue")
            self._test_when() if rule.trigger == "when" else self._take_turn()
        held = "; ".join(f"{name} = cells[{index}]" for index, name in self.held_columns.items())
        self._lines[hold] += f"if cells[0] is not first: first = cells[0]; {held}"
        return self.build("w, entities, state, apart, other")

    def _take_turn(self) -> None:
        rule = self._rule
        self.spend(rule.cost)
        if rule.condition is not None:
            self.line(f"if not ({self.test(rule.condition.tree)}): continue")
        self._block(rule.body)
        self.line("if queue: drain()")

    def _test_when(self) -> None:
        rule = self._rule
        assert rule.measure is not None
        assert rule.column is not None
        self.spend(rule.test_cost)
        is_true, was_true = self.test(rule.measure.tree), self.cell("me", rule.column)
        self.line(f"if not ({is_true}): {was_true} = 0.0")
        self.line(f"elif not {was_true}: {was_true} = 1.0; w.rules.run({self.bind(rule)}, me)")

    @contextmanager
    def _unless_skipping(self) -> Iterator[None]:
        with self.block("if not skip:") if self._numbers else nullcontext():
            yield

    def _block(self, block: s.Block) -> None:
        outer, keys = dict(self.locals), list(self._keys)
        has_waits = bool(self._waits_in(block))
        for may_wait, statements in groupby(block, lambda each: bool(self._waits_in([each]))):
            with self._unless_skipping() if has_waits and not may_wait else nullcontext():
                for statement in statements:
                    with self.at(statement.place):
                        _WRITERS[type(statement)](self, statement)
        self.locals, self._keys = outer, keys

    def _waits_in(self, block: s.Block) -> list[int]:
        return [self._numbers[wait] for wait in s.waits_in(block)] if self._numbers else []

    def _name(self, key: str, source: str) -> None:
        self.line(f"names[{self.bind(key)}] = {source}")
        self._keys.append(key)

    def _let(self, let: s.Let) -> None:
        if self._numbers:
            self._name(let.key, self.boxed(let.value))
        else:
            self.locals[let.key] = self.write(let.value)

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
            self._each_apart(loop)
        elif self._waits_in(loop.body):
            self._each_with_waits(loop)
        else:
            items, item = self.boxed(loop.items), self.new_name()
            outer, self.locals = self.locals, {**self.locals, loop.key: item}
            with self.block(f"for {item} in {items}:", is_loop=True):
                self.spend(loop.cost)
                self._block(loop.body)
            self.locals = outer

    def _each_apart(self, loop: s.Each) -> None:
        """In an inner function, where Python starts counting loops afresh."""
        name, loops, self.loops = self.new_name(), self.loops, 0
        with self.block(f"def {name}():"):
            self.line("nonlocal skip")
            self._each(loop)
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
            kept = f"{{key: value for key, value in names.items() if key in {keys}}}"
            rest = f"{self.bind(Rest)}({self.bind(self._rule)}, {number}, {kept})"
            self.line(f"w.rules.wait({rest}, me, {seconds})")
            self.line("return True")
        self.line(f"if skip == {number}: skip = 0")

    def _enter_state(self, change: s.EnterState) -> None:
        self.call(change_state, "w", "me", self.boxed(change.state))

    def _spawn(self, spawn: s.Spawn) -> None:
        order = self.boxed(spawn.order)
        self.call(carry_out, self.frame(), order)

    def _destroy(self, destroy: s.Destroy) -> None:
        listed = bare(destroy.doomed)
        trees: list[Tree] = listed.items if type(listed) is Items else [destroy.doomed]
        if any(tree.type.base != "entity" for tree in trees):
            self.call(destroy_all, "w", self.boxed(destroy.doomed))
            return
        for each in [self.boxed(tree) for tree in trees]:
            is_alive = f"type({each}) is {self.bind(Entity)} and {each}.alive"
            self.line(f"if {is_alive}: w.destroy_one({each})")
        self.forget()

    def _run(self, action: s.Run) -> None:
        args = [self.boxed(arg) for arg in action.args]
        self.call(action.run, self.frame(), *args)


_WRITERS: dict[type, Callable[[RuleWriter, Any], None]] = {
    s.Let: RuleWriter._let,
    s.If: RuleWriter._if,
    s.Each: RuleWriter._each,
    s.Wait: RuleWriter._wait,
    s.Change: lambda writer, change: write_change(writer, change, writer._is_general),
    s.EnterState: RuleWriter._enter_state,
    s.Spawn: RuleWriter._spawn,
    s.Destroy: RuleWriter._destroy,
    s.Run: RuleWriter._run,
}
