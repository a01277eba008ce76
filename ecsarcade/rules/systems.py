"""The systems that set off `press`, `hold`, `release` and `when` rules."""

from collections.abc import Sequence
from typing import ClassVar

import numpy as np

from ecsarcade.core.column_watch import ColumnWatch
from ecsarcade.core.columns import STATE, VISIT, Rows
from ecsarcade.core.controls import seated
from ecsarcade.core.entity import Entity
from ecsarcade.core.entity_index import NO_ROWS
from ecsarcade.core.game import Game
from ecsarcade.core.prefab import Prefab, State
from ecsarcade.core.roles import keeps
from ecsarcade.core.rule import Rule, RuleBook
from ecsarcade.core.states import TrueWhens
from ecsarcade.core.system import System
from ecsarcade.core.world import World
from ecsarcade.crowds import functions, statements
from ecsarcade.crowds.batch import Batch, Context
from ecsarcade.crowds.pauses import Pauses
from ecsarcade.crowds.plans import span_of_crowd, still_here
from ecsarcade.crowds.states import Turn
from ecsarcade.crowds.turns import is_crowd, take_turns
from ecsarcade.crowds.values import Lanes, any_of
from ecsarcade.crowds.weights import Weights
from ecsarcade.gameplay.controls import repeats_of
from ecsarcade.rules.loops import Loops
from ecsarcade.rules.when_sieve import DUE_WEIGHT, WhenSieve, test_on_columns
from ecsarcade.rules.when_watch import watch_tests
from ecsarcade.schema import limits

_NONE: frozenset[str] = frozenset()
_REMEMBERED = 256
_SEATS = range(1, limits.SEATS + 1)


class RuleSystem(System):
    """The game's and the level's rules go first, and then each entity's, in order of id."""

    triggers: ClassVar[tuple[str, ...]]

    @classmethod
    def is_needed(cls, game: Game) -> bool:
        return game.uses("trigger", *cls.triggers)

    def learn_content(self) -> None:
        self.group = self.world.listening(*self.triggers)

    def workload(self) -> int:
        return self.group.count

    def crowd_turns(self, rows: Rows, weight: float = 1) -> None:
        take_turns(self.world, rows, self.name, self.together, self.one_by_one, weight)

    def one_by_one(self, entities: Sequence[Entity]) -> None:
        raise NotImplementedError

    def together(self, batch: Batch, lanes: Lanes) -> None:
        raise NotImplementedError


def _controlled(game: Game) -> list[Prefab]:
    return [prefab for prefab in game.prefabs.values() if prefab.rules.controlled]


class _Controls(dict[RuleBook | State, list[tuple[Rule, set[int]]]]):
    """One tick's controls. By owner of rules: each that they set off, and for which seats."""

    def __init__(self, game: Game, *pressed_held_released: frozenset[str]) -> None:
        self._by_trigger = dict(zip(InputSystem.triggers, pressed_held_released, strict=True))
        #: Whether they set off any type's rule.
        self.are_heeded = any(self[each.rules] for each in game.derive(_controlled, _controlled))

    def __missing__(self, owner: RuleBook | State) -> list[tuple[Rule, set[int]]]:
        found = self[owner] = []
        for rule in owner.controlled:
            names, control = self._by_trigger[rule.trigger], rule.subject or ""
            if names and (seats := {seat for seat in _SEATS if seated(control, seat) in names}):
                found.append((rule, seats))
        return found


@keeps(state=["down_since"])
class InputSystem(RuleSystem):
    name, triggers = "input", ("press", "hold", "release")

    def __init__(self, world: World) -> None:
        super().__init__(world)
        #: The tick in which each held control that repeats went down.
        self.down_since: dict[str, int] = {}

    def learn_content(self) -> None:
        super().learn_content()
        self._repeats = self.world.game.derive(repeats_of, repeats_of)
        self._known_controls: dict[tuple[frozenset[str], ...], _Controls] = {}

    def process(self) -> None:
        world = self.world
        now, before = world.input.held, world.previous_input.held
        if not (now or before):
            return
        repeated = self._repeated(self._repeats) if self._repeats or self.down_since else _NONE
        if (controls := self._known_controls.get(key := (now, before, repeated))) is None:
            if len(self._known_controls) >= _REMEMBERED:
                self._known_controls.clear()
            controls = _Controls(world.game, now - before | repeated, now, before - now)
            self._known_controls[key] = controls
        self._controls = controls
        for rule, seats in controls[world.level.rules]:
            if 1 in seats:
                world.rules.run(rule, None)
        if not (controls.are_heeded and (count := self.group.count)):
            return
        if is_crowd(world, count):
            self.crowd_turns(world.old_rows(self.group))
        else:
            self.one_by_one(self.group.entities)

    def _repeated(self, repeats: dict[str, tuple[int, int]]) -> frozenset[str]:
        tick, held = self.world.tick, self.world.input.held & repeats.keys()
        self.down_since = {name: self.down_since.get(name, tick) for name in held}
        overdue = {name: tick - down - repeats[name][0] for name, down in self.down_since.items()}
        return frozenset(n for n, by in overdue.items() if by >= 0 and by % repeats[n][1] == 0)

    def one_by_one(self, entities: Sequence[Entity]) -> None:
        world, controls = self.world, self._controls
        for entity in entities:
            cells, row = entity.cells, entity.row
            rules = controls[entity.prefab.in_state[cells[STATE][row]]]
            if not rules or entity.id > world.last_old_id:
                continue
            visit = cells[VISIT][row]
            for rule, seats in rules:
                applies = entity.alive and (rule.state is None or cells[VISIT][row] == visit)
                if applies and entity.seat in seats:
                    world.rules.run(rule, entity)

    def together(self, batch: Batch, lanes: Lanes) -> None:
        turn, controls = Turn(batch, lanes), self._controls
        for rule, seats in controls[lanes.prefab.rules]:
            if (some := turn.applying(rule)) is not None:
                context = Context(batch, some)
                is_on = context.each_lane(seats.__contains__, functions.seats(context))
                if (chosen := some.where(is_on & np.ones(len(some), bool))) is not None:
                    statements.execute(batch, rule, chosen)
                    statements.drain(batch)


