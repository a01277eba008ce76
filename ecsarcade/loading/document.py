"""Gathers a game's files, its mods and what it uses of the library into one document."""

import re
from collections.abc import Iterable
from pathlib import Path

from ecsarcade.core.registry import Registry
from ecsarcade.loading.copies import already_at
from ecsarcade.loading.merging import merge_bags, merge_keys, merge_plain, merge_rules
from ecsarcade.loading.mod_files import ModFiles
from ecsarcade.loading.routines import with_routines_by_name
from ecsarcade.loading.yaml_reader import read_yaml
from ecsarcade.schema.errors import ContentError, Place, Report
from ecsarcade.schema.fields import is_removal, unknown_key
from ecsarcade.schema.nodes import (
    Broken,
    Map,
    Node,
    Scalar,
    Seq,
    describe,
    is_null,
    listed,
    scalars,
)
from ecsarcade.schema.words import RESERVED_WORDS

FORMAT = 1
GAME_KEYS = {
    "format": "The version of the language. Write 1.",
    "title": "Shown on the window and in lists.",
    "size": "The window's width and height, in pixels. [800, 600] by default.",
    "vars": "`game.NAME`: all that lasts across levels. The default fixes the type.",
    "saved": "`saved.NAME`: what lasts between sittings. The default fixes the type.",
    "names": "Further bare words that expressions may use, such as the names of modes.",
    "functions": "`name(a, b=1): EXPRESSION`, for any expression to call.",
    "actions": "`name(a, b=1): ACTIONS`, for any rule to use as `- name: …`.",
    "entities": "The entity types, by name.",
    "rules": "Rules with no self. They start afresh with each level.",
    "levels": "The levels, by name, played in the order written.",
}
_LISTS = ("rules", "names")
_WORD = re.compile(r"\w+")


def section(document: Map, name: str) -> Map:
    found = document.values.get(name)
    return found if isinstance(found, Map) else Map(document.place)


def _bag_sections(registry: Registry) -> list[str]:
    return ["entities", "levels", *(s.name for s in registry.sections.values() if s.like_levels)]


def gather(files: list[Path], registry: Registry, report: Report, is_mod: bool = False) -> Map:
    """Each file adds to the sections. Raises if one cannot be read, as the rest would mislead."""
    document, is_whole = Map(Place(str(files[0]) if files else "")), True
    for file in files:
        try:
            own = Map(document.place) if is_mod else document
            _add_file(own, read_yaml(file, report), registry, report)
            if is_mod:
                ModFiles(registry, _bag_sections(registry), report).add(document, own)
        except ContentError as error:
            report.include(error)
            is_whole = False
    if not is_whole:
        report.raise_errors()
    return document


def _add_file(document: Map, root: Node, registry: Registry, report: Report) -> None:
    if not isinstance(root, Map):
        raise ContentError.at(
            root.place, f"expected a game's sections, such as 'entities:', not {describe(root)}"
        )
    check_format(root)
    root = with_routines_by_name(root, report)
    named = ["vars", "saved", "functions", "actions", "entities", "levels", *registry.sections]
    known = [*GAME_KEYS, *registry.sections, *registry.game_keys, *registry.settings]
    for key, value in root.entries():
        earlier = document.values.get(key.text)
        if key.text not in known:
            report.error(key.place, _unknown_section(key.text, value, known, registry))
        elif key.text in _LISTS:
            document.put(key, Seq(value.place, [*listed(earlier), *listed(value)]))
        elif key.text in named:
            if earlier is None:
                document.put(key, Map(value.place))
            _add_entries(
                section(document, key.text),
                key.text,
                value,
                key.text in _bag_sections(registry),
                report,
            )
        elif earlier is not None and key.text != "format":
            report.error(key.place, f"duplicate '{key.text}', {_already(key, document)}")
        else:
            document.put(key, value)


def check_format(root: Map) -> None:
    written = root.values.get("format")
    if written is None or (isinstance(written, Scalar) and written.text in ("1", "1.0")):
        return
    if isinstance(written, Scalar) and written.text.isdecimal() and written.text[0] != "0":
        raise ContentError.at(
            written.place,
            f"format {written.text[:9]} is from a later release, and this one reads format "
            f"{FORMAT}; upgrade ecsarcade",
        )
    raise ContentError.at(
        written.place, f"unknown format {describe(written)}; write format: {FORMAT}"
    )


