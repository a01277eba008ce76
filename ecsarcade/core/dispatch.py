"""Runs rules in the promised order: one at a time, with those that actions set off queued."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

from ecsarcade.core.entity import Entity
from ecsarcade.core.game import Rule
from ecsarcade.core.timers import Timer, Timers
from ecsarcade.schema.values import FAILURES, Frame, failure

if TYPE_CHECKING:
    from ecsarcade.core.world import World

Names = dict[str, Any] | None


class Dispatcher:
    """Every rule passes through `execute`, `resume` and `measure`; tools wrap these to watch."""

    def __init__(self, world: "World") -> None:
        self.world = world
        self.timers = Timers()
        self._queue: deque[Callable[[], object]] = deque()

    def reset(self) -> None:
        self.timers = Timers()
        self.drop_queue()

    def drop_queue(self) -> None:
        self._queue.clear()

    def execute(self, rule: Rule, frame: Frame) -> bool:
        """Run a rule unless its `if` holds it back, and tell whether it ran."""
        try:
            self.world.spend(rule.cost)
            if rule.condition is not None and not rule.condition.get(frame):
                return False
            rest = rule.body(frame)
        except FAILURES as error:
            raise failure(error, rule.place) from None
        if rest is not None:
            self._continue(rule, frame, rest)
        return True

    def resume(self, rule: Rule, frame: Frame, rest: Iterator[float]) -> None:
        """Go on after a `wait`."""
        self._continue(rule, frame, rest)

    def _continue(self, rule: Rule, frame: Frame, rest: Iterator[float]) -> None:
        try:
            seconds = next(rest, None)
        except FAILURES as error:
            raise failure(error, rule.place) from None
        if seconds is not None and (frame.me is None or frame.me.alive):
            self.timers.start(Timer(rule, frame.me, (rest, frame)), seconds, self.world.tick)

    def run(self, rule: Rule, me: Entity | None, names: Names = None) -> None:
        """Run a rule now, and then the rules that it set off. It keeps `names` for its own."""
        self.execute(rule, Frame(self.world, me, names))
        if self._queue:
            self.drain()

    def run_each(self, rules: Iterable[Rule], me: Entity, names: Names = None) -> None:
        """Run those of an entity's rules that apply in its state, for as long as it lives."""
        visit = me.visit
        for rule in rules:
            if me.alive and me.stays_in(rule.state, visit):
                self.run(rule, me, names and dict(names))

    def fire(
        self, me: Entity, trigger: str, subject: str | None = None, names: Names = None
    ) -> None:
        """Run an entity's rules on a trigger now. For systems; an action uses `post`."""
        if rules := me.prefab.rules.on(trigger):
            self.run_each([r for r in rules if r.subject in (None, subject)], me, names)

    def post(self, me: Entity, trigger: str) -> None:
        """Queue an entity's rules on a trigger, as they apply in its present state."""
        for rule in me.prefab.rules.on(trigger):
            if rule.state is None or rule.state == me.state:
                self._queue.append(partial(self.execute, rule, Frame(self.world, me)))

    def later(self, task: Callable[[], object]) -> None:
        self._queue.append(task)

    def drain(self) -> None:
        """Run what is queued. A system calls this after it spawns or destroys."""
        queue = self._queue
        while queue:
            queue.popleft()()

    def start_timers(self, me: Entity | None, state: str | None = None, visit: int = 0) -> None:
        """Begin the `every` and `after` waits of a level, an entity or one visit to a state."""
        if me is not None and not (me.alive and me.stays_in(state, visit)):
            return
        book = self.world.level.rules if me is None else me.prefab.rules
        for rule in book.on("every", "after"):
            if rule.state == state:
                self.start_timer(rule, me)

    def start_timer(self, rule: Rule, me: Entity | None) -> None:
        self.timers.start(Timer(rule, me), self.measure(rule, me), self.world.tick)

    def measure(self, rule: Rule, me: Entity | None) -> Any:
        """The seconds of `every` or `after`, or the test of `when`."""
        assert rule.measure is not None
        return rule.measure.get(Frame(self.world, me))
