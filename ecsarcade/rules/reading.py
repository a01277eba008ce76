"""Reads rules: a trigger, a condition and actions."""

from dataclasses import replace

from ecsarcade.core.feature import Trigger
from ecsarcade.core.rule import Rule
from ecsarcade.rules.blocks import block, cost_of
from ecsarcade.rules.compiling import COMPILER
from ecsarcade.schema.errors import ContentError, suggest
from ecsarcade.schema.expressions import expression
from ecsarcade.schema.fields import REQUIRED, Choice, Name, Text, unknown_key
from ecsarcade.schema.nodes import (
    Broken,
    Map,
    Node,
    Scalar,
    describe,
    is_blank,
    is_null,
    listed,
    scalars,
)
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.statements import trees_in
from ecsarcade.schema.tree import Local, walk
from ecsarcade.schema.types import ANY, CONDITION, ENTITY, VECTOR, entity_of
from ecsarcade.schema.values import INVALID, Value

RULE_KEYS = {
    "on": "The trigger.",
    "if": "The rule runs only if this is true.",
    "do": "An action, or a list of actions.",
    "name": "An heir's or a mod's rule with the same name replaces this one.",
}
_OTHER_WORDS = {
    **dict.fromkeys(("collide", "collision", "hit", "overlap", "touches", "contact"), "touch"),
    **dict.fromkeys(("key", "keydown", "click", "input"), "press"),
    **dict.fromkeys(("update", "frame", "always"), "tick"),
    **dict.fromkeys(("create", "init"), "spawn"),
    **dict.fromkeys(("die", "death"), "destroy"),
}


def read_rules(
    node: Node | None, scope: Scope, first_index: int = 0, state: str | None = None
) -> list[Rule]:
    rules: list[Rule] = []
    for item in listed(node):
        try:
            if not isinstance(item, Broken):
                rules.append(_rule(item, scope, first_index + len(rules), state))
        except ContentError as error:
            scope.vocabulary.report.include(error)
    return rules


def lone_rule(actions: Node, scope: Scope, trigger: str = "start") -> Rule:
    """Actions with no trigger, for the dispatcher to run when its caller says."""
    before = scope.vocabulary.called.steps
    body = block(actions, scope)
    cost = cost_of(actions) + scope.vocabulary.called.steps - before
    rule = Rule(COMPILER, actions.place, trigger, trigger, body, cost, _keys_in(scope))
    scope.vocabulary.catalogue.append(rule)
    return rule


def _keys_in(scope: Scope) -> tuple[str, ...]:
    return tuple(key for key, _ in scope.locals.values())


def _rule(node: Node, scope: Scope, index: int, state: str | None) -> Rule:
    if not isinstance(node, Map):
        raise ContentError.at(
            node.place, f"expected a rule with 'on:' and 'do:', not {describe(node)}"
        )
    _check_keys(node, scope)
    on, condition = node.values["on"], node.values.get("if")
    if not isinstance(on, Scalar):
        message = "a rule has one trigger, such as 'touch ball'; write a rule for each"
        raise ContentError([]) if isinstance(on, Broken) else ContentError.at(on.place, message)
    called = scope.vocabulary.called
    before = called.steps
    try:
        trigger = _trigger(on, scope, state)
        subject, measure = _subject(on, trigger, scope)
    except ContentError:
        _check_without_trigger(node, on, scope)
        raise
    scope.vocabulary.note_use("trigger", trigger.name, on.place)
    inner = replace(scope, trigger=trigger.name)
    measure_cost, is_signal = called.steps - before, trigger.name == "signal"
    gives = trigger.gives
    if "normal" in gives and subject in scope.vocabulary.names["board"]:
        gives = {"cell": VECTOR, "normal": VECTOR}
    for name, type_ in gives.items():
        if not is_signal:
            inner, _ = inner.with_local(name, entity_of(subject) if type_ == ENTITY else type_)
        elif not any(name in names for names in scope.vocabulary.names.values()):
            inner, _ = inner.with_local(name, type_)  # a game's own name hides it
    if scope.me and subject and trigger.subject and trigger.subject.type == Name("kind").type:
        scope.me.watched.add(subject)
    name_node = node.values.get("name")
    rule = Rule(
        compiler=COMPILER,
        given=_keys_in(inner),
        place=node.keys["on"].place,
        on=on.text,
        trigger=trigger.name,
        subject=subject,
        measure=measure,
        condition=expression(condition, inner, CONDITION) if condition else None,
        body=block(node.values["do"], inner),
        cost=cost_of(node) + 1 + called.steps - before - measure_cost,
        measure_cost=measure_cost,
        index=index,
        state=state,
        reads_normal="normal" in trigger.gives and any("normal" in s.text for s in scalars(node)),
        name=Text().parse(name_node, scope).fixed if name_node else None,
    )
    if is_signal and any(name in each.text for each in scalars(node) for name in rule.given):
        trees = [*trees_in(rule.body), *([rule.condition.tree] if rule.condition else [])]
        read = {part.key for tree in trees for part in walk(tree) if type(part) is Local}
        rule.given = tuple(key for key in rule.given if key in read)  # so a wait keeps no more
    elif is_signal:
        rule.given = ()
    scope.vocabulary.catalogue.append(rule)
    return rule


