"""Writes a type's `tick` rules or its `when` rules as one loop. See `core.rule.Loop`.

What does not depend on self, such as where a hero is, is worked out for the first entity and kept.
`changes` grows whenever any of that may have changed, and then it is worked out again.
"""

import re
from collections.abc import Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from ecsarcade.compiler.expressions import MOST_LOOPS
from ecsarcade.compiler.operands import HELD_CELLS
from ecsarcade.compiler.source import PURE, WORLD
from ecsarcade.compiler.statements import RuleWriter
from ecsarcade.core.columns import RATE, STATE, VISIT
from ecsarcade.core.rule import Loop, Rule
from ecsarcade.schema.statements import Each, While, all_in, waits_in

_MOST_RULES = 32  # one that is in no state is written again for each state
#: The names in a line that may stand for something else in each turn.
_VARIABLE = re.compile(r"(?<![.\w])(?:[tc]\d+|me|row)\b")
#: What a loop keeps at hand, if it has a use for it.
_LOCALS = {
    "queue": "w.rules.queue",
    "game_vars": "w.game_vars.stored",
    "level_vars": "w.level_vars.stored",
}
_NAME = re.compile(r"\w+")


def can_loop(rules: list[Rule]) -> bool:
    states = [rule.state for rule in rules]
    written = len(rules) + states.count(None) * (len(set(states)) - 1)
    return 0 < written <= _MOST_RULES and all(map(_fits_in_loop, rules))


def _fits_in_loop(rule: Rule) -> bool:
    if rule.trigger == "when":
        return rule.column is not None
    loops = sum(type(each) in (Each, While) for each in all_in(rule.body))
    return loops < MOST_LOOPS and not any(waits_in(rule.body))


