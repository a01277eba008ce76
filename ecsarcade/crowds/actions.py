"""Runs a rule's statements for a crowd."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from ecsarcade.core.columns import Rows
from ecsarcade.core.entity import Entity
from ecsarcade.core.entity_index import NO_ROWS
from ecsarcade.core.rule import Rule
from ecsarcade.core.timers import Rest, Timer
from ecsarcade.core.world import World
from ecsarcade.crowds import births, changes, states
from ecsarcade.crowds.batch import ALIVE, Batch, Context, Task
from ecsarcade.crowds.expressions import evaluate, items_of, test
from ecsarcade.crowds.values import Array, Lanes, Spread, SpreadRecord, numbers, subset
from ecsarcade.schema import statements as s
from ecsarcade.schema.values import Frame

#: Nothing that a rule can read shows whether these have happened, so they can wait for the commit.
LATE_ACTIONS = frozenset(
    {"sound", "music", "particles", "flash", "shake", "background", "level", "end"}
)


def execute(batch: Batch, rule: Rule, lanes: Lanes) -> None:
    watched(batch, rule, _execute, Context(batch, lanes, {}))


def resume(batch: Batch, rule: Rule, lanes: Lanes, wait: int, names: dict[str, Any]) -> None:
    """Go on after one of a rule's waits."""
    given = {key: names[key] for key in rule.given if key in names}
    run = _Run(rule, wait, names)
    watched(
        batch, rule, lambda _, context: run.block(rule.body, context), Context(batch, lanes, given)
    )


def watched(
    batch: Batch, rule: Rule, work: Callable[[Rule, Context], Any], context: Context
) -> Any:
    batch.rule, batch.place, observer = rule, rule.place, batch.world.observer
    if observer is None:
        return work(rule, context)
    return observer.work_on(rule, None, partial(work, rule, context))


def _execute(rule: Rule, context: Context) -> None:
    batch, size = context.batch, context.size
    batch.world.spend(rule.cost * size)
    passes = True if rule.condition is None else test(rule.condition.tree, context)
    index = passes.nonzero()[0] if type(passes) is Array else None
    fired = len(index) if index is not None else size * passes
    batch.runs.append((rule, fired, size - fired))
    if fired:
        _Run(rule).block(rule.body, context if index is None else context.subset(index))


def drain(batch: Batch) -> None:
    while batch.queue:
        carry_out(batch, batch.queue.popleft())


def carry_out(batch: Batch, task: Task) -> None:
    what, lanes, visits = task
    if isinstance(what, Rule) and visits is None and what.trigger != "signal":
        execute(batch, what, lanes)
    elif (staying := states.staying(batch, lanes, visits)) is None:
        return
    elif isinstance(what, Rule):
        execute(batch, what, staying)
    else:
        for rule in what.timers:
            states.start_timer(batch, rule, staying)


def destroy(batch: Batch, lanes: Lanes) -> None:
    if (living := batch.living(lanes)) is not None:
        batch.mark_dead(living.rows)
        batch.deaths.append((living, batch.origin))
        batch.writes.append((ALIVE, living.rows))
        states.post(batch, living, "destroy")


