"""Writes a rule as one function for a crowd, and runs it."""

from collections.abc import Callable, Iterator
from contextlib import nullcontext
from functools import partial
from typing import Any

from ecsarcade.compiler.operands import Operand, Pair
from ecsarcade.core.built_ins import PLAINLY_SET, PROPERTY_COLUMNS, STARTS
from ecsarcade.core.columns import STATE, VISIT, Floats
from ecsarcade.core.rule import Names, Rule
from ecsarcade.crowds import actions, births, changes, colors, neighbours, obstacles, states
from ecsarcade.crowds.batch import Batch, Origin, Task
from ecsarcade.crowds.expressions import ColumnWriter
from ecsarcade.crowds.leading import leading_field_of
from ecsarcade.crowds.operations import assigned, pick
from ecsarcade.crowds.source import OWN
from ecsarcade.crowds.transfers import log_transfer
from ecsarcade.crowds.values import Lanes, subset
from ecsarcade.schema import statements as s
from ecsarcade.schema.tree import (
    Call,
    Checked,
    Conformed,
    Constant,
    Located,
    Member,
    Shared,
    bare,
    is_me,
)
from ecsarcade.schema.types import NUMBER, VECTOR

_MOST_UNROLLED = 4


def execute(batch: Batch, rule: Rule, lanes: Lanes, wait: int = 0, names: Any = None) -> None:
    """With `wait`, go on after that wait of the rule, with the bare `names` that it had."""
    known, observer = lanes.prefab.for_crowds, batch.world.observer
    run = known.get((rule, wait))
    if run is None:
        run = known[rule, wait] = compiled(rule, wait)
    if observer is None:
        run(batch, lanes, names)
    else:
        observer.work_on(rule, None, partial(run, batch, lanes, names))


def compiled(rule: Rule, wait: int = 0) -> Callable[..., None]:
    return _RuleWriter(rule, wait).compile()


def drain(batch: Batch) -> None:
    while batch.queue:
        carry_out(batch, batch.queue.popleft())


def run_all(batch: Batch, rules: list[Rule], me: Lanes, names: Any, visits: Floats | None) -> None:
    """A state's rule is for those, dead or alive, that have been in it since those visits began."""
    for rule in rules:
        lanes: Lanes | None = me
        given = names
        if rule.state is not None:
            is_in_state = batch.read(STATE, me) == me.prefab.state_numbers[rule.state]
            lanes, index = pick(me, is_in_state & (batch.read(VISIT, me) == visits), True)
            given = {name: subset(value, index) for name, value in names.items()}
        if lanes is not None:
            execute(batch, rule, lanes, names=given)
            drain(batch)


def carry_out(batch: Batch, task: Task, names: Names = None) -> None:
    """`names` are what a signal gives."""
    what, lanes, visits = task
    if isinstance(what, Rule) and what.trigger != "signal":
        execute(batch, what, lanes)
    elif (staying := states.staying(batch, lanes, visits)) is None:
        return
    elif isinstance(what, Rule):
        execute(batch, what, staying, names=names)
    else:
        for rule in what.timers:
            states.start_timer(batch, rule, staying)


def _last_statements(block: s.Block) -> Iterator[s.Statement]:
    """Those after which a rule has nothing left to do."""
    for last in block[-1:]:
        if type(last) is s.If:
            yield from (*_last_statements(last.then), *_last_statements(last.otherwise))
        else:
            yield last


