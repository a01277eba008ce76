"""Reads a list of actions as statements."""

from ecsarcade.core.feature import Action
from ecsarcade.schema.errors import ContentError, Fault
from ecsarcade.schema.expressions import expression
from ecsarcade.schema.fields import Field, JsonSchema, unknown_key
from ecsarcade.schema.nodes import Broken, Map, Node, Scalar, describe, is_blank, listed, scalars
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.statements import Block, Let, Run
from ecsarcade.schema.tree import Metered
from ecsarcade.schema.values import Value, constant
from ecsarcade.schema.words import RESERVED_WORDS

LET = "let"


class Actions(Field):
    """A list of actions, or a single one. Gives a `Block`; run it inside a `Rule`."""

    def read(self, node: Node, scope: Scope) -> Value:
        return constant(block(node, scope))

    def summary(self) -> str:
        return "an action or a list of actions"

    def json_schema(self) -> JsonSchema:
        return {"$ref": "#/$defs/actions"}


def cost_of(node: Node | None) -> int:
    """Work in rough proportion to the time that this much content takes to run."""
    return 1 + sum(len(scalar.text) + 4 for scalar in scalars(node)) // 24 if node else 0


def block(node: Node | None, scope: Scope) -> Block:
    statements: Block = []
    for item in listed(node):
        if isinstance(item, Map) and list(item.values) == [LET]:
            bindings, scope = _let(item, scope)
            statements += bindings
        else:
            statements += _action(item, scope)
    return statements


def _let(action: Map, scope: Scope) -> tuple[Block, Scope]:
    node, bindings = action.values[LET], Block()
    if not isinstance(node, Map):
        if not isinstance(node, Broken):
            scope.error(node.place, f"expected let: {{name: value}}, not {describe(node)}")
        return bindings, scope
    for name, written in node.entries():
        value = expression(written, scope).tree
        check_local_name(name, scope)
        scope, key = scope.with_local(name.text, value.type)
        may_be_list = value.type.base in ("any", "list")
        bindings.append(
            Let(action.place, key, Metered(value.type, value) if may_be_list else value)
        )
    return bindings, scope


def check_local_name(name: Scalar, scope: Scope) -> None:
    if not name.text.isidentifier() or name.text in RESERVED_WORDS:
        advice = "; to change a variable, use set" if "." in name.text else ""
        scope.error(name.place, f"'{name.text}' cannot be a bare name{advice}")


def _action(node: Node, scope: Scope) -> Block:
    if isinstance(node, Broken):
        return []
    try:
        action = _identify(node, scope)
        assert isinstance(node, Map)
        scope.vocabulary.note_use("action", action.name, node.place)
        if action.needs_self and scope.me is None:
            raise Fault(f"'{action.name}' acts on self, and game and level rules have none")
        if action.compile is not None:
            return action.compile(node, scope)
    except Fault as fault:
        scope.error(node.place, str(fault))
        return []
    except ContentError as error:
        scope.vocabulary.report.include(error)
        return []
    value, run = action.field.parse(node.values[action.name], scope), action.run
    assert run is not None
    return [Run(node.place, action.name, run, [value.tree], action.is_built_in)]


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
