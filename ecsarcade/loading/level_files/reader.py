"""Reads a level's file, of either kind, against one game."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from ecsarcade.core.prefab import Prefab
from ecsarcade.loading.level_files.content import FileContent
from ecsarcade.loading.level_files.grammar import Grammar
from ecsarcade.loading.level_files.tiled.merging import plain_types
from ecsarcade.loading.level_files.tiled.reader import MapReader
from ecsarcade.loading.level_files.words import read_words
from ecsarcade.schema.errors import ContentError, Report
from ecsarcade.schema.files import File, as_typed
from ecsarcade.schema.nodes import Map, Node
from ecsarcade.schema.scope import Scope

MAP_SUFFIXES = (".tmx", ".tmj", ".json")
LEVEL_FILE = File(
    " ".join([".txt", *MAP_SUFFIXES]),
    "A file of words or a Tiled map. What it holds is placed after `place` and `map`.",
    None,
)


@dataclass
class FileReader:
    """Mistakes and warnings go to the scope's report."""

    grammar: Grammar | None
    prefabs: dict[str, Prefab]
    document: Map

    def read_named(self, name: Node, scope: Scope) -> FileContent:
        path = LEVEL_FILE.parse(name, scope).fixed
        if path is None:
            return FileContent()
        return self.read(as_typed(path, Path(name.place.file)), scope)

    def read(self, path: Path, scope: Scope) -> FileContent:
        own, content = Report(), FileContent()
        try:
            if path.suffix.lower() in MAP_SUFFIXES:
                inner = replace(scope, vocabulary=replace(scope.vocabulary, report=own))
                content = MapReader(path, self.prefabs, self._plain_types, inner).read()
            else:
                content = read_words(path, self.grammar)
        except ContentError as error:
            scope.vocabulary.report.include(error)
        scope.vocabulary.report.include(ContentError(own.errors))
        content.warnings += own.warnings
        for warning in content.warnings:
            scope.vocabulary.report.warn(warning.place, warning.message)
        return content

    @cached_property
    def _plain_types(self) -> set[str]:
        return plain_types(self.prefabs, self.document)
