"""Reads a list of actions as statements."""

import re
from dataclasses import replace

from ecsarcade.core.feature import Action
from ecsarcade.schema import limits
from ecsarcade.schema.errors import ContentError, Fault, Place
from ecsarcade.schema.expressions import expression
from ecsarcade.schema.fields import Field, JsonSchema, unknown_key
from ecsarcade.schema.habits import action_advice
from ecsarcade.schema.nodes import (
    Broken,
    Map,
    Node,
    Scalar,
    Seq,
    describe,
    is_blank,
    listed,
    scalars,
)
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.statements import Block, Break, Let, Run
from ecsarcade.schema.tree import Local, Tree, metered_if_sized
from ecsarcade.schema.types import widened
from ecsarcade.schema.values import Value, constant
from ecsarcade.schema.words import RESERVED_WORDS

LET, BREAK = "let", "break"
_CHANGES = frozenset({"set", "add", "append", "remove", "remove_at"})
_TARGET_HEAD = re.compile(r"[.\[]")
Assigned = dict[str, list[str]]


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
    items, assigned = listed(node), None
    if items and scope.depth >= limits.BLOCK_DEPTH:
        message = f"past the nesting limit of {limits.BLOCK_DEPTH} lists of actions, with calls"
        scope.error(items[0].place, message)
        return []
    scope = replace(scope, depth=scope.depth + 1)
    for at, item in enumerate(items):
        if isinstance(item, Map) and list(item.values) == [LET]:
            assigned = assigned_paths(node) if assigned is None else assigned
            _warn_of_idle_let(item, items[at + 1 :], scope)
            read, scope = _let(item, scope, assigned)
        else:
            read, scope = _action(item, scope)
        statements += read
    return statements


def assigned_paths(node: Node | None) -> Assigned:
    """By the word that a target starts with: what follows it, in each change below a node."""
    found: Assigned = {}
    waiting = [node]
    while waiting:
        if isinstance(node := waiting.pop(), Seq):
            waiting += node.items
        elif isinstance(node, Map):
            waiting += node.values.values()
            for verb in node.values.keys() & _CHANGES:
                for text in getattr(node.values[verb], "values", ()):
                    word = _TARGET_HEAD.split(text.strip(), maxsplit=1)[0]
                    found.setdefault(word, []).append(text.strip()[len(word) :])
    return found


def give_name(
    name: str, value: Tree, scope: Scope, place: Place, assigned: Assigned
) -> tuple[Scope, Let]:
    """A name that is set later takes the wider type that a variable would."""
    innermost = value.type
    while innermost.item:
        innermost = innermost.item
    is_of_entities = innermost.base == "entity"  # then `name.x` changes the entity, not the name
    is_settable = any(not (is_of_entities and "." in path) for path in assigned.get(name, ()))
    type_ = widened(value.type) if is_settable else value.type
    scope, key = scope.with_local(name, type_)
    if is_settable:
        scope = replace(scope, meanings=scope.meanings | {key: Local(type_, key, True)})
    return scope, Let(place, key, metered_if_sized(value), is_settable)


def _let(action: Map, scope: Scope, assigned: Assigned) -> tuple[Block, Scope]:
    node, bindings = action.values[LET], Block()
    if not isinstance(node, Map):
        if not isinstance(node, Broken):
            scope.error(node.place, f"expected let: {{name: value}}, not {describe(node)}")
        return bindings, scope
    for name, written in node.entries():
        value = expression(written, scope).tree
        check_local_name(name, scope)
        scope, let = give_name(name.text, value, scope, action.place, assigned)
        bindings.append(let)
    return bindings, scope


def _warn_of_idle_let(action: Map, rest: list[Node], scope: Scope) -> None:
    """One that hides a name, and that nothing reads, was meant to change it."""
    node = action.values[LET]
    keys = list(node.keys.values()) if isinstance(node, Map) else []
    for at, name in enumerate(keys):
        if name.text in scope.locals and isinstance(node, Map):
            later = [*list(node.values.values())[at + 1 :], *rest]
            if not any(name.text in each.text for item in later for each in scalars(item)):
                scope.vocabulary.report.warn(
                    name.place,
                    f"this makes a new '{name.text}', which ends with its list; "
                    f"to change the earlier one, write set: {{{name.text}: …}}",
                )


