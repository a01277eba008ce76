"""Runs rules in the promised order: one at a time, with those that actions set off queued."""

from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, Protocol

from ecsarcade.core.clock import ticks
from ecsarcade.core.columns import STATE, VISIT
from ecsarcade.core.entity import Entity
from ecsarcade.core.observer import Observer
from ecsarcade.core.rule import Names, Rule
from ecsarcade.core.timers import Rest, Timer, Timers


class Host(Protocol):
    """What the dispatcher itself needs of the world."""

    tick: int
    timers: Timers
    observer: Observer | None


class Dispatcher:
    def __init__(self, world: Host) -> None:
        self.world = world
        #: Each is a function and its two arguments.
        self.queue: deque[tuple[Callable[[Any, Any], object], Any, Any]] = deque()
        self.depth = 0  # of the calls of other entities' functions and actions

    def execute(self, rule: Rule, me: Entity | None, names: Names = None) -> bool:
        """Run a rule unless its `if` holds it back, and tell whether it ran."""
        observer = self.world.observer
        if observer is None:
            return rule.run(self.world, me, names)
        run = rule.run_general if observer.is_tracing else rule.run
        return observer.run_rule(rule, me, names, partial(run, self.world, me, names))

    def run(self, rule: Rule, me: Entity | None, names: Names = None) -> None:
        """Run a rule now, and then the rules that it set off."""
        if self.world.observer is None:
            rule.run(self.world, me, names)
        else:
            self.execute(rule, me, names)
        if self.queue:
            self.drain()

    def run_each(self, rules: Iterable[Rule], me: Entity, names: Names = None) -> None:
        """Run those of an entity's rules that apply in its state, for as long as it lives."""
        visit = me.cells[VISIT][me.row]
        for rule in rules:
            if me.alive and (rule.state is None or me.stays_in(rule.state, visit)):
                self.run(rule, me, names)

    def run_all(self, rules: Iterable[Rule], me: Entity, names: Names, visit: float) -> None:
        """As a contact does: those that applied in that visit run even once it is destroyed."""
        for rule in rules:
            if me.stays_in(rule.state, visit):
                self.run(rule, me, names)

    def fire(
        self, me: Entity, trigger: str, subject: str | None = None, names: Names = None
    ) -> None:
        """Run an entity's rules on a trigger now. For systems; an action uses `post`."""
        if rules := me.prefab.in_state[me.cells[STATE][me.row]].by_trigger.get(trigger):
            self.run_each([r for r in rules if r.subject in (None, subject)], me, names)

    def post(self, me: Entity, trigger: str) -> None:
        """Queue an entity's rules on a trigger, as they apply in its present state."""
        for rule in me.prefab.in_state[me.cells[STATE][me.row]].by_trigger.get(trigger, ()):
            self.queue.append((self.execute, rule, me))

    def drain(self) -> None:
        """Run what is queued. A system calls this after it spawns or destroys."""
        queue = self.queue
        while queue:
            task, first, second = queue.popleft()
            task(first, second)

    def measure(self, rule: Rule, me: Entity | None) -> Any:
        """The seconds of `every` or `after`, or the test of `when`."""
        observer = self.world.observer
        if observer is None:
            return rule.take_measure(self.world, me)
        return observer.work_on(rule, me, partial(rule.take_measure, self.world, me))

    def start_timer(self, rule: Rule, me: Entity | None) -> None:
        wait = rule.fixed_ticks or ticks(self.measure(rule, me))
        self.world.timers.start(rule, me, wait, self.world.tick)

    def start_timers(self, me: Entity, visit: float | None) -> None:
        """Begin the timers of one visit to a state, or with no visit, those outside states."""
        cells, row = me.cells, me.row
        if me.alive and visit in (None, cells[VISIT][row]):
            for rule in me.prefab.in_state[0.0 if visit is None else cells[STATE][row]].timers:
                self.start_timer(rule, me)

    def wait(self, rest: Rest, me: Entity | None, seconds: float) -> None:
        """What a `wait` does."""
        if me is None or me.alive:
            self.world.timers.add(Timer(rest.rule, me, rest), ticks(seconds), self.world.tick)

    def resume(self, timer: Timer) -> None:
        """Go on after a `wait`."""
        observer, rest, me = self.world.observer, timer.rest, timer.owner
        assert rest is not None
        is_edited = me is not None and rest.rule.prefab not in (None, me.prefab)
        is_general = is_edited or (observer is not None and observer.is_tracing)
        run = rest.rule.run_general if is_general else rest.rule.run
        try:
            if observer is None:
                run(self.world, me, rest.names, rest.wait)
            else:
                observer.work_on(
                    timer.rule, me, partial(run, self.world, me, rest.names, rest.wait)
                )
        except LookupError:
            # After a reload the actions are still the old ones, and may name what is gone.
            if not rest.rule.is_outdated:
                raise
        if self.queue:
            self.drain()