class _Run:
    """One run of a rule. With `skip`, it goes on after that wait, with the `saved` bare names."""

    __slots__ = ("loops", "rule", "saved", "skip", "waiting")

    def __init__(self, rule: Rule, skip: int = 0, saved: dict[str, Any] | None = None) -> None:
        self.rule, self.saved = rule, saved or {}
        self.skip = list(s.waits_in(rule.body))[skip - 1] if skip else None
        self.waiting: list[Rows] = []  # the ranks that have come to a wait
        self.loops = 0

    def block(self, block: s.Block, context: Context) -> None:
        batch, waiting = context.batch, len(self.waiting)
        for statement in block:
            batch.place = statement.place
            if type(statement) is s.Let:
                key = statement.key
                value = self.saved[key] if self.skip else evaluate(statement.value, context)
                context = Context(batch, context.lanes, {**context.names, key: value})
            elif self.skip:
                self._skip(statement, context)
            else:
                _RUNNERS[type(statement)](self, statement, context)
            if len(self.waiting) > waiting:
                gone, waiting = np.concatenate(self.waiting[waiting:]), len(self.waiting)
                if len(gone) == context.size:
                    return
                context = context.subset((~np.isin(context.lanes.ranks, gone)).nonzero()[0])

    def _skip(self, statement: s.Statement, context: Context) -> None:
        if statement is self.skip:
            self.skip = None
        elif self.skip in list(s.waits_in([statement])):
            if type(statement) is not s.If:
                raise context.refuse("it waits inside a loop")
            is_then = self.skip in list(s.waits_in(statement.then))
            self.block(statement.then if is_then else statement.otherwise, context)

    def _if(self, choice: s.If, context: Context) -> None:
        flags = test(choice.test, context)
        if type(flags) is not Array:
            self.block(choice.then if flags else choice.otherwise, context)
            return
        otherwise = (~flags).nonzero()[0] if choice.otherwise else NO_ROWS
        for block, index in ((choice.then, flags.nonzero()[0]), (choice.otherwise, otherwise)):
            if block and len(index):
                self.block(block, context.subset(index))

    def _each(self, loop: s.Each, context: Context) -> None:
        self.loops += 1
        for item in items_of(evaluate(loop.items, context), loop.cost, context):
            names = {**context.names, loop.key: item}
            self.block(loop.body, Context(context.batch, context.lanes, names))
        self.loops -= 1

    def _wait(self, wait: s.Wait, context: Context) -> None:
        if self.loops:
            raise context.refuse("it waits inside a loop")
        batch, rule = context.batch, self.rule
        ticks = states.ticks(numbers(evaluate(wait.seconds, context)))
        number = list(s.waits_in(rule.body)).index(wait) + 1
        self.waiting.append(context.lanes.ranks)

        def begin(world: World, entity: Entity, given: tuple[float, dict[str, Any]]) -> None:
            states.add_timer(world, Timer(rule, entity, Rest(rule, number, given[1])), given[0])

        alive = batch.alive(context.lanes) & np.ones(context.size, bool)
        if len(index := alive.nonzero()[0]):
            given = Spread([ticks, SpreadRecord(context.names) if context.names else {}])
            batch.later(begin, context.lanes.subset(index), subset(given, index))

    def _enter_state(self, change: s.EnterState, context: Context) -> None:
        names = evaluate(change.state, context)
        if type(names) is not Array:
            states.change_state(context.batch, context.lanes, names)
            return
        for name in dict.fromkeys(names.tolist()):
            states.change_state(
                context.batch, context.lanes.subset((names == name).nonzero()[0]), name
            )

    def _spawn(self, spawn: s.Spawn, context: Context) -> None:
        order = evaluate(spawn.order, context)
        context.batch.place = spawn.place
        births.spawn(context, order)

    def _destroy(self, statement: s.Destroy, context: Context) -> None:
        doomed = evaluate(statement.doomed, context)
        context.batch.place = statement.place
        for each in doomed if type(doomed) is Spread else [doomed]:
            if type(each) is Lanes and np.array_equal(each.rows, context.lanes.rows):
                destroy(context.batch, each)
            elif each is not None:
                raise context.refuse("it destroys another entity")

    def _other(self, action: s.Run, context: Context) -> None:
        if reason := obstacle_in(action):
            raise context.refuse(reason)
        batch, value, run = context.batch, evaluate(action.args[0], context), action.run
        batch.place = action.place
        batch.shows_positions |= action.name == "particles"
        batch.later(lambda world, me, each: run(Frame(world, me), each), context.lanes, value)


def obstacle_in(action: s.Run) -> str | None:
    """Why an action cannot run on columns, if it cannot."""
    if action.is_built_in and action.name in LATE_ACTIONS:
        return None
    return f"'{action.name}' acts for one entity at a time"


_RUNNERS: dict[type, Callable[[_Run, Any, Context], None]] = {
    s.If: _Run._if,
    s.Each: _Run._each,
    s.Wait: _Run._wait,
    s.Change: lambda _, statement, context: changes.change(statement, context),
    s.EnterState: _Run._enter_state,
    s.Spawn: _Run._spawn,
    s.Destroy: _Run._destroy,
    s.Run: _Run._other,
}
