"""Levels kept in files of their own: lines of words, and Tiled maps."""

from pathlib import Path

from ecsarcade.core.feature import Feature
from ecsarcade.loading.document import section
from ecsarcade.loading.level_files.content import FileContent
from ecsarcade.loading.level_files.grammar import LEVEL_FILES, Grammar
from ecsarcade.loading.level_files.words import read_words
from ecsarcade.loading.merging import Family
from ecsarcade.schema.errors import ContentError
from ecsarcade.schema.files import File
from ecsarcade.schema.nodes import Map
from ecsarcade.schema.scope import Scope

__all__ = [
    "FEATURE",
    "KEY",
    "LEVEL_FILE",
    "LEVEL_FILES",
    "FileContent",
    "Grammar",
    "give_default_parents",
    "read_level_file",
    "with_default_parent",
]

KEY = "level_files"
MAP_SUFFIXES = (".tmx", ".tmj", ".json")
LEVEL_FILE = File(
    " ".join([".txt", *MAP_SUFFIXES]),
    "A file of words or a Tiled map. What it holds is placed after `place` and `map`.",
    None,
)
FEATURE = Feature(KEY, game_keys={KEY: LEVEL_FILES})


def read_level_file(path: Path, grammar: Grammar | None, scope: Scope) -> FileContent:
    """Mistakes and warnings go to the scope's report."""
    report = scope.vocabulary.report
    try:
        content = read_words(path, grammar)
    except ContentError as error:
        report.include(error)
        return FileContent()
    for warning in content.warnings:
        report.warn(warning.place, warning.message)
    return content


def with_default_parent(level: Map, document: Map) -> Map:
    """The level, extending `level_files.extends` unless it names parents of its own."""
    parents = section(document, KEY).only("extends")
    return Map(level.place, parents.values | level.values, parents.keys | level.keys)


def give_default_parents(levels: Family, document: Map) -> None:
    """Also reports an unknown default parent, which no level of the game itself may need."""
    declared = section(document, KEY).only("extends")
    probe = Family(levels.what, levels.entries, levels.library, levels.registry, levels.report)
    _, parents = probe.resolve("", declared)
    levels.entries = entries = levels.entries.without()
    for name, level in entries.values.items():
        if isinstance(level, Map) and "file" in level.values and name not in parents:
            entries.values[name] = with_default_parent(level, document)
