"""Levels kept in files of their own: lines of words, grids of characters, and Tiled maps."""

from ecsarcade.core.feature import Feature
from ecsarcade.loading.document import section
from ecsarcade.loading.level_files.content import FileContent
from ecsarcade.loading.level_files.grammar import LEVEL_FILES
from ecsarcade.loading.level_files.grid_files import GridFiles, names_in_turn
from ecsarcade.loading.level_files.reader import (
    LEVEL_FILE,
    MAP_SUFFIXES,
    TEXT_LEVEL_SUFFIXES,
    FileReader,
    count_levels,
    named_file,
)
from ecsarcade.loading.level_files.tiled.population import DECORATION
from ecsarcade.loading.merging import Family
from ecsarcade.schema.nodes import Map, Scalar
from ecsarcade.schema.scope import Vocabulary

__all__ = [
    "FEATURE",
    "KEY",
    "LEVEL_FILE",
    "LEVEL_FILES",
    "MAP_SUFFIXES",
    "TEXT_LEVEL_SUFFIXES",
    "FileContent",
    "FileReader",
    "GridFiles",
    "add_decoration",
    "count_levels",
    "give_default_parents",
    "named_file",
    "names_in_turn",
    "with_default_parent",
]

KEY = "level_files"
FEATURE = Feature(KEY, game_keys={KEY: LEVEL_FILES})


def add_decoration(document: Map, vocabulary: Vocabulary) -> None:
    """A game with a Tiled map gets a type for the tile and text objects that have no class."""
    entities = section(document, "entities")
    for level in section(document, "levels").values.values():
        file = level.values.get("file") if isinstance(level, Map) else None
        if isinstance(file, Scalar) and file.text.lower().endswith(MAP_SUFFIXES):
            vocabulary.note_use("type", DECORATION, file.place)
            if DECORATION not in entities.values:
                entities.put(Scalar(file.place, DECORATION), Map(file.place))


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