@keeps(state=["true_whens"])
class WhenSystem(RuleSystem):
    name, triggers = "when", ("when",)

    def start_level(self) -> None:
        #: For the game's and the level's rules.
        self.true_whens = TrueWhens()

    def learn_content(self) -> None:
        super().learn_content()
        self._loops, self._weights = Loops("when_loop"), Weights(self.world, "when")
        self._crowd, self._ticks_unchanged = NO_ROWS, 0
        self._watch: ColumnWatch | None = None
        self._sieve = WhenSieve(self.world)
        #: The crowd's rows before its largest type, from the first of that to the last, and after.
        self._stretches: tuple[Rows, Rows, Rows] | None = None

    def crowd_turns(self, rows: Rows, weight: float = 1) -> None:
        if rows is not self._crowd:
            self._crowd, self._ticks_unchanged, self._watch = rows, 0, None
            self._stretches = None
        self._ticks_unchanged += 1
        if self._ticks_unchanged == 2:  # one whose members keep changing is not worth watching
            self._watch = watch_tests(self.world, rows)
        if self._watch is None or self._watch.has_changed() or self.world.observer:
            if self.world.resource(Pauses).holds(WhenSieve):
                super().crowd_turns(rows, weight)
            else:
                self._sifted_turns(rows, weight)

    def _sifted_turns(self, rows: Rows, weight: float) -> None:
        """Those that come before or after the largest type, as a hero does, may do anything."""
        world, version, last_id = self.world, self.world.version, self.world.last_id
        if self._stretches is None:
            first, end = span_of_crowd(world, rows, "when")
            self._stretches = rows[:first], rows[first:end], rows[end:]
        before, crowd, after = self._stretches

        def left_of(rows: Rows) -> Rows:
            return rows if world.version == version else still_here(world, rows, last_id)

        if len(before):
            super().crowd_turns(before, weight)
        if len(crowd := left_of(crowd)) and len(due := self._sieve.sift(crowd)):
            super().crowd_turns(due, weight if due is crowd else max(weight, DUE_WEIGHT))
        if len(after) and len(after := left_of(after)):
            super().crowd_turns(after, weight)

    def process(self) -> None:
        world = self.world
        if whens := world.level.rules.whens:
            self._test_by_record(whens, None, self.true_whens)
        if not (count := self.group.count):
            return
        if count > self._weights.few and (weight := self._weights.if_crowd(count)):
            self.crowd_turns(world.old_rows(self.group), weight)
        else:
            self._loops.run(world, self.group.entities, self._one, (), None)

    def _test_by_record(
        self, rules: Sequence[Rule], entity: Entity | None, were_true: TrueWhens
    ) -> None:
        world, indices = self.world, were_true.indices
        for rule in rules:
            if world.observer:
                is_true = world.rules.measure(rule, entity)
            else:
                is_true = rule.take_measure(world, entity)
            if not is_true:
                indices.discard(rule.index)
            elif rule.index not in indices:
                indices.add(rule.index)
                world.rules.run(rule, entity)

    def one_by_one(self, entities: Sequence[Entity]) -> None:
        self._loops.run(self.world, entities, self._one, (), None)

    def _one(self, entity: Entity) -> None:
        world, cells, row = self.world, entity.cells, entity.row
        if not entity.alive or entity.id > world.last_old_id:
            return
        visit = cells[VISIT][row]
        for rule in entity.prefab.in_state[cells[STATE][row]].whens:
            if not entity.alive or (rule.state is not None and cells[VISIT][row] != visit):
                continue
            if rule.column is None:
                if (were_true := world.record(entity, TrueWhens)) is None:
                    world.attach(entity, were_true := TrueWhens())
                self._test_by_record([rule], entity, were_true)
            elif not world.rules.measure(rule, entity):
                cells[rule.column][row] = 0.0
            elif not cells[rule.column][row]:
                cells[rule.column][row] = 1.0
                world.rules.run(rule, entity)

    def together(self, batch: Batch, lanes: Lanes) -> None:
        turn = Turn(batch, lanes)
        for rule in lanes.prefab.rules.whens:
            if (some := turn.applying(rule)) is None:
                continue
            is_true = test_on_columns(rule, Context(batch, some))
            assert rule.column is not None
            differs = batch.read(rule.column, some) != is_true
            if not any_of(differs):
                batch.runs.append([rule, 0, 0])
                continue
            batch.write(rule.column, some.rows, is_true)
            if (turned_true := some.where(differs & is_true)) is not None:
                statements.execute(batch, rule, turned_true)
                statements.drain(batch)
