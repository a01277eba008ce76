"""The system that runs `tick` rules, and `every`, `after` and `wait` when their time is up."""

from collections.abc import Iterable, Sequence, Set
from itertools import filterfalse
from operator import attrgetter
from typing import Any

import numpy as np

from ecsarcade.core.columns import NO_TIMER, RATE, STATE, VISIT
from ecsarcade.core.entity import Entity, by_id
from ecsarcade.core.entity_index import Group
from ecsarcade.core.game import Game
from ecsarcade.core.roles import keeps
from ecsarcade.core.rule import Rule
from ecsarcade.core.system import System
from ecsarcade.core.timers import RINGING, Timer
from ecsarcade.crowds import statements, states
from ecsarcade.crowds.batch import Batch
from ecsarcade.crowds.turns import is_crowd, take_turns
from ecsarcade.crowds.values import Lanes, OneByOne, packed
from ecsarcade.crowds.weights import Weights
from ecsarcade.rules.loops import Loops

_row_of, _tick_rules_of = attrgetter("row"), attrgetter("prefab.rules.ticking")
_NO_ROWS: frozenset[int] = frozenset()
_TIMER_WEIGHT = 2.0  # in short rules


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
        self._loops, self._ticking = Loops("tick_loop"), self.world.listening("tick")
        self._weights = Weights(self.world, "tick")
        self._may_freeze = self.world.game.uses("action", "time_scale")
        self._forget_timers()

    def _forget_timers(self) -> None:
        self._due: dict[Any, list[Timer]] = {}  # by owner
        self._ringing: Set[int] = _NO_ROWS
        self._has_ringing = False
        self._rates: Any = None

    def workload(self) -> int:
        return self.world.listening("tick", "every", "after").count

    def process(self) -> None:
        world, ticking = self.world, self._ticking
        timers, tick = world.timers, world.tick
        if tick in timers.by_tick or tick >= timers.next_due:
            due = timers.take_due(tick) if tick in timers.by_tick else {}
            ringing = timers.ring(tick) if tick >= timers.next_due else []
            if due or ringing:
                self._due, self._has_ringing = due, bool(ringing)
                self._with_timers(ticking, ringing)
                self._forget_timers()
                return
        for rule in world.level.rules.ticking:
            world.rules.run(rule, None)
        if not ticking.count:
            return
        if ticking.count > self._weights.few and (weight := self._weights.if_crowd(ticking.count)):
            rows = ticking.ordered_rows
            take_turns(world, rows, self.name, self._together, self._one_by_one, weight)
        else:
            self._loops.run(world, ticking.entities, self._one, _NO_ROWS, None)

    def _with_timers(self, ticking: Group, ringing: list[int]) -> None:
        world, columns = self.world, self.world.columns
        own, level_rules = self._due.pop(None, []), world.level.rules.ticking
        # In such a tick, who is frozen and who is in which state count as the step begins.
        if self._may_freeze:
            self._rates = memoryview(columns.cells[RATE].tobytes()).cast("d")
        if self._due:
            self._visits = {entity: entity.visit for entity in self._due}
        self._ringing = {*ringing, *map(_row_of, self._due)}
        weight = self._turn_weight(ticking.count, len(self._ringing))
        if not is_crowd(world, weight * (ticking.count + len(self._ringing))):
            entities, rung = ticking.entities, map(world.by_row.__getitem__, self._ringing)
            if others := [*filterfalse(_tick_rules_of, rung)]:
                entities = tuple(sorted([*entities, *others], key=by_id))
            if own or level_rules:
                self._level_turn(own)
            self._one_by_one(entities)
            return
        all_tick = world.listening("tick", "every", "after").count == ticking.count
        if all_tick and all(map(_tick_rules_of, self._due)):
            rows = ticking.ordered_rows
        else:
            is_due = np.zeros(columns.count, bool)
            is_due[ticking.rows] = is_due[list(self._ringing)] = True
            rows = world.by_id(is_due.nonzero()[0])
        if own or level_rules:
            ids = columns.ids[rows]
            self._level_turn(own)
            rows = rows[columns.ids[rows] == ids]
        take_turns(world, rows, self.name, self._together, self._one_by_one, weight)

    def _turn_weight(self, ticking: int, ringing: int) -> float:
        """When so many have `tick` rules, and so many have timers that are due."""
        if ringing > ticking:
            return _TIMER_WEIGHT
        if weight := self._weights.if_crowd(ticking):
            return weight
        return 1.0 if is_crowd(self.world, _TIMER_WEIGHT * ringing) else 0.0

    def _one_by_one(self, entities: Sequence[Entity]) -> None:
        self._loops.run(self.world, entities, self._one, self._ringing, self._rates)

    def _one(self, entity: Entity) -> None:
        if not entity.alive:
            return
        cells, row = entity.cells, entity.row
        state = entity.prefab.in_state[cells[STATE][row]]
        is_ticking = (self._rates or cells[RATE])[row] != 0.0
        if row in self._ringing:
            self._turn(entity, self._due.get(entity), state.timed, is_ticking)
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

    def _turn(
        self, entity: Entity, due: list[Timer] | None, timed: list[Rule], is_ticking: bool
    ) -> None:
        rules, visit = self.world.rules, entity.cells[VISIT][entity.row]
        steps: Iterable[Timer | Rule] = timed
        if due:
            steps = sorted([*due, *timed], key=_index_of) if timed else due
        for step in steps:
            if not entity.alive:
                return
            if isinstance(step, Timer):
                if step.rest:
                    rules.resume(step)
                else:
                    self._ring(step.rule, entity, self._visits[entity])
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

    def _together(self, batch: Batch, lanes: Lanes) -> None:
        turn, prefab = states.Turn(batch, lanes), lanes.prefab
        world, is_ticking = self.world, None
        if world.time_scales or world.last_id > world.last_old_id:  # or else no rate is 0
            rates = batch.arrays[RATE] if self._rates is None else np.frombuffer(self._rates)
            is_ticking = rates[lanes.rows] != 0.0
        due = self._due_among(lanes) if self._due else {}
        for rule in prefab.rules.all if due else prefab.rules.on("tick", "every", "after"):
            for wait, (index, timers) in due.get(rule, {}).items():
                self._take_up(batch, rule, wait, lanes.subset(np.array(index)), timers)
            if rule.trigger == "tick":
                if (some := turn.applying(rule, is_ticking)) is not None:
                    statements.execute(batch, rule, some)
                    statements.drain(batch)
            elif self._has_ringing and rule.column is not None and rule.trigger != "when":
                some = lanes.where(batch.read(rule.column, lanes) == RINGING)
                if some is not None and (some := states.in_state(batch, some, rule)) is not None:
                    batch.write(rule.column, some.rows, NO_TIMER)
                    self._ring_together(batch, rule, some)

    def _due_among(self, lanes: Lanes) -> dict[Rule, dict[int, tuple[list[int], list[Timer]]]]:
        """By rule and by the number of the wait, or 0 for none: the lanes, and their `Timer`s."""
        found: dict[Rule, dict[int, tuple[list[int], list[Timer]]]] = {}
        by_row = {entity.row: timers for entity, timers in self._due.items() if entity.alive}
        is_due = np.zeros(self.world.columns.count, bool)
        is_due[list(by_row)] = True
        for lane in is_due[lanes.rows].nonzero()[0].tolist():
            last = None
            for timer in by_row[lanes.rows.item(lane)]:  # in the order of their rules
                rule, rest = timer.rule, timer.rest
                if rule is last or rule.is_outdated or (rest and rest.rule is not rule):
                    raise OneByOne("two of its waits end at once", lanes.ranks[lane : lane + 1])
                last = rule
                by_wait = found.setdefault(rule, {})
                index, alike = by_wait.setdefault(rest.wait if rest else 0, ([], []))
                index.append(lane)
                alike.append(timer)
        return found

    def _take_up(
        self, batch: Batch, rule: Rule, wait: int, lanes: Lanes, timers: list[Timer]
    ) -> None:
        if not wait:
            visits = np.array([self._visits[t.owner] for t in timers if t.owner is not None])
            if (some := states.staying(batch, lanes, visits if rule.state else None)) is not None:
                self._ring_together(batch, rule, some)
            return
        index = batch.alive(lanes).nonzero()[0]
        if saved := [rest.names for at in index.tolist() if (rest := timers[at].rest)]:
            names = {key: packed([each[key] for each in saved]) for key in saved[0]}
            statements.execute(batch, rule, lanes.subset(index), wait, names)
            statements.drain(batch)

    def _ring_together(self, batch: Batch, rule: Rule, lanes: Lanes) -> None:
        visits = batch.read(VISIT, lanes) if rule.state else None
        statements.execute(batch, rule, lanes)
        statements.drain(batch)
        if rule.trigger == "every" and (some := states.staying(batch, lanes, visits)) is not None:
            states.start_timer(batch, rule, some)
