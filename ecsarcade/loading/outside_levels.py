"""Levels that the game does not list: from `--level my_stage.txt`, and for scenarios."""

import os
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path

from ecsarcade.core.game import Level
from ecsarcade.loading.document import check_format
from ecsarcade.loading.file_log import FileLog, key_of, logs
from ecsarcade.loading.level_files import MAP_SUFFIXES, with_default_parent
from ecsarcade.loading.levels import LevelBuilder, draft_level, one_for_each_grid
from ecsarcade.loading.merging import Family
from ecsarcade.loading.sources import YAML_SUFFIXES
from ecsarcade.loading.variables import infer_types
from ecsarcade.loading.yaml_reader import read_yaml
from ecsarcade.revisions import in_force, under
from ecsarcade.schema.errors import ContentError, Place, Report
from ecsarcade.schema.files import reading_from
from ecsarcade.schema.nodes import Map, Scalar, describe
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.spelling import as_written

#: How many folders above its own a map of the user's may name files in.
_MAP_REACH = 2


class OutsideLevels:
    def __init__(self, builder: LevelBuilder, family: Family, document: Map, log: FileLog) -> None:
        self.builder, self.family, self.document = builder, family, document
        self._log, self._revision = log, in_force.get()

    def read(self, path: Path) -> Level:
        """From a level's keys in YAML, a Tiled map, or else a file of words or characters."""
        log = self._log.fresh()
        with reading_from(log), under(self._revision):
            level = self._read(path)
        log.listings[path] = [key_of(path)]
        for each in level.in_turn():
            logs[each], each.file = log, path
        return level

    def make(self, name: Scalar, own: Map) -> Level:
        with reading_from(self._log.fresh()), under(self._revision):
            return self._build(name, own, self._scope())

    def _read(self, path: Path) -> Level:
        name = Scalar(Place(str(path)), as_written(path.stem))
        scope = self._scope(_reach(path))
        if path.suffix.lower() in YAML_SUFFIXES:
            own = read_yaml(path, scope.vocabulary.report)
            if not isinstance(own, Map):
                raise ContentError.at(own.place, f"expected a level's keys, not {describe(own)}")
            check_format(own)
            return self._build(name, own.without("format"), scope)
        return self._build(name, Map(name.place), scope, path)

    def _scope(self, *folders: Path) -> Scope:
        game = self.builder.scope.vocabulary
        return Scope(
            replace(
                game, report=Report(), roots=[*game.roots, *folders], assets=set(), catalogue=[]
            )
        )

    def _build(self, name: Scalar, own: Map, scope: Scope, file: Path | None = None) -> Level:
        report, inner = scope.vocabulary.report, self.builder
        if file is not None or "file" in own.values:
            own = with_default_parent(own, self.document)
        known = self.family
        family = Family(known.what, known.entries, known.library, known.registry, report)
        draft = draft_level(name, own, family, scope)
        infer_types(draft.variables, draft.types, replace(scope, level_vars=draft.types))
        builder = LevelBuilder(scope, inner.fields, inner.defaults, inner.game_rules, inner.files)
        drafts = one_for_each_grid(draft, inner.files.grid_files, scope, file)
        levels = [builder.build(each, file) for each in drafts]
        report.raise_errors()
        warnings, vocabulary = report.warnings, scope.vocabulary
        for level, sequel in zip_longest(levels, levels[1:]):
            level.warnings, level.assets = warnings, vocabulary.assets
            level.catalogue, level.sequel = vocabulary.catalogue, sequel
        return levels[0]


def _reach(path: Path) -> Path:
    """The folder within which a file that the user chose may name others.

    A Tiled project keeps its tilesets and pictures beside its maps' folder, not in it. The
    user's home is no such project.
    """
    folder = path.absolute().parent
    if path.suffix.lower() not in MAP_SUFFIXES:
        return folder
    folder = folder.resolve()
    home = Path(os.path.expanduser("~")).resolve()  # noqa: PTH111 (never raises)
    above = [each for each in folder.parents[:-1][:_MAP_REACH] if not home.is_relative_to(each)]
    return above[-1] if above else folder