def check_local_name(name: Scalar, scope: Scope) -> None:
    if not name.text.isidentifier() or name.text in RESERVED_WORDS:
        advice = "; to change a variable, use set" if "." in name.text else ""
        scope.error(name.place, f"'{name.text}' cannot be a bare name{advice}")


def _action(node: Node, scope: Scope) -> tuple[Block, Scope]:
    """Its statements, and the scope of what follows it."""
    if isinstance(node, Broken):
        return [], scope
    if isinstance(node, Scalar) and node.text == BREAK:
        return leave_loop(node, scope), scope
    after = scope
    try:
        is_map = isinstance(node, Map) and node.values
        if is_map and (own := scope.vocabulary.routines.action(node, scope)) is not None:
            return own, scope
        action = _identify(node, scope)
        assert isinstance(node, Map)
        after = action.declare(node, scope) if action.declare else scope
        return _built_in(action, node, scope), after
    except Fault as fault:
        scope.error(node.place, str(fault))
    except ContentError as error:
        scope.vocabulary.report.include(error)
    return [], after


def _built_in(action: Action, node: Map, scope: Scope) -> Block:
    scope.vocabulary.note_use("action", action.name, node.place)
    if action.needs_self and scope.me is None:
        who = "the game's actions" if scope.prefix else "game and level rules"
        raise Fault(f"'{action.name}' acts on self, and {who} have none")
    if action.compile is not None:
        return action.compile(node, scope)
    value, run = action.field.parse(node.values[action.name], scope), action.run
    assert run is not None
    return [Run(node.place, action.name, run, [value.tree], action.is_built_in, action.on_columns)]


def leave_loop(node: Node, scope: Scope) -> Block:
    if not scope.is_in_loop:
        where = " of the same action" * bool(scope.prefix)
        scope.error(node.place, f"'break' belongs inside a 'while' or an 'each'{where}")
    return [Break(node.place)]


def _identify(node: Node, scope: Scope) -> Action:
    actions: dict[str, Action] = scope.vocabulary.registry.actions
    if not isinstance(node, Map) or not node.values:
        word, _, rest = node.text.partition(" ") if isinstance(node, Scalar) else ("", "", "")
        if word.partition(":")[0] in actions:
            word, _, tail = word.partition(":")
            raise Fault(f"an action needs a colon and a space: '{word}: {tail or rest or '…'}'")
        if (word := word.partition("(")[0]) in scope.vocabulary.routines.visible(scope, "actions"):
            raise Fault(
                f"an action takes a colon and its argument, or {{}} for none: '{word}: {{}}'"
            )
        if word in ("continue", "return"):
            raise Fault(f"there is no '{word}'; put the rest of the list under an 'if'")
        advice = "; change a variable with add: {game.score: 1}" if "=" in rest else ""
        raise Fault(f"expected an action such as 'destroy: self', not {describe(node)}{advice}")
    name = next((key for key in node.values if key in actions), None)
    if name is None:
        key = next(iter(node.keys.values()))
        owner = next((a.name for a in actions.values() if key.text in a.beside), None)
        message = f"'{key.text}' belongs beside an '{owner}': indent it to line up, with no dash"
        if advice := action_advice(key.text):
            message = f"unknown action '{key.text}'{advice}"
        elif not owner:
            message = unknown_key(key.text, list(actions), "action")
        raise ContentError.at(key.place, message)
    action = actions[name]
    for key, value in node.entries():
        if key.text != name and key.text not in action.beside:
            raise ContentError.at(key.place, _stray_key(key.text, action, actions))
        if is_blank(value) and name != BREAK:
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
    if advice := action_advice(key):
        return f"unknown key '{key}'{advice}"
    return unknown_key(key, [action.name, *action.beside])
