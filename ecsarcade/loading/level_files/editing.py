"""The `editor` of a game's `level_files`."""

from typing import Any, NamedTuple

from ecsarcade.loading.level_files.keywords import Grammar, Written
from ecsarcade.schema.errors import Fault, suggest
from ecsarcade.schema.fields import (
    REQUIRED,
    ListOf,
    Number,
    Record,
    Text,
    Vector,
)
from ecsarcade.schema.nodes import Map, Node, listed
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.types import Point


class Editing(NamedTuple):
    """What the editor in the window needs to know."""

    grammar: Grammar
    tools: tuple[Written, ...]
    start: tuple[Written, ...]
    grid: float
    origin: Point


_MOST_TOOLS = 12
EDITOR = Record(
    {
        "tools": ListOf(
            Text(), f"Up to {_MOST_TOOLS} records, each as its button first places it."
        ),
        "start": ListOf(Text(), "The records of a new level.", ()),
        "grid": Number("What is placed or dragged snaps to so many pixels.", 8, least=1).fixed(),
        "origin": Vector("A point of that grid.", (0.0, 0.0)).fixed(),
    },
    "Offers an editor for files of words on the title screen. It places by `x` and `y`.",
    None,
)


def editing_from(
    node: Node, given: dict[str, Any], grammar: Grammar, scope: Scope
) -> Editing | None:
    """A faulty record is only left out, since a mod may have changed the words under it."""
    assert isinstance(node, Map)
    records: dict[str, list[Written]] = {"tools": [], "start": []}
    for key, found in records.items():
        for item, text in zip(listed(node.values.get(key)), given[key], strict=False):
            try:
                found.append(_one_record(text, grammar))
            except Fault as fault:
                scope.vocabulary.report.warn(item.place, f"the editor leaves this out: {fault}")
    if not 0 < len(given["tools"]) <= _MOST_TOOLS:
        scope.error(node.place, f"an editor has from 1 to {_MOST_TOOLS} tools")
    tools, start = map(tuple, records.values())
    return Editing(grammar, tools, start, given["grid"], given["origin"]) if tools else None


def _one_record(text: str, grammar: Grammar) -> Written:
    name, *words = text.split() or [""]
    if (keyword := grammar.get(name.casefold())) is None:
        raise Fault(f"unknown keyword '{name}'{suggest(name, grammar)}")
    required = sum(each.default is REQUIRED for each in keyword.arguments.values())
    if not required <= len(words) <= len(keyword.arguments):
        raise Fault(f"write {keyword.usage}")
    for (name, argument), word in zip(keyword.arguments.items(), words, strict=False):
        try:
            argument.value_of(word)
        except Fault as fault:
            raise Fault(f"{name.upper()} must be {fault}") from None
    return Written(keyword, tuple(words))