def _check_without_trigger(node: Map, on: Scalar, scope: Scope) -> None:
    """Find the rule's other mistakes, with every bare name that any trigger gives."""
    triggers: dict[str, Trigger] = scope.vocabulary.registry.triggers
    meant = triggers.get(on.text.partition(" ")[0])
    if scope.me is None and (meant is None or meant.needs_self):
        return  # it may belong in an entity type, and each 'self' would be reported
    for name in {name for trigger in triggers.values() for name in trigger.gives} | {"cell"}:
        scope, _ = scope.with_local(name, ANY)
    if "if" in node.values:
        expression(node.values["if"], scope, CONDITION)
    block(node.values["do"], scope)


def _check_keys(node: Map, scope: Scope) -> None:
    strays = [key for key in node.keys.values() if key.text not in RULE_KEYS]
    for key in strays:
        if key.text in scope.vocabulary.registry.actions:
            message = (
                f"'{key.text}' is an action; put it under the rule's 'do:', as '- {key.text}:'"
            )
        elif key.text in scope.vocabulary.registry.triggers:
            message = f"a trigger goes after 'on:'; did you mean 'on: {key.text} …'?"
        elif key.text in ("then", "else"):
            message = (
                "a rule's actions go under 'do:'; 'then' and 'else' belong to an 'if' action there"
            )
        else:
            message = unknown_key(key.text, list(RULE_KEYS))
        scope.error(key.place, message)
    for name in ("on", "do"):
        if (
            name not in node.values
            or is_blank(node.values[name])
            or (name == "on" and is_null(node.values[name]))
        ):
            advice = "a rule is '- on: TRIGGER', with 'do:' lined up under 'on' and no second dash"
            raise (
                ContentError([])
                if strays
                else ContentError.at(node.place, f"'{name}' is missing; {advice}")
            )


def _trigger(on: Scalar, scope: Scope, state: str | None) -> Trigger:
    triggers: dict[str, Trigger] = scope.vocabulary.registry.triggers
    word = (on.text.split() or [""])[0]
    trigger = triggers.get(word)
    if trigger is None:
        hint = suggest(_OTHER_WORDS.get(word, word), triggers)
        hint = hint.partition(" (")[0] if word in _OTHER_WORDS else hint
        message = f"unknown trigger '{word}'{hint or '; choose from ' + ', '.join(triggers)}"
    elif trigger.needs_self and scope.me is None:
        message = f"'{word}' happens to an entity; move this rule into an entity type's rules"
    elif word == "start" and scope.me is not None:
        message = "'start' is for game and level rules; did you mean 'spawn'?"
    elif word in ("enter", "exit") and state is None:
        message = f"'{word}' belongs in a state's rules"
    else:
        return trigger
    raise ContentError.at(on.place, message)


def _subject(on: Scalar, trigger: Trigger, scope: Scope) -> tuple[str | None, Value | None]:
    """What follows the trigger's word: a name, or something to work out."""
    rest, field = on.text.strip()[len(trigger.name) :].strip(), trigger.subject
    written = Scalar(on.at(on.text.rindex(rest)), rest)
    if field is None or not rest:
        if rest:
            raise ContentError.at(written.place, f"'{trigger.name}' takes nothing after it")
        if field is not None and field.default is REQUIRED:
            raise ContentError.at(on.place, f"'{trigger.name}' needs {field.summary()} after it")
        return None, None
    if not isinstance(field, Name | Choice | Text):
        return None, field.parse(written, scope)
    value = field.fixed().parse(written, scope)
    return (None if value is INVALID else value.fixed), None
