"""Turns the `entities` section into prefabs."""

from dataclasses import dataclass, replace

from ecsarcade.core.prefab import Overlay, Prefab, lay_out
from ecsarcade.core.registry import Registry
from ecsarcade.core.rule import Rule, RuleBook
from ecsarcade.loading.document import check_name
from ecsarcade.loading.merging import Family, rule_name
from ecsarcade.loading.variables import (
    infer_types,
    read_variables,
    unknown_types,
    written_variables,
)
from ecsarcade.rules.blocks import cost_of
from ecsarcade.rules.overlays import read_components, read_overlay
from ecsarcade.rules.reading import read_rules
from ecsarcade.schema import limits
from ecsarcade.schema.errors import ContentError, Fault, Place, Report
from ecsarcade.schema.fields import Boolean, Text, is_removal
from ecsarcade.schema.nodes import Broken, Map, Node, Scalar, describe, is_null, listed
from ecsarcade.schema.scope import Outline, Scope, Vocabulary

TYPE_KEYS = {
    "extends": "Parents, merged left to right, and then this type.",
    "abstract": "Only to be extended. Not inherited.",
    "tags": "Further kinds that it answers to.",
    "vars": "`self.NAME`. The default fixes the type.",
    "functions": "Like the game's, but they see `self`. Another entity calls `other.name(…)`.",
    "actions": "Like the game's, but they see `self`. Another entity uses `- other.name: …`.",
    "rules": "What it does, and when.",
    "states": "Each holds components and rules. The first is the initial one.",
}
#: The properties of the language's first version. A variable hides any other.
_UNHIDABLE = frozenset(
    {"x", "y", "position", "vx", "vy", "velocity", "speed", "heading", "owner", "type", "state"}
)


@dataclass
class Draft:
    """A type, merged but not yet checked."""

    outline: Outline
    place: Place
    bag: Map
    variables: Map
    states: dict[str, Map]
    is_checked: bool


def is_abstract(own: Map, vocabulary: Vocabulary) -> bool:
    written = own.values.get("abstract")
    if written is None or is_removal(written):
        return False
    return bool(Boolean().fixed().parse(written, Scope(vocabulary)).fixed)


def draft_types(family: Family, vocabulary: Vocabulary) -> list[Draft]:
    """Merge every type and declare its names."""
    if len(family.entries.keys) > limits.TYPES:
        excess = list(family.entries.keys.values())[limits.TYPES]
        raise ContentError.at(excess.place, f"past the limit of {limits.TYPES:,} entity types")
    drafts = [
        _draft(key, own, family, vocabulary)
        for key, own in family.entries.entries()
        if isinstance(own, Map)
    ]
    for draft in drafts:
        outline = vocabulary.outlines[draft.outline.name] = draft.outline
        for kind in (None, *outline.kinds):
            vocabulary.by_kind[kind].append(outline)
        vocabulary.declare("kind", outline.kinds)
        vocabulary.declare("state", outline.states)
        vocabulary.declare("type", [] if outline.abstract else [outline.name])
    for draft in drafts:
        # An abstract type is checked through its heirs, which may supply what it lacks.
        has_heirs = any(o is not draft.outline for o in vocabulary.by_kind[draft.outline.name])
        is_borrowed = (
            family.library.values.get(draft.outline.name)
            is family.entries.values[draft.outline.name]
        )
        draft.is_checked = not (draft.outline.abstract and (has_heirs or is_borrowed))
    return drafts


def _draft(key: Scalar, own: Map, family: Family, vocabulary: Vocabulary) -> Draft:
    report = vocabulary.report
    bag, ancestors = family.resolve(key.text, own)
    _check_rule_names(own, report)
    tags = listed(bag.values.get("tags"))
    for tag in tags:
        if isinstance(tag, Scalar):
            check_name(tag, report)
        else:
            Text().parse(tag, Scope(vocabulary))
    kinds = dict.fromkeys([key.text, *ancestors, *(t.text for t in tags if isinstance(t, Scalar))])
    states = _states(bag.values.get("states"), report)
    variables = written_variables(bag, vocabulary)
    for name in variables.keys.values():
        if name.text in _UNHIDABLE:
            report.error(
                name.place,
                f"every entity has a built-in '{name.text}'; "
                f"name the variable differently, such as 'own_{name.text}'",
            )
    components = {
        name for part in (bag, *states.values()) for name in _given(part, vocabulary.registry)
    }
    outline = Outline(
        key.text,
        tuple(kinds),
        tuple(states),
        frozenset(components),
        unknown_types(variables),
        is_abstract(own, vocabulary),
    )
    outline.is_incomplete = id(own) in family.orphans or bool(
        bag.values.keys() - TYPE_KEYS.keys() - vocabulary.registry.components.keys()
    )
    return Draft(outline, key.place, bag, variables, states, True)