class LoopWriter(RuleWriter):
    def __init__(self, rules: list[Rule]) -> None:
        super().__init__(rules[0], is_general=False)
        self._rules = rules
        self.names = "None"  # these triggers give no bare names
        #: The names whose values are kept from turn to turn, and what those depend on.
        self._kept: set[str] = set()
        self._kept_depends_on: set[Hashable] = {WORLD}
        #: Each stretch of kept lines notes the `changes` at which it last ran.
        self._stamps: list[str] = []
        self._end_of_stretch = (0, 0)  # its line and its depth
        #: The steps so far that may have queued a rule, destroyed self or changed its state.
        self._calls = 0
        #: Empty lines at which something changes, each with what that is.
        self._changes: list[tuple[int, Hashable]] = []

    def compile_loop(self) -> Loop:
        is_when = self._rules[0].trigger == "when"
        self.line(f"{HELD_CELLS} = w.columns.cells")
        stateless = [rule for rule in self._rules if not rule.state]
        if cost := sum(rule.test_cost if is_when else rule.cost for rule in stateless):
            self.spend(f"len(entities) * {cost}")  # those in no state run for every entity
        refund = f"w.work_left += {cost}; " if cost else ""
        start = self._empty_line()
        with self.block("for me in entities:", is_loop=True):
            self.line("row = me.row")
            self.remember("me.cells", HELD_CELLS, WORLD)
            self.remember("me.row", "row", WORLD)
            for name in ("game_vars", "level_vars"):
                self.remember(f"w.{name}.stored", name)
            self.line("if not me.alive: continue")
            if not is_when:
                self.line(f"if row in apart: {refund}other(me); changes += 1; continue")
            # A turn that changed something may have kept a value from before that.
            with self.block("if changes != settled:"):
                self.line("settled = changes = changes + 1")
                hold = self._empty_line()
            if not is_when:
                self.line(f"if not rate[row]: {refund}continue")
            self._take_turn()
        held = "".join(f"; {name} = cells[{index}]" for index, name in self.held_columns.items())
        held += "" if is_when else f"; rate = rates or cells[{RATE}]"
        self._lines[hold] += f"if cells[0] is not first: first = cells[0]{held}"
        self._lines[start] += f"changes = 0; {' = '.join(['first', 'settled', *self._stamps])} = -1"
        for name in sorted(_LOCALS.keys() & _NAME.findall("\n".join(self._lines))):
            self._lines[start] += f"; {name} = {_LOCALS[name]}"
        for index, changed in self._changes:
            self._lines[index] += "changes += 1" * (changed in self._kept_depends_on)
        return self.build("w, entities, other, apart, rates")

    def _empty_line(self) -> int:
        self.line("")
        return len(self._lines) - 1

    def _take_turn(self) -> None:
        assert self.prefab is not None
        states = dict.fromkeys(rule.state for rule in self._rules if rule.state)
        state = self.read_cell("me", STATE) if states else ""
        with self.branches() as branch:
            for index, name in enumerate(states):
                header = f"{'el' * bool(index)}if {state} == {self.prefab.state_numbers[name]}:"
                with branch(header):
                    self._in_order([rule for rule in self._rules if rule.state in (None, name)])
            if stateless := [rule for rule in self._rules if rule.state is None]:
                with branch("else:") if states else nullcontext():
                    self._in_order(stateless)

    def _in_order(self, rules: list[Rule]) -> None:
        if any(rule.state for rule in rules[1:]):
            self.line(f"visit = {self.cell('me', VISIT)}")
        calls = self._calls
        for rule in rules:
            may_have_left = self._calls > calls
            if may_have_left:
                self.line("if not me.alive: continue")
            stays = f"{self.cell('me', VISIT)} == visit" if may_have_left and rule.state else None
            with self.at(rule.place), self._only_if(stays):
                self._test_when(rule) if rule.trigger == "when" else self._run_tick(rule)

    def _run_tick(self, rule: Rule) -> None:
        self.spend(rule.cost if rule.state else 0)
        calls = self._calls
        with self._only_if(self.test(rule.condition.tree) if rule.condition else None):
            self._block(rule.body)
        if self._calls > calls:
            with self.block("if queue:"):
                self.line("w.rules.drain()")
                self.forget()

    def _test_when(self, rule: Rule) -> None:
        assert rule.measure is not None
        assert rule.column is not None
        self.spend(rule.test_cost if rule.state else 0)
        is_true, was_true = self.test(rule.measure.tree), self.cell("me", rule.column)
        self.line(f"if not ({is_true}): {was_true} = 0.0")
        with self.block(f"elif not {was_true}:"):
            self.line(f"{was_true} = 1.0; w.rules.run({self.bind(rule)}, me)")
            self.forget()

    def _only_if(self, test: str | None) -> AbstractContextManager[None]:
        return self.block(f"if {test}:") if test else nullcontext()

    def shared(self, source: str, depends_on: Hashable = PURE) -> str:
        if self.is_known(source) or not self._is_steady(source):
            return super().shared(source, depends_on)
        with self._keeping():
            self._kept.add(name := super().shared(source, depends_on))
        self._kept_depends_on.add(depends_on)
        return name

    def check(self, failed: str, then: str) -> None:
        is_kept = not self.is_known(failed) and self._is_steady(failed)
        with self._keeping() if is_kept else nullcontext():
            super().check(failed, then)

    def forget(self, changed: Hashable = WORLD) -> None:
        super().forget(changed)
        self._calls += changed is WORLD
        if self.loops:
            self._changes.append((self._empty_line(), changed))

    def _is_steady(self, source: str) -> bool:
        """Whether it is the same in each turn. In an inner loop, nothing is taken to be."""
        return self.loops == 1 and self._kept.issuperset(_VARIABLE.findall(source))

    @contextmanager
    def _keeping(self) -> Iterator[None]:
        """The lines written inside run only if there has been a change since they last did."""
        if self._end_of_stretch != (len(self._lines), self.depth):
            self._stamps.append(stamp := self.new_name())
            self.line(f"if {stamp} != changes:")
            self.line(f" {stamp} = changes")
        self.depth += 1
        yield
        self.depth -= 1
        self._end_of_stretch = len(self._lines), self.depth
