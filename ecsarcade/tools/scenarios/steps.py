"""Compiles a scenario's steps. A step raises `ContentError` when what it expects is not so."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from ecsarcade.core.controls import Input, seated
from ecsarcade.core.entity import Entity
from ecsarcade.core.spawning import carry_out
from ecsarcade.core.world import World
from ecsarcade.rules.blocks import check_local_name
from ecsarcade.rules.reading import lone_rule
from ecsarcade.schema.errors import Place
from ecsarcade.schema.expressions import expression
from ecsarcade.schema.fields import unknown_key
from ecsarcade.schema.nodes import Broken, Map, Node, Scalar, describe, is_blank, listed
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.types import Type, entity_of
from ecsarcade.schema.values import FAILURES, Frame, Value, failure
from ecsarcade.tools.scenarios.claims import Claim, read_claim
from ecsarcade.tools.scenarios.fields import SPAWN, STEP, UNTIL_TICKS
from ecsarcade.tools.scenarios.run import Act, Run
from ecsarcade.tools.scenarios.screen_steps import LOOKS, WORKS, read_parts

CHECKS = ("until", "always", "expect", "status", *LOOKS)
_TICK_KEYS = ("hold", "pointer", "bot", "ticks", "until", "always")


Placing = Callable[[dict[str, Any], Frame], None]


class StepReader:
    """Reads steps in order, since each may add names for those after it."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope

    def placing(self, node: Node) -> Placing:
        alias = node.values.get("as") if isinstance(node, Map) else None
        written = SPAWN.expand(node.without("as") if isinstance(node, Map) else node)
        order, key = SPAWN.parse(written, self.scope), None
        if alias is not None:
            type_ = written.values.get("type") if isinstance(written, Map) else None
            kind = type_.text if isinstance(type_, Scalar) else None
            key = self._name(
                alias, entity_of(kind if kind in self.scope.vocabulary.outlines else None)
            )

        def place(names: dict[str, Any], frame: Frame) -> None:
            try:
                entity = carry_out(frame, order.get(Frame(frame.world, None, names)))
            except FAILURES as error:
                raise failure(error, node.place) from None
            if key is not None:
                names[key] = entity

        return place

    def step(self, node: Node) -> list[Act]:
        if not isinstance(node, Map) or not node.values:
            if not isinstance(node, Broken):
                message = f"expected a step such as 'ticks: 60', not {describe(node)}"
                self.scope.error(node.place, message)
            return []
        self._check_keys(node)
        given = node.values
        acts = [_spawning(self.placing(item)) for item in listed(given.get("place"))]
        acts += self._lets(given["let"]) if "let" in given else []
        acts += [self._actions(node)] if "do" in given else []
        acts += read_parts(node, WORKS, self.scope)
        acts += [self._ticks(node)] if given.keys() & _TICK_KEYS else []
        acts += [_expecting(claim) for claim in self._claims(given.get("expect"))]
        if "status" in given:
            acts.append(_ending(self._value(node, "status").fixed, given["status"].place))
        return acts + read_parts(node, LOOKS, self.scope)

    def _check_keys(self, step: Map) -> None:
        for key, value in step.entries():
            if key.text not in STEP.fields:
                self.scope.error(key.place, self._unknown(key.text))
            elif is_blank(value) or (key.text in CHECKS and not listed(value)):
                wanted = STEP.fields[key.text].summary()
                self.scope.error(key.place, f"'{key.text}' has no value; write {wanted}")
        if "self" in step.values and "do" not in step.values:
            self.scope.error(step.keys["self"].place, "'self' goes beside a 'do'")

    def _unknown(self, key: str) -> str:
        if key in ("wait", "seconds", "run"):
            return f"a step has no '{key}'; write ticks: N, with 60 ticks to a second"
        if key == "press":
            return (
                "a step has no 'press'; 'hold' with no 'ticks' is a press of one tick, and 'menu' "
                "works a screen"
            )
        if key in self.scope.vocabulary.registry.actions:
            return f"'{key}' is an action; write do: {{{key}: …}}"
        return unknown_key(key, list(STEP.fields))

    def _name(self, name: Node, type_: Type) -> str | None:
        if not isinstance(name, Scalar):
            self.scope.error(name.place, f"expected a name, not {describe(name)}")
            return None
        check_local_name(name, self.scope)
        if self.scope.vocabulary.is_declared(name.text, "kind"):
            message = f"'{name.text}' is a kind; choose another name, such as 'the_{name.text}'"
            self.scope.error(name.place, message)
        self.scope, key = self.scope.with_local(name.text, type_)
        return key

    def _value(self, step: Map, key: str) -> Value:
        return STEP.fields[key].parse(step.values[key], replace(self.scope, allows_random=False))

    def _claims(self, node: Node | None) -> list[Claim]:
        return [read_claim(item, replace(self.scope, allows_random=False)) for item in listed(node)]

    def _lets(self, node: Node) -> list[Act]:
        if not isinstance(node, Map):
            STEP.fields["let"].parse(node, self.scope)
            return []
        acts = []
        for name, written in node.entries():
            value = expression(written, self.scope)
            acts.append(_binding(self._name(name, value.type) or "", value))
        return acts

    def _actions(self, step: Map) -> Act:
        scope, me = self.scope, self._value(step, "self") if "self" in step.values else None
        if me is not None:
            outline = scope.vocabulary.outlines.get(me.type.of or "")
            if outline is None:
                message = "'self' needs an entity of a known type, such as first(player)"
                scope.error(step.values["self"].place, message)
            scope = replace(scope, me=outline)
        rule = lone_rule(step.values["do"], scope)

        def act(run: Run) -> None:
            frame = run.frame
            entity: Entity | None = me.get(frame) if me else None
            if me and not entity:
                raise run.failure(step.values["self"].place, "there is no such entity now")
            run.change(lambda world: world.rules.run(rule, entity, frame.names))

        return act

    def _ticks(self, step: Map) -> Act:
        given = {key: self._value(step, key) for key in _TICK_KEYS[:4] if key in step.values}
        until = self._claims(step.values.get("until"))
        always = self._claims(step.values.get("always"))
        if len(until) > 1:
            self.scope.error(step.values["until"].place, "join these conditions with 'and' or 'or'")
        count = int(given["ticks"].fixed or 1) if "ticks" in given else UNTIL_TICKS if until else 1

        def act(run: Run) -> None:
            for _ in range(count):
                if until and until[0].holds(run.frame):
                    return
                if not run.can_go_on:
                    break
                run.advance(_input(run, given))
                for claim in always:
                    run.require(claim, "expected always {}")
            for claim in until:
                run.require(claim, f"expected {{}} within {count} ticks")

        return act


def _input(run: Run, given: dict[str, Value]) -> Input:
    frame = run.frame
    uses_bot = "bot" in given and given["bot"].fixed and not run.screen
    held, pointer = run.bot.decide(frame.world) if uses_bot else Input()
    if "hold" in given:
        held |= frozenset(map(seated, given["hold"].get(frame)))
    return Input(held, given["pointer"].get(frame) if "pointer" in given else pointer)


def _spawning(place: Placing) -> Act:
    def spawn(run: Run, world: World) -> None:
        place(run.names, run.frame)
        world.rules.drain()

    return lambda run: run.change(partial(spawn, run))


def _binding(key: str, value: Value) -> Act:
    return lambda run: run.names.update({key: value.get(run.frame)})


def _expecting(claim: Claim) -> Act:
    return lambda run: run.require(claim, "expected {}")


def _ending(wanted: str, place: Place) -> Act:
    def act(run: Run) -> None:
        if (status := run.status) != wanted:
            raise run.failure(place, f"expected the status {wanted}, not {status}")

    return act
