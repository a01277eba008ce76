"""The system that runs `tick` rules, and `every`, `after` and `wait` when their time is up."""

from collections.abc import Iterable, Sequence
from itertools import filterfalse
from operator import attrgetter
from typing import Any

import numpy as np

from ecsarcade.core.columns import NO_TIMER, RATE, STATE, VISIT, Rows
from ecsarcade.core.entity import Entity, by_id
from ecsarcade.core.entity_index import Group
from ecsarcade.core.game import Game
from ecsarcade.core.roles import keeps
from ecsarcade.core.rule import Rule
from ecsarcade.core.system import System
from ecsarcade.core.timers import RINGING, Timer
from ecsarcade.crowds.batch import Batch
from ecsarcade.crowds.pauses import Pauses
from ecsarcade.crowds.plans import span_of_crowd, still_here
from ecsarcade.crowds.setting_aside import take_turns_setting_aside
from ecsarcade.crowds.turns import is_crowd, take_turns
from ecsarcade.crowds.values import Lanes
from ecsarcade.crowds.weights import Weights
from ecsarcade.rules.loops import Loops
from ecsarcade.rules.timer_crowds import NONE_DUE, DueTimers, take_turns_together
from ecsarcade.rules.timer_order import Passes, TimerOrder

_row_of, _tick_rules_of = attrgetter("row"), attrgetter("prefab.rules.ticking")
_TIMER_WEIGHT = 2.0  # in short rules
#: Once a crowd has had to go one by one, its turns are reordered for so many ticks.
_TICKS_REORDERED = 120


def _index_of(step: Timer | Rule) -> int:
    return step.rule.index if isinstance(step, Timer) else step.index


