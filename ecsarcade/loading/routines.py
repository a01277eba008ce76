"""Makes the sections `functions` and `actions` ready to merge, and finds the fields of records."""

import re

from ecsarcade.rules.signatures import ACTIONS, FUNCTIONS
from ecsarcade.schema.errors import Report
from ecsarcade.schema.fields import is_removal
from ecsarcade.schema.nodes import (
    Broken,
    Map,
    Node,
    Scalar,
    Seq,
    describe,
    is_blank,
    is_null,
    listed,
)
from ecsarcade.schema.scope import Outline, Vocabulary
from ecsarcade.schema.words import RESERVED_WORDS

_EXAMPLES = {FUNCTIONS: "double(n): 2 * n", ACTIONS: "reward(points): [add: {game.score: points}]"}
_KEPT_FOR_RULES = frozenset({"let", "set", "then", "do"})
_ONLY_IN_ACTIONS = ("let", "set", "if", "do", "cases", "return")
#: What they hold is a value; or, a map of values.
_OF_A_VALUE = frozenset({"each", "value"})
_OF_VALUES = frozenset({"vars", "saved", "let", "set", "append", "remove", FUNCTIONS})
#: Their keys are the game's own names, which say nothing of what they hold.
_OF_NAMES = frozenset({"entities", "levels", "states", ACTIONS})
_FIELD_IN_A_FORMULA = re.compile(r"[{,]\s*['\"]?(\w+)['\"]?\s*:")


def with_routines_by_name(root: Map, report: Report) -> Map:
    """`far(a, b): body` becomes `far: [far(a, b), body]`, so a list replaces it whole, by name."""
    root = _by_name(root, report)
    if isinstance(types := root.values.get("entities"), Map):
        root, types = root.without(), types.without()
        root.values["entities"] = types
        for name, bag in types.values.items():
            types.values[name] = _by_name(bag, report) if isinstance(bag, Map) else bag
    return root


def _by_name(bag: Map, report: Report) -> Map:
    for section in (FUNCTIONS, ACTIONS):
        if (written := bag.values.get(section)) and not is_null(written):
            bag = bag.without()
            bag.values[section] = _entries(written, section, report)
    return bag


def _entries(written: Node, section: str, report: Report) -> Map:
    entries = Map(written.place)
    if not isinstance(written, Map):
        if not isinstance(written, Broken):
            advice = f"write each with no dash, as in '{_EXAMPLES[section]}'"
            report.error(written.place, f"'{section}' is a map, not {describe(written)}; {advice}")
        return entries
    for heading, body in written.entries():
        name = heading.text.partition("(")[0].strip()
        if heading.text.count("(") != heading.text.count(")"):
            advice = "inside { }, a heading with a comma needs quotes"
            report.error(
                heading.place, f"the brackets of '{heading.text[:60]}' do not pair; {advice}"
            )
        elif not name.isidentifier():
            report.error(heading.place, f"expected a name, as in '{_EXAMPLES[section]}'")
        elif name in RESERVED_WORDS or (section == ACTIONS and name in _KEPT_FOR_RULES):
            report.error(heading.place, f"'{name}' is a word of the language; choose another name")
        elif name in entries.keys:
            first = entries.keys[name].place
            report.error(heading.place, f"duplicate name '{name}' in {section}, already at {first}")
        else:
            if is_blank(body):
                wanted = "an expression" if section == FUNCTIONS else "its actions, or [] for none"
                report.error(heading.place, f"'{name}' is empty; write {wanted}")
                body = Broken(heading.place)
            elif section == FUNCTIONS and any(map(_is_an_action, listed(body))):
                advice = "write a choice as 'a if c else b', or move this to 'actions'"
                report.error(body.place, f"a function is one expression, with no actions; {advice}")
                body = Broken(heading.place)
            entry = body if is_removal(body) else Seq(heading.place, [heading, body])
            entries.put(Scalar(heading.place, name), entry)
    return entries


def _is_an_action(node: Node) -> bool:
    return isinstance(node, Map) and not node.values.keys().isdisjoint(_ONLY_IN_ACTIONS)


def declare_routines(
    document: Map, types: list[tuple[Map, Outline]], vocabulary: Vocabulary
) -> None:
    routines = vocabulary.routines
    routines.declare(document, None)
    for bag, outline in types:
        routines.declare(bag, outline)
    actions = {*routines.of(None, ACTIONS), *(r.name for r in routines.on_kind(None, ACTIONS))}
    vocabulary.record_fields |= _record_fields(document, actions)


def _record_fields(document: Map, actions: set[str]) -> set[str]:
    """Every field that a record may have. A value of unknown type may be asked for these."""
    found: set[str] = set()

    def visit(node: Node, is_value: bool) -> None:
        if isinstance(node, Scalar):
            if "{" in node.text:
                found.update(_FIELD_IN_A_FORMULA.findall(node.text))
        elif isinstance(node, Seq):
            for item in node.items:
                visit(item, is_value)
        elif isinstance(node, Map):
            found.update(node.values if is_value else ())
            for key, value in node.values.items():
                if key in _OF_NAMES and isinstance(value, Map) and not is_value:
                    visit(Seq(value.place, list(value.values.values())), False)
                elif key in _OF_VALUES or key.rpartition(".")[2] in actions:
                    for each in value.values.values() if isinstance(value, Map) else [value]:
                        visit(each, True)
                else:
                    visit(value, is_value or key in _OF_A_VALUE)

    visit(document, False)
    return found
