"""Compiles a list of actions into one step."""

from collections.abc import Iterator

from ecsarcade.core.feature import Action
from ecsarcade.core.game import Step
from ecsarcade.schema.errors import ContentError, Fault, Place
from ecsarcade.schema.expressions import expression
from ecsarcade.schema.fields import Field, JsonSchema, unknown_key
from ecsarcade.schema.nodes import Broken, Map, Node, Scalar, describe, is_blank, listed, scalars
from ecsarcade.schema.operations import metered
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.values import FAILURES, Frame, Value, constant, failure
from ecsarcade.schema.words import RESERVED_WORDS

LET = "let"


class Actions(Field):
    """A list of actions, or a single one. Gives a `Step`; run it inside a `Rule`."""

    def read(self, node: Node, scope: Scope) -> Value:
        return constant(block(node, scope))

    def summary(self) -> str:
        return "an action or a list of actions"

    def json_schema(self) -> JsonSchema:
        return {"$ref": "#/$defs/actions"}


def nothing(frame: Frame) -> None:
    """Stands for a mistake, or for a missing branch."""


def cost_of(node: Node | None) -> int:
    """Work in rough proportion to the time that this much content takes to run."""
    return 1 + sum(len(scalar.text) + 4 for scalar in scalars(node)) // 24 if node else 0


def block(node: Node | None, scope: Scope) -> Step:
    steps: list[tuple[Step, Place]] = []
    for item in listed(node):
        if isinstance(item, Map) and list(item.values) == [LET]:
            step, scope = _let(item.values[LET], scope)
        else:
            step = _action(item, scope)
        steps.append((step, item.place))

    numbered = [(step, place, index) for index, (step, place) in enumerate(steps, 1)]

    def run(frame: Frame) -> Iterator[float] | None:
        for step, place, following in numbered:
            try:
                waits = step(frame)
            except FAILURES as error:
                raise failure(error, place) from None
            if waits is not None:
                return finish(frame, waits, following)
        return None

    def finish(frame: Frame, waits: Iterator[float], index: int) -> Iterator[float]:
        yield from waits
        for step, place in steps[index:]:
            try:
                yield from step(frame) or ()
            except FAILURES as error:
                raise failure(error, place) from None

    return run


def _let(node: Node, scope: Scope) -> tuple[Step, Scope]:
    if not isinstance(node, Map):
        if not isinstance(node, Broken):
            scope.error(node.place, f"expected let: {{name: value}}, not {describe(node)}")
        return nothing, scope
    bindings = []
    for name, written in node.entries():
        value = expression(written, scope)
        check_local_name(name, scope)
        scope, key = scope.with_local(name.text, value.type)
        bindings.append((key, value))

    def run(frame: Frame) -> None:
        for key, value in bindings:
            frame.names[key] = metered(frame.world, value.get(frame))

    return run, scope


def check_local_name(name: Scalar, scope: Scope) -> None:
    if not name.text.isidentifier() or name.text in RESERVED_WORDS:
        advice = "; to change a variable, use set" if "." in name.text else ""
        scope.error(name.place, f"'{name.text}' cannot be a bare name{advice}")


def _action(node: Node, scope: Scope) -> Step:
    if isinstance(node, Broken):
        return nothing
    try:
        action = _identify(node, scope)
        assert isinstance(node, Map)
        if action.needs_self and scope.me is None:
            raise Fault(f"'{action.name}' acts on self, and game and level rules have none")
        if action.compile is not None:
            return action.compile(node, scope)
    except Fault as fault:
        scope.error(node.place, str(fault))
        return nothing
    except ContentError as error:
        scope.vocabulary.report.include(error)
        return nothing
    value, run = action.field.parse(node.values[action.name], scope), action.run
    assert run is not None
    return lambda frame: run(frame, value.get(frame))


def _identify(node: Node, scope: Scope) -> Action:
    actions: dict[str, Action] = scope.vocabulary.registry.actions
    if not isinstance(node, Map) or not node.values:
        word, _, rest = node.text.partition(" ") if isinstance(node, Scalar) else ("", "", "")
        if word.partition(":")[0] in actions:
            word, _, tail = word.partition(":")
            raise Fault(f"an action needs a colon and a space: '{word}: {tail or rest or '…'}'")
        advice = "; change a variable with add: {game.score: 1}" if "=" in rest else ""
        raise Fault(f"expected an action such as 'destroy: self', not {describe(node)}{advice}")
    name = next((key for key in node.values if key in actions), None)
    if name is None:
        key = next(iter(node.keys.values()))
        owner = next((a.name for a in actions.values() if key.text in a.beside), None)
        message = f"'{key.text}' belongs beside an '{owner}': indent it to line up, with no dash"
        raise ContentError.at(
            key.place, message if owner else unknown_key(key.text, list(actions), "action")
        )
    action = actions[name]
    for key, value in node.entries():
        if key.text != name and key.text not in action.beside:
            raise ContentError.at(key.place, _stray_key(key.text, action, actions))
        if is_blank(value):
            wanted = action.beside.get(key.text, action.field).summary()
            raise ContentError.at(
                key.place, f"'{key.text}' has no value; write {wanted}, or indent it below"
            )
    return action


def _stray_key(key: str, action: Action, actions: dict[str, Action]) -> str:
    if action.name == "if" and (key == "do" or key in actions):
        return "an 'if' action takes its actions under 'then:'"
    if key in getattr(action.field, "fields", ()):
        return f"'{key}' goes inside '{action.name}', as in {action.name}: {{{key}: …}}"
    if key in actions:
        return f"one action to an item: start '{key}' on a line of its own with '- '"
    return unknown_key(key, [action.name, *action.beside])