@keeps()
class TimerSystem(System):
    """Each entity has one turn, in which its rules that are due run in their order."""

    name = "timers"

    @classmethod
    def is_needed(cls, game: Game) -> bool:
        return game.uses("trigger", "tick", "every", "after") or game.uses("action", "wait", "wave")

    def learn_content(self) -> None:
        world = self.world
        self._loops, self._ticking = Loops("tick_loop"), world.listening("tick")
        self._weights, self._order = Weights(world, "tick"), TimerOrder(world)
        self._may_freeze = world.game.uses("action", "time_scale")
        self._due = NONE_DUE
        self._rates: Any = None
        #: How many turns of a crowd have gone one by one, and until when they are reordered.
        self._gone_alone = self._reorder_until = 0

    def workload(self) -> int:
        return self.world.listening("tick", "every", "after").count

    def process(self) -> None:
        world, ticking = self.world, self._ticking
        timers, tick = world.timers, world.tick
        if tick in timers.by_tick or tick >= timers.next_due:
            due = timers.take_due(tick) if tick in timers.by_tick else {}
            ringing = timers.ring(tick) if tick >= timers.next_due else []
            if due or ringing:
                self._with_timers(ticking, due, ringing)
                self._due, self._rates = NONE_DUE, None
                return
        for rule in world.level.rules.ticking:
            world.rules.run(rule, None)
        if not ticking.count:
            return
        if ticking.count > self._weights.few and (weight := self._weights.if_crowd(ticking.count)):
            self._crowd_turns(ticking.ordered_rows, weight)
        else:
            self._loops.run(world, ticking.entities, self._one, NONE_DUE.rows, None)

    def _with_timers(self, ticking: Group, due: dict[Any, list[Timer]], ringing: list[int]) -> None:
        world, columns = self.world, self.world.columns
        own, level_rules = due.pop(None, []), world.level.rules.ticking
        # In such a tick, who is frozen and who is in which state count as the step begins.
        if self._may_freeze:
            self._rates = memoryview(columns.cells[RATE].tobytes()).cast("d")
        due_rows = {*ringing, *map(_row_of, due)}
        if due_rows:
            visits = {entity: entity.visit for entity in due} if due else {}
            self._due = DueTimers(due, visits, due_rows, bool(ringing))
        weight = self._turn_weight(ticking.count, len(due_rows))
        if not is_crowd(world, weight * (ticking.count + len(due_rows))):
            entities, rung = ticking.entities, map(world.by_row.__getitem__, due_rows)
            if others := [*filterfalse(_tick_rules_of, rung)]:
                entities = tuple(sorted([*entities, *others], key=by_id))
            if own or level_rules:
                self._level_turn(own)
            self._loops.run(world, entities, self._one, due_rows, self._rates)
            return
        all_tick = world.listening("tick", "every", "after").count == ticking.count
        if all_tick and all(map(_tick_rules_of, due)):
            rows = ticking.ordered_rows
        else:
            is_due = np.zeros(columns.count, bool)
            is_due[ticking.rows] = is_due[list(due_rows)] = True
            rows = world.by_id(is_due.nonzero()[0])
        if own or level_rules:
            last_id = world.last_id
            self._level_turn(own)
            rows = still_here(world, rows, last_id)
        if len(due_rows) < ticking.count:
            self._crowd_turns(rows, weight)
        else:
            self._take_turns(rows, weight)

    def _turn_weight(self, ticking: int, ringing: int) -> float:
        """When so many have `tick` rules, and so many have timers that are due."""
        if ringing > ticking:
            return _TIMER_WEIGHT
        if weight := self._weights.if_crowd(ticking):
            return weight
        return 1.0 if is_crowd(self.world, _TIMER_WEIGHT * ringing) else 0.0

    def _crowd_turns(self, rows: Rows, weight: float) -> None:
        """In their order, unless that has lately kept most of them off columns."""
        world = self.world
        if world.tick < self._reorder_until and is_crowd(world, weight * len(rows)):
            self._reordered(rows, weight)
            return
        self._gone_alone = 0
        self._take_turns(rows, weight)
        if 2 * self._gone_alone > len(rows) and not world.resource(Pauses).holds(TimerOrder):
            self._reorder_until = world.tick + _TICKS_REORDERED

    def _reordered(self, rows: Rows, weight: float) -> None:
        """Those that come before or after the largest type, as a hero does, may do anything."""
        world, last_id = self.world, self.world.last_id
        first, end = span_of_crowd(world, rows, "tick")
        self._take_turns(rows[:first], weight)
        crowd = still_here(world, rows[first:end], last_id)
        passes = self._order.passes(crowd, self._due)
        is_in_vain = passes is None or not self._in_passes(passes, weight)
        world.resource(Pauses).note(TimerOrder, is_in_vain)
        if is_in_vain:
            self._reorder_until = 0
        end = first if passes is None else end
        self._take_turns(still_here(world, rows[end:], last_id), weight)

    def _in_passes(self, passes: Passes, weight: float) -> bool:
        """Tells whether most of the `tick` rules ran on columns."""
        rows, due = passes.ticking, self._due
        if passes.are_timers_first:
            last_id = self.world.last_id
            for turn in passes.timers:
                self._turn(*turn, is_ticking=False)
            rows = still_here(self.world, rows, last_id)
        self._due, self._gone_alone = NONE_DUE, 0
        ways = self._together, self._one_by_one
        if not (passes.may_set_aside and take_turns_setting_aside(self.world, rows, *ways)):
            self._take_turns(rows, weight)
        self._due = due
        for turn in () if passes.are_timers_first else passes.timers:
            self._turn(*turn, is_ticking=False)
        return 2 * self._gone_alone <= len(rows)

    def _take_turns(self, rows: Rows, weight: float) -> None:
        # What keeps timers off columns must not pause the ticks that have none.
        purpose = "ticks" if self._due is NONE_DUE else self.name
        if len(rows):
            take_turns(self.world, rows, purpose, self._together, self._one_by_one, weight)

    def _together(self, batch: Batch, lanes: Lanes) -> None:
        take_turns_together(batch, lanes, self._due, self._rates)

    def _one_by_one(self, entities: Sequence[Entity]) -> None:
        self._gone_alone += len(entities)
        self._loops.run(self.world, entities, self._one, self._due.rows, self._rates)

    def _one(self, entity: Entity) -> None:
        if not entity.alive:
            return
        cells, row = entity.cells, entity.row
        state = entity.prefab.in_state[cells[STATE][row]]
        is_ticking = (self._rates or cells[RATE])[row] != 0.0
        if row in self._due.rows:
            self._turn(entity, state.timed, cells[VISIT][row], is_ticking)
        elif is_ticking and len(state.ticking) == 1:
            self.world.rules.run(state.ticking[0], entity)
        elif is_ticking and state.ticking:
            self.world.rules.run_each(state.ticking, entity)

    def _level_turn(self, due: list[Timer]) -> None:
        rules = self.world.rules
        steps: list[Timer | Rule] = [*due, *self.world.level.rules.ticking]
        for step in sorted(steps, key=_index_of):
            if isinstance(step, Rule):
                rules.run(step, None)
            elif step.rest:
                rules.resume(step)
            else:
                rules.run(step.rule, None)
                if step.rule.trigger == "every":
                    rules.start_timer(step.rule, None)

    def _turn(self, entity: Entity, timed: list[Rule], visit: float, is_ticking: bool) -> None:
        rules = self.world.rules
        steps: Iterable[Timer | Rule] = timed
        if due := self._due.by_owner.get(entity):
            steps = sorted([*due, *timed], key=_index_of) if timed else due
        for step in steps:
            if not entity.alive:
                return
            if isinstance(step, Timer):
                if step.rest:
                    rules.resume(step)
                else:
                    self._ring(step.rule, entity, self._due.visits[entity])
            elif step.trigger == "tick":
                if is_ticking and entity.stays_in(step.state, visit):
                    rules.run(step, entity)
            elif step.column and entity.cells[step.column][entity.row] == RINGING:
                entity.cells[step.column][entity.row] = NO_TIMER
                self._ring(step, entity, visit)

    def _ring(self, rule: Rule, entity: Entity, visit: float) -> None:
        rules, state = self.world.rules, rule.state
        if state is None or entity.stays_in(state, visit):
            rules.run(rule, entity)
            is_again = rule.trigger == "every" and entity.alive
            if is_again and (state is None or entity.stays_in(state, visit)):
                rules.start_timer(rule, entity)