class _RuleWriter(ColumnWriter):
    def __init__(self, rule: Rule, wait: int) -> None:
        super().__init__(rule.prefab, rule, rule.place)
        self._rule, self._waits = rule, list(s.waits_in(rule.body))
        #: Until this wait is passed, nothing is written but the taking up of bare names.
        self._skip = self._waits[wait - 1] if wait else None
        #: By state: the branches that end the rule by entering it, and so can enter it together.
        self._endings: dict[str, list[s.EnterState]] = {}
        self._entering: dict[str, str] = {}  # likewise: the list of the lanes that came to them
        for last in () if self._waits else _last_statements(rule.body):
            if type(last) is s.EnterState and type(state := bare(last.state)) is Constant:
                self._endings.setdefault(state.value, []).append(last)

    def compile(self) -> Callable[..., None]:
        rule = self._rule
        if self._waits:
            self.line("waiting = []")
        self.locals = {key: (self._saved(key), 0) for key in rule.given}
        if self._skip:
            self._block(rule.body)
            return self.build("b, lanes, names")
        origin = self.bind(Origin(rule, rule.place))
        self.line(f"b.origin = {origin}; size = len(lanes.rows)")
        self.spend(f"{rule.cost} * size")
        self.line(f"tally = [{self.bind(rule)}, size, 0]; b.runs.append(tally)")
        self._entering = {name: self.once("[]") for name in self._endings}
        with self.among(self.test(rule.condition.tree)) if rule.condition else nullcontext():
            self.line(f"tally[2] = len({self.rows})")
            self._block(rule.body)
        for name, (first, *_) in self._endings.items():
            state, origin = self.bind(name), self.bind(Origin(rule, first.place))
            with self.block(f"if {self._entering[name]}:"):
                self.line(f"b.origin = {origin}")
                together = f"lanes.union({self._entering[name]})"
                self.line(f"{self.bind(states.change_state)}(b, {together}, {state})")
        return self.build("b, lanes, names")

    def _saved(self, key: str) -> str:
        return self.once(f"names[{self.bind(key)}]")

    def _block(self, block: s.Block) -> None:
        outer = dict(self.locals)
        for at, statement in enumerate(block):
            waits, was_skipping = list(s.waits_in([statement])), self._skip is not None
            with self.at(statement.place):
                self._statement(statement, waits)
            if type(statement) is s.Wait and not was_skipping:
                break
            if waits and type(statement) is s.If and not self._skip and block[at + 1 :]:
                with self.among(self.helper(actions.are_going_on, "waiting")):
                    self._block(block[at + 1 :])
                break
        self.locals = outer

    def _statement(self, statement: s.Statement, waits: list[s.Wait]) -> None:
        if type(statement) is s.Let:
            tree, key = statement.value, statement.key
            value = self.typed(self._saved(key), tree.type) if self._skip else self.write(tree)
            if statement.is_settable:
                self.line(f"{(holder := 'held_' + self.new_name())} = {self.box(value)}")
                value, self.settable[holder] = holder, self.lanes
            self.locals[key] = value, len(self.picks)
        elif self._skip is statement:
            self._skip = None
        elif self._skip and self._skip not in waits:
            return
        elif reason := obstacles.in_statement(statement, self._rule) or (
            "it is nested too deep" * self.is_too_deep
        ):
            self.refuse(reason)
            self._skip = None
        elif self._skip and type(statement) is s.If:
            is_then = self._skip in list(s.waits_in(statement.then))
            self._block(statement.then if is_then else statement.otherwise)
        else:
            _WRITERS[type(statement)](self, statement)

    def _assign(self, change: s.Assign) -> None:
        value, (holder, picks) = self.boxed(change.value), self.locals[change.key]
        if inner := ", ".join(self.picks[picks:]):
            lanes = self.settable[holder]
            value = f"{self.bind(assigned)}(b, {lanes}, {holder}, [{inner}], {value})"
        self.line(f"{holder} = {value}")

    def _if(self, choice: s.If, within: str = "") -> None:
        """`within` is ` & ` and the flags of the only lanes that come to it."""
        flags = self.test(choice.test)
        if choice.then:
            with self.among(flags + within):
                self._block(choice.then)
        if not choice.otherwise:
            return
        others, first = f"({flags} ^ True){within}", choice.otherwise[0]
        is_chained = len(choice.otherwise) == 1 and not self._waits
        if is_chained and type(first) is s.If and self.is_cheap(first.test):
            with self.at(first.place):
                self._if(first, f" & {self.once(others)}")
        else:
            with self.among(others):
                self._block(choice.otherwise)

    def _each(self, loop: s.Each) -> None:
        items, outer = loop.items, dict(self.locals)
        is_innermost = not any(type(each) is s.Each for each in s.all_in(loop.body))
        if type(items) is Constant and len(items.value) <= _MOST_UNROLLED and is_innermost:
            for item in items.value:  # so what does not depend on the item is worked out once
                self.spend(f"{loop.cost} * len({self.rows})")
                self.locals[loop.key] = self.bind(item), len(self.picks)
                self._block(loop.body)
        else:
            with self.each(loop, neighbours.reach_in_loop(loop)):
                self._block(loop.body)
        self.locals = outer

    def _wait(self, wait: s.Wait) -> None:
        seconds, number = self.boxed(wait.seconds), self._waits.index(wait) + 1
        kept = ", ".join(f"{self.bind(key)}: {self.box(self.local(key))}" for key in self.locals)
        self.helper(actions.wait, self.bind(self._rule), repr(number), seconds, f"{{{kept}}}")
        self.line(f"waiting.append({self.lanes}.ranks)")

    def _change(self, change: s.Change) -> None:
        whole, type_ = change.target.whole, change.value.type
        if type(whole) is Member and obstacles.is_transfer(change, self._rule):
            receivers, name = self.boxed(whole.owner), self.bind(whole.name)
            self.helper(log_transfer, receivers, name, self.boxed(change.value))
            return
        if type(whole) is Member and (color := self._color_call(change, whole)):
            given = self.bind(whole), self.bind(color.function), *map(self.boxed, color.args)
            self.helper(changes.set_color, *given)
            self.forget()
            return
        value = self.write(change.value)
        if type(whole) is Shared:
            variable = self.bind((whole.owner, whole.name))
            self.helper(changes.log_total, variable, repr(change.verb == "add"), self.box(value))
            return
        assert type(whole) is Member
        if change.verb == "add":
            value = self.arithmetic("+", self.member(whole), value, whole.type, type_)
        if not is_me(whole.owner):
            self.helper(
                changes.set_member_of, self.boxed(whole.owner), self.bind(whole), self.box(value)
            )
            self.forget()
        elif not (type_ == whole.type and self._write_columns(whole, value)):
            self.helper(changes.set_member, self.bind(whole), self.box(value))
            self.forget()

    def _color_call(self, change: s.Change, whole: Member) -> Call | None:
        """The call that gives the value, if `changes.set_color` can do the change."""
        value, led = change.value, leading_field_of(whole.property)
        while isinstance(value, Located | Checked | Conformed):  # a colour passes every check
            value = value.value
        is_own = change.verb == "write" and is_me(whole.owner) and not whole.may_be_variable
        if is_own and led and type(value) is Call and value.function.name in colors.FUNCTIONS:
            return value if value.function.is_built_in and not led.columns else None
        return None

    def _write_columns(self, whole: Member, value: Operand) -> bool:
        """False if it takes more than that."""
        name, built_in = whole.name, whole.property
        if name in self.prefab.number_columns and whole.type == NUMBER:
            self.write_column(self.prefab.number_columns[name], str(value))
            self.line(f"b.writes.append(({self.bind(name)}, {self.rows}))")
            return True
        if not (built_in and built_in.is_built_in and name in PLAINLY_SET):
            return False
        numbers = self.pair(value) if whole.type == VECTOR else [str(value)]
        for index, number in zip(PROPERTY_COLUMNS[name], numbers, strict=True):
            self.write_column(index, number)
        if PROPERTY_COLUMNS[name][0] in STARTS:
            self.helper(changes.note_jump)
            for index, start in STARTS.items():
                self.write_column(start, self.read(index))
        return True

    def _enter_state(self, change: s.EnterState) -> None:
        for name, endings in self._endings.items():
            if change in endings:
                self.line(f"{self._entering[name]}.append({self.lanes})")
                return
        self.helper(actions.enter_state, self.boxed(change.state))
        self.forget()

    def _spawn(self, spawn: s.Spawn) -> None:
        order, here = self.boxed(spawn.order), Pair(*map(self.read, PROPERTY_COLUMNS["position"]))
        self.helper(births.spawn, order, self.box(here))

    def _destroy(self, statement: s.Destroy) -> None:
        for party in statement.each_doomed:
            self.helper(actions.destroy_party, self.boxed(party))
        self.forget(OWN)

    def _other(self, action: s.Run) -> None:
        if action.on_columns:
            self.helper(action.on_columns, *map(self.boxed, action.args))
            self.forget()
        else:
            self.helper(actions.do_later, self.bind(action), self.boxed(action.args[0]))


_WRITERS: dict[type, Callable[[_RuleWriter, Any], object]] = {
    s.Assign: _RuleWriter._assign,
    s.If: _RuleWriter._if,
    s.Each: _RuleWriter._each,
    s.Wait: _RuleWriter._wait,
    s.Change: _RuleWriter._change,
    s.EnterState: _RuleWriter._enter_state,
    s.Spawn: _RuleWriter._spawn,
    s.Destroy: _RuleWriter._destroy,
    s.Run: _RuleWriter._other,
}