def _unknown_section(name: str, value: Node, known: list[str], registry: Registry) -> str:
    if isinstance(value, Map) and value.values.keys() & {*registry.components, "extends"}:
        message = unknown_key(name, known, "section")
        return (
            message
            if "did you mean" in message
            else f"'{name}' looks like an entity type; indent it under 'entities:'"
        )
    if name in ("place", "map"):
        return f"'{name}' belongs to a level; indent it under 'levels:' and the level's name"
    return unknown_key(name, known, "section")


def _add_entries(entries: Map, name: str, written: Node, are_bags: bool, report: Report) -> None:
    if not isinstance(written, Map):
        if not is_null(written) and not isinstance(written, Broken):
            advice = "; write each as 'name:' with no dash" if isinstance(written, Seq) else ""
            raise ContentError.at(
                written.place, f"'{name}' is a map of names, not {describe(written)}{advice}"
            )
        return
    for key, value in written.entries():
        check_name(key, report)
        if are_bags and not isinstance(value, Map) and not is_removal(value):
            if not is_null(value) and not isinstance(value, Broken):
                advice = "; its keys take no dash" if isinstance(value, Seq) else ""
                report.error(
                    value.place, f"expected the keys of '{key.text}', not {describe(value)}{advice}"
                )
            value = Map(key.place)
        if key.text in entries.keys:
            report.error(
                key.place, f"duplicate name '{key.text}' in {name}, {_already(key, entries)}"
            )
        else:
            entries.put(key, value)


def _already(key: Scalar, entries: Map) -> str:
    return already_at(entries.keys[key.text].place, key.place)


def check_name(name: Scalar, report: Report) -> None:
    if name.text in RESERVED_WORDS:
        report.error(name.place, f"'{name.text}' is a word of the language; choose another name")
    elif not name.text.isidentifier():
        better = re.sub(r"\W+", "_", name.text[:60]).strip("_")
        better = better if better.isidentifier() else f"level_{better}"
        report.error(
            name.place,
            f"'{name.text[:60]}' is not a name: use letters, digits and _, and start with a "
            f"letter, as in '{better}'",
        )


def lay_mod(document: Map, mod: Map, registry: Registry) -> Map:
    def combine(key: str, old: Node, new: Node) -> Node:
        if key in _LISTS:
            return merge_rules(old, new)
        if key in _bag_sections(registry):
            return merge_keys(old, new, lambda _, a, b: merge_bags(a, b, registry, keep_nulls=True))
        return merge_plain(old, new)

    merged = merge_keys(document, mod, combine)
    assert isinstance(merged, Map)
    return Map(document.place, merged.values, merged.keys)


def borrow(document: Map, library: Map, registry: Registry) -> None:
    """Add the library's entries that the game mentions, and those that they mention in turn.

    The rest stay out, so that a growing library changes no game. So does an abstract type that
    nothing extends, lest it hide a misspelt kind.
    """
    names = ["entities", *registry.sections]
    for name in names:
        own = section(document, name)
        kept = own.without(*(key for key, value in own.values.items() if is_removal(value)))
        document.put(document.keys.get(name) or Scalar(document.place, name), kept)
    parents = _words(
        bag.values["extends"]
        for bag in section(document, "entities").values.values()
        if isinstance(bag, Map) and "extends" in bag.values
    )
    words = _words([document])
    for home in registry.sections.values():
        words.update(home.borrows if section(document, home.name).values else ())
    waiting = [(name, *entry) for name in names for entry in section(library, name).entries()]
    while True:
        wanted = [
            (name, key, entry)
            for name, key, entry in waiting
            if key.text in (parents if _is_abstract_type(name, entry) else words)
        ]
        if not wanted:
            return
        for name, key, entry in wanted:
            if key.text not in section(document, name).values:
                section(document, name).put(key, entry)
        taken = {id(entry) for _, _, entry in wanted}
        waiting = [candidate for candidate in waiting if id(candidate[2]) not in taken]
        mentioned = _words(entry for _, _, entry in wanted)
        parents, words = parents | mentioned, words | mentioned


def abstract_types(library: Map) -> list[str]:
    entries = section(library, "entities").values.items()
    return [name for name, entry in entries if _is_abstract_type("entities", entry)]


def _is_abstract_type(section_name: str, entry: Node) -> bool:
    return section_name == "entities" and isinstance(entry, Map) and "abstract" in entry.values


def _words(nodes: Iterable[Node]) -> set[str]:
    return set(_WORD.findall(" ".join(scalar.text for node in nodes for scalar in scalars(node))))
