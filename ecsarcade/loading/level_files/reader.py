"""Reads a level's file, of any kind, against one game."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from ecsarcade.core.prefab import Prefab
from ecsarcade.loading.level_files.content import FileContent
from ecsarcade.loading.level_files.grammar import Meanings
from ecsarcade.loading.level_files.grid_files import GRID_SUFFIXES, GridFiles
from ecsarcade.loading.level_files.tiled.merging import plain_types
from ecsarcade.loading.level_files.tiled.reader import MapReader
from ecsarcade.loading.level_files.words import read_words
from ecsarcade.schema.errors import ContentError, Report
from ecsarcade.schema.fields import is_removal
from ecsarcade.schema.files import File, as_typed
from ecsarcade.schema.nodes import Map
from ecsarcade.schema.scope import Scope

MAP_SUFFIXES = (".tmx", ".tmj", ".json")
TEXT_LEVEL_SUFFIXES = (".txt", *GRID_SUFFIXES)
LEVEL_FILE = File(
    " ".join([*TEXT_LEVEL_SUFFIXES, *MAP_SUFFIXES]),
    "A file of words or of characters, or a Tiled map. What it holds is placed after `place` and "
    "`map`.",
    None,
)


def named_file(level: Map, scope: Scope) -> Path | None:
    name = level.values.get("file")
    if name is None or is_removal(name):
        return None
    path = LEVEL_FILE.parse(name, scope).fixed
    return path and as_typed(path, Path(name.place.file))


def count_levels(path: Path | None, grid_files: GridFiles) -> int:
    """A mistake in the file is left for `FileReader` to report."""
    if path is not None and path.suffix.lower() not in MAP_SUFFIXES:
        with suppress(ContentError):
            return len(grid_files.read(path)[0]) or 1
    return 1


@dataclass
class FileReader:
    """Mistakes and warnings go to the scope's report."""

    meanings: Meanings | None
    grid_files: GridFiles
    prefabs: dict[str, Prefab]
    document: Map

    def read(self, path: Path, scope: Scope, number: int = 1) -> FileContent:
        """`number` says which of the file's levels."""
        own, content = Report(), FileContent()
        try:
            if path.suffix.lower() in MAP_SUFFIXES:
                inner = replace(scope, vocabulary=replace(scope.vocabulary, report=own))
                content = MapReader(path, self.prefabs, self._plain_types, inner).read()
            else:
                content = self._read_text(path, scope, number)
        except ContentError as error:
            scope.vocabulary.report.include(error)
        scope.vocabulary.report.include(ContentError(own.errors))
        content.warnings += own.warnings
        for warning in content.warnings:
            scope.vocabulary.report.warn(warning.place, warning.message)
        return content

    def _read_text(self, path: Path, scope: Scope, number: int) -> FileContent:
        words, characters, _ = self.meanings or (None, None, None)
        grids, warnings = self.grid_files.read(path)
        if not grids:
            return read_words(path, words)
        if characters is None:  # it has a mistake, which is reported
            return FileContent()
        content = characters.content(grids[number - 1], number, len(grids), scope.level_vars or {})
        content.warnings += warnings if number == 1 else []
        return content

    @cached_property
    def _plain_types(self) -> set[str]:
        return plain_types(self.prefabs, self.document)
