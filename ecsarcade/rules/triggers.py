"""The triggers that belong to no component, and the systems that set them off."""

from collections.abc import Iterator

from ecsarcade.core.clock import DT
from ecsarcade.core.columns import RATE
from ecsarcade.core.controls import seated
from ecsarcade.core.entity import Entity
from ecsarcade.core.feature import Feature, Trigger
from ecsarcade.core.game import Rule
from ecsarcade.core.system import System
from ecsarcade.core.timers import Timer
from ecsarcade.rules.flow import SignalName
from ecsarcade.schema.fields import Expression, Name, Seconds
from ecsarcade.schema.scope import Function
from ecsarcade.schema.types import CONDITION, NUMBER


class RuleSystem(System):
    triggers: tuple[str, ...]

    def is_heard(self) -> bool:
        world, triggers = self.world, self.triggers
        return bool(world.listening(*triggers).count or world.level.rules.on(*triggers))

    def turns(self) -> Iterator[tuple[Rule, Entity | None]]:
        """Each rule on these triggers that still applies when its turn comes."""
        world = self.world
        entities = world.listening(*self.triggers).entities
        for rule in world.level.rules.on(*self.triggers):
            yield rule, None
        for entity in entities:
            if entity.id > world.last_old_id:
                break
            rules, visit = entity.prefab.rules.on(*self.triggers), entity.visit
            world.spend(len(rules))
            for rule in rules:
                if entity.alive and entity.stays_in(rule.state, visit):
                    yield rule, entity

    def workload(self) -> int:
        return self.world.listening(*self.triggers).count


class InputSystem(RuleSystem):
    name, triggers = "input", ("press", "hold", "release")

    def process(self) -> None:
        world = self.world
        now, before = world.input.held, world.previous_input.held
        if not (now or before) or not self.is_heard():
            return
        controls = {"press": now - before, "hold": now, "release": before - now}
        for rule, entity in self.turns():
            seat = 1 if entity is None else entity.seat
            if seated(rule.subject or "", seat) in controls[rule.trigger]:
                world.rules.run(rule, entity)


class TimerSystem(RuleSystem):
    name, triggers = "timers", ("tick",)

    def process(self) -> None:
        world, rules = self.world, self.world.rules
        if world.tick in rules.timers.by_tick:
            self._run_with(rules.timers.take_due(world.tick))
        elif self.is_heard():
            for rule, entity in self.turns():
                if entity is None or entity.cells[RATE][entity.row]:
                    rules.run(rule, entity)

    def _run_with(self, due: list[Timer]) -> None:
        turns: list[tuple[Rule, Entity | None, Timer | None]] = [(t.rule, t.owner, t) for t in due]
        world, rules = self.world, self.world.rules
        turns += [(rule, None, None) for rule in world.level.rules.on("tick")]
        ticking = [e for e in world.listening("tick").entities if e.cells[RATE][e.row]]
        turns += [(rule, e, None) for e in ticking for rule in e.prefab.rules.on("tick")]
        world.spend(len(turns))
        turns.sort(key=lambda turn: (0 if turn[1] is None else turn[1].id, turn[0].index))
        visits = [0 if e is None else e.visit for _, e, _ in turns]
        current, visit_at_turn = None, 0
        for (rule, entity, timer), visit in zip(turns, visits, strict=True):
            if entity is not current and entity is not None:
                # As in `turns`, a `tick` rule goes by the state at its entity's turn.
                current, visit_at_turn = entity, entity.visit
            if timer is None:
                if _applies(rule, entity, visit_at_turn):
                    rules.run(rule, entity)
            elif timer.rest:
                if entity is None or entity.alive:
                    rules.resume(rule, timer.rest[1], timer.rest[0])
                    rules.drain()
            elif _applies(rule, entity, visit):
                rules.run(rule, entity)
                if rule.trigger == "every" and _applies(rule, entity, visit):
                    rules.start_timer(rule, entity)


def _applies(rule: Rule, entity: Entity | None, visit: int) -> bool:
    return entity is None or (entity.alive and entity.stays_in(rule.state, visit))


class WhenSystem(RuleSystem):
    name, triggers = "when", ("when",)

    def start_level(self) -> None:
        self.true_whens: set[int] = set()

    def process(self) -> None:
        world = self.world
        for rule, entity in self.turns():
            were_true = self.true_whens if entity is None else entity.remember().true_whens
            world.spend(1 + len(rule.on) // 24)
            if not world.rules.measure(rule, entity):
                were_true.discard(rule.index)
            elif rule.index not in were_true:
                were_true.add(rule.index)
                world.rules.run(rule, entity)


def _unowned(name: str, doc: str, subject: Expression | SignalName | None = None) -> Trigger:
    return Trigger(name, doc, subject, needs_self=False)


_SECONDS = Seconds()

FEATURE = Feature(
    "triggers",
    triggers=[
        _unowned("start", "The level has been placed. For game and level rules."),
        Trigger("spawn", "This entity appears."),
        Trigger("destroy", "This entity is destroyed. Not at a level's teardown."),
        _unowned(
            "press", "A control of self's seat goes down. `p2_fire` names a seat.", Name("control")
        ),
        _unowned("hold", "Each tick in which a control is down.", Name("control")),
        _unowned("release", "A control goes up.", Name("control")),
        _unowned(
            "every", "After each wait, counted from spawn, state entry or level start.", _SECONDS
        ),
        _unowned("after", "Once, so long after spawn, state entry or level start.", _SECONDS),
        _unowned("tick", "Each tick."),
        _unowned(
            "when",
            "It turns true. It counts as false before its first test.",
            Expression(CONDITION),
        ),
        Trigger("enter", "In a state's rules: the state begins."),
        Trigger("exit", "In a state's rules: the state ends."),
        _unowned("signal", "Some rule sent it.", SignalName("awaited signal")),
    ],
    functions=[
        Function(
            "time",
            {},
            NUMBER,
            lambda frame: (frame.world.tick - frame.world.level_began) * DT,
            "The seconds since the level began.",
            needs_frame=True,
        )
    ],
)