def _given(bag: Map, registry: Registry) -> frozenset[str]:
    return frozenset(
        n for n, value in bag.values.items() if n in registry.components and not is_removal(value)
    )


def _check_rule_names(own: Map, report: Report) -> None:
    names: set[str] = set()
    for rule in listed(own.values.get("rules")):
        if (name := rule_name(rule)) and name in names:
            report.error(rule.place, f"duplicate rule name '{name}'; rename one of the two")
        names.add(name)


def _states(written: Node | None, report: Report) -> dict[str, Map]:
    if not isinstance(written, Map):
        if written is not None and not is_null(written) and not isinstance(written, Broken):
            report.error(
                written.place, f"expected states: {{name: {{…}}}}, not {describe(written)}"
            )
        return {}
    states = {}
    for key, state in written.entries():
        check_name(key, report)
        if not isinstance(state, Map | Broken) and not is_null(state):
            report.error(
                state.place, f"a state holds components and 'rules:', not {describe(state)}"
            )
        for own in (
            state.only("functions", "actions").keys.values() if isinstance(state, Map) else ()
        ):
            report.error(
                own.place, f"'{own.text}' belongs to the whole type; move it out of the state"
            )
        if not is_removal(state):
            states[key.text] = state if isinstance(state, Map) else Map(key.place)
    return states


def infer_variables(drafts: list[Draft], scope: Scope) -> None:
    for draft in drafts:
        infer_types(draft.variables, draft.outline.vars, replace(scope, me=draft.outline))


def build_prefabs(drafts: list[Draft], scope: Scope) -> dict[str, Prefab]:
    prefabs: dict[str, Prefab] = {}
    for draft in drafts:
        if draft.is_checked:
            prefab = _build(draft, len(prefabs) + 1, replace(scope, me=draft.outline))
            if not draft.outline.abstract:
                prefabs[prefab.name] = prefab
    lay_out(list(prefabs.values()), scope.vocabulary.registry.bits)
    return prefabs


def _build(draft: Draft, index: int, scope: Scope) -> Prefab:
    bag, outline = draft.bag, draft.outline
    called = scope.vocabulary.called
    before = called.steps
    components = read_components(bag, scope, tuple(TYPE_KEYS))
    variables = read_variables(draft.variables, scope)
    cost = 6 + cost_of(bag.without("rules", "states", "functions", "actions"))
    cost += called.steps - before
    rules: list[Rule] = read_rules(bag.values.get("rules"), scope)
    states: dict[str, Overlay] = {}
    for name, state in draft.states.items():
        states[name] = read_overlay(
            state.without("rules"), scope, frozenset(components), in_state=True
        )
        rules += read_rules(state.values.get("rules"), scope, len(rules), name)
    if not outline.abstract and not outline.is_incomplete:
        _check_company(draft, scope)
    cost += len(rules)
    callees = scope.vocabulary.routines.callees(outline, rules)
    return Prefab(
        outline.name,
        index,
        draft.place,
        bag,
        outline.kinds,
        variables,
        outline.vars,
        components,
        states,
        RuleBook(rules),
        outline.watched,
        cost,
        callees,
    )


def _check_company(draft: Draft, scope: Scope) -> None:
    """Components that need or exclude others."""
    registry: Registry = scope.vocabulary.registry
    own = _given(draft.bag, registry)
    for name in own:
        component, place = registry.components[name], draft.bag.keys[name].place
        for needed in set(component.needs) - draft.outline.components:
            scope.error(place, f"'{name}' needs a '{needed}'; add one to {draft.outline.name}")
        for excluded in own.intersection(component.excludes):
            scope.error(
                place,
                f"'{name}' and '{excluded}' do not go together; "
                f"remove one from {draft.outline.name}",
            )
        try:
            if component.verify:
                component.verify(draft.bag)
        except Fault as fault:
            scope.error(place, str(fault))
