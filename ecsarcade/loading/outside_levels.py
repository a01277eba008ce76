"""Levels from files outside the game, as for `--level my_level.yaml`."""

from dataclasses import replace
from pathlib import Path

from ecsarcade.core.game import Level
from ecsarcade.loading.document import check_format
from ecsarcade.loading.levels import LevelBuilder, draft_level
from ecsarcade.loading.merging import Family
from ecsarcade.loading.variables import infer_types
from ecsarcade.loading.yaml_reader import read_yaml
from ecsarcade.schema.errors import ContentError, Place, Report
from ecsarcade.schema.nodes import Map, Scalar, describe
from ecsarcade.schema.scope import Scope


class OutsideLevels:
    def __init__(self, builder: LevelBuilder, family: Family) -> None:
        self.builder, self.family = builder, family

    def read(self, path: Path) -> Level:
        report, game = Report(), self.builder.scope.vocabulary
        scope = Scope(replace(game, report=report, roots=[*game.roots, path.absolute().parent]))
        own = read_yaml(path, report)
        if not isinstance(own, Map):
            raise ContentError.at(own.place, f"expected a level's keys, not {describe(own)}")
        check_format(own)
        family = Family("level", self.family.entries, self.family.library, game.registry, report)
        draft = draft_level(
            Scalar(Place(str(path)), path.stem), own.without("format"), family, scope
        )
        infer_types(draft.variables, draft.types, replace(scope, level_vars=draft.types))
        inner = self.builder
        level = LevelBuilder(scope, inner.fields, inner.defaults, inner.game_rules).build(draft)
        report.raise_errors()
        level.warnings, level.file = report.warnings, path
        return level
