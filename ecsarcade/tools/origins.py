"""An entity type as merged, with the file and line that each value came from."""

import json
import os
import re
from collections.abc import Iterator
from typing import NamedTuple

from ecsarcade.core.game import Game
from ecsarcade.loading.document import section
from ecsarcade.loading.merging import Family
from ecsarcade.schema.errors import ArgumentError, Place, Report, suggest
from ecsarcade.schema.nodes import Map, Node, Scalar, Seq, scalars

_NEEDS_QUOTES = re.compile(r"""^$|^[-?] |^[\s#&*!|>'"%@`\[{]|[,\[\]{}\n]|: | #|[:\s]$""")
_WIDEST = 56


class Line(NamedTuple):
    text: str
    place: Place | None


def describe_type(game: Game, name: str) -> str:
    """Valid YAML, with each origin as a comment."""
    entries = section(game.document, "entities")
    own = entries.values.get(name)
    if not isinstance(own, Map):
        raise ArgumentError(
            f"{game.name} has no entity type '{name}'{suggest(name, entries.values)}"
        )
    family = Family(
        "entity type", entries, section(game.library, "entities"), game.registry, Report()
    )
    lines = [
        Line(f"{name}:", entries.keys[name].place),
        *_block(family.resolve(name, own)[0], "  "),
    ]
    width = min(_WIDEST, max(len(line.text) for line in lines))
    shown = [f"{text:{width}}  # {_short(place)}" if place else text for text, place in lines]
    return "\n".join([f"# kinds: {', '.join(game.vocabulary.outlines[name].kinds)}", *shown])


def _short(place: Place) -> str:
    try:
        near = os.path.relpath(place.file)
    except ValueError:  # on another drive
        near = place.file
    return f"{place.file if near.startswith('..') else near}:{place.line}"


def _inline(node: Node) -> str:
    if isinstance(node, Seq):
        return "[" + ", ".join(map(_inline, node.items)) + "]"
    if isinstance(node, Map):
        return "{" + ", ".join(f"{_inline(k)}: {_inline(v)}" for k, v in node.entries()) + "}"
    assert isinstance(node, Scalar)
    needs_quotes = _NEEDS_QUOTES.search(node.text) and (node.text or node.style)
    return json.dumps(node.text, ensure_ascii=False) if needs_quotes else node.text


def _sole_place(node: Node) -> Place | None:
    """Where it is written, if it all comes from one line."""
    places = [scalar.place for scalar in scalars(node)] or [node.place]
    return places[0] if len({place[:2] for place in places}) == 1 else None


def _block(node: Node, indent: str) -> Iterator[Line]:
    if isinstance(node, Map):
        for key, value in node.entries():
            yield from _entry(f"{indent}{_inline(key)}:", value, indent)
    elif isinstance(node, Seq):
        for item in node.items:
            if isinstance(item, Map) and item.values:
                first, *rest = _block(item, indent + "  ")
                yield Line(f"{indent}- {first.text.lstrip()}", first.place)
                yield from rest
            else:
                yield from _entry(f"{indent}-", item, indent)


def _entry(head: str, value: Node, indent: str) -> Iterator[Line]:
    place, text = _sole_place(value), f"{head} {_inline(value)}"
    if place and (
        len(text) <= _WIDEST or not isinstance(value, Map | Seq) or not any(scalars(value))
    ):
        yield Line(text, place)
    else:
        yield Line(head, None)
        yield from _block(value, indent + "  ")
