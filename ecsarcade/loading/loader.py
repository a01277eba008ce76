"""`load`: first every name is declared, then everything is checked against the names."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ecsarcade.compiler import compile_value
from ecsarcade.core.controls import DEFAULT_CONTROLS, with_seats
from ecsarcade.core.feature import Section
from ecsarcade.core.game import Game, Level
from ecsarcade.core.registry import Registry
from ecsarcade.loading import level_files, packs, sources
from ecsarcade.loading.boards import declare_boards
from ecsarcade.loading.document import abstract_types, borrow, check_name, gather, lay_mod, section
from ecsarcade.loading.entity_types import build_prefabs, draft_types, infer_variables, is_abstract
from ecsarcade.loading.file_log import FileLog, logs
from ecsarcade.loading.levels import (
    LevelBuilder,
    LevelDraft,
    draft_levels,
    infer_level_variables,
    one_for_each_grid,
)
from ecsarcade.loading.merging import Family
from ecsarcade.loading.outside_levels import OutsideLevels
from ecsarcade.loading.registry import installed
from ecsarcade.loading.routines import declare_routines
from ecsarcade.loading.saved import declare_saved, read_saved
from ecsarcade.loading.variables import (
    infer_types,
    read_variables,
    unknown_types,
    written_variables,
)
from ecsarcade.presentation.sprites import SPRITE
from ecsarcade.rules.calls import Calls
from ecsarcade.rules.reading import read_rules
from ecsarcade.schema import limits
from ecsarcade.schema.collector import collector_paused
from ecsarcade.schema.colors import COLOR_NAMES
from ecsarcade.schema.errors import ArgumentError, ContentError, Fault, Problem, Report
from ecsarcade.schema.fields import Field, Record, Text, Vector
from ecsarcade.schema.files import reading_from
from ecsarcade.schema.nodes import Map, Scalar, listed
from ecsarcade.schema.scope import Scope, Vocabulary
from ecsarcade.schema.values import Value

PathLike = str | os.PathLike[str]
LEVEL_WORDS = ("next", "restart")


def load(game: PathLike, mods: Iterable[PathLike] = ()) -> Game:
    """Load a bundled game by name, or any game by its folder, file or zip, with mods over it.

    Raises `ContentError`, which lists every mistake with its place.
    """
    path = sources.locate(game)
    named = [mods] if isinstance(mods, str | os.PathLike) else mods
    mod_paths = [sources.locate_mod(mod) for mod in named]
    try:
        return load_from(FileLog(), path, mod_paths)
    except ContentError as error:
        if path == sources.main_file(path.parent) and _has_company(path) and error.problems:
            advice = "only this one file was read; to add the files beside it, name their folder"
            error.problems.append(
                Problem(
                    error.problems[0].place._replace(file=str(path), line=1, column=1),
                    advice,
                    "warning",
                )
            )
        raise


def load_from(log: FileLog, path: Path, mods: list[Path], registry: Registry | None = None) -> Game:
    """`load`, with every file read through `log`, which `file_log.logs` then keeps."""
    with collector_paused(settles=True), reading_from(log):
        game = _Loader(path, mods, registry or installed(), log).load()
    logs[game] = log
    return game


def _has_company(file: Path) -> bool:
    return any(other != file for other in file.parent.glob("*.y*ml"))


def _window_size(size: tuple[float, float]) -> tuple[int, int]:
    if not all(1 <= side <= limits.WINDOW_SIDE and side.is_integer() for side in size):
        raise Fault(
            f"a size is two whole numbers, from 1 to the size limit of {limits.WINDOW_SIDE:,}; "
            "a larger world takes a 'field'"
        )
    return int(size[0]), int(size[1])


SIZE = Vector(default=(800, 600)).fixed().then(_window_size)


class _Loader:
    def __init__(self, path: Path, mods: list[Path], registry: Registry, log: FileLog) -> None:
        self.path, self.mods, self.registry, self.log = path, mods, registry, log
        self.report = Report()
        self.name, self.parts = packs.game_parts(path)
        self.parts += [part for mod in mods for part in packs.mod_parts(mod)]
        self.files = [*log.content_files(self.parts[0])]
        self.document = gather(self.files, registry, self.report)
        for mod in self.parts[1:]:
            files = log.content_files(mod)
            if not files:
                raise ArgumentError(f"the mod '{mod}' holds no YAML file")
            patch = gather(files, registry, self.report, is_mod=True)
            self.document = lay_mod(self.document, patch, registry)
            self.files += files
        self.library = gather(log.library_files(), registry, self.report)
        borrow(self.document, self.library, registry)
        roots = [sources.folder_of(part) for part in (*self.parts, sources.LIBRARY)]
        self.vocabulary = Vocabulary(
            self.report, registry, roots, registry.functions, registry.properties, compile_value
        )
        self.routines = self.vocabulary.routines = Calls(self.vocabulary, sources.LIBRARY)
        self.scope = Scope(self.vocabulary)
        self.grid_files = level_files.GridFiles(section(self.document, level_files.KEY))

    def load(self) -> Game:
        document, vocabulary, scope = self.document, self.vocabulary, self.scope
        level_files.add_decoration(document, vocabulary)
        self._declare_names()
        vocabulary.spare_names["abstract"] = abstract_types(self.library)
        variables = written_variables(document, vocabulary)
        vocabulary.game_vars.update(unknown_types(variables))
        written_saved = declare_saved(document, vocabulary)
        types = draft_types(self._family("entities", "entity type"), vocabulary)
        declare_boards(document, vocabulary)
        declare_routines(document, [(draft.bag, draft.outline) for draft in types], vocabulary)
        level_family = self._family("levels", "level")
        stages = {"levels": self._draft_levels(level_family)}
        for each in self.registry.sections.values():
            if each.like_levels:
                stages[each.name] = draft_levels(self._family(each.name, each.category), scope)
                vocabulary.declare(
                    each.category, (d.name for d in stages[each.name] if not d.is_abstract)
                )

        saved = read_saved(written_saved, scope)
        infer_types(variables, vocabulary.game_vars, scope)
        infer_level_variables([draft for drafts in stages.values() for draft in drafts], scope)
        infer_variables(types, scope)
        self.routines.forget()
        self.routines.check_all(None)

        for each in self.registry.sections.values():
            if not each.like_levels:
                self._read_section(each)
        prefabs = build_prefabs(types, scope)
        defaults = document.only(*self.registry.settings).without(*self.registry.sections)
        game_rules = read_rules(document.values.get("rules"), scope)
        meanings = self._constant(level_files.KEY, level_files.LEVEL_FILES)
        files = level_files.FileReader(meanings, self.grid_files, prefabs, document)
        builder = LevelBuilder(scope, self.registry.settings, defaults, game_rules, files)
        outside = OutsideLevels(builder, level_family, document, self.log)
        levels = _build_levels(builder, stages.pop("levels"))
        for name, drafts in stages.items():
            further = self.registry.sections[name].field
            assert isinstance(further, Record)
            fields = self.registry.settings | further.fields
            vocabulary.sections[name] = _build_levels(
                LevelBuilder(scope, fields, defaults, [], files), drafts
            )

        game = Game(
            name=self.name,
            title=self._constant("title", Text(default=self.name)),
            size=tuple(map(int, self._constant("size", SIZE) or (1, 1))),  # type: ignore[arg-type]
            path=self.path,
            mods=tuple(self.mods),
            parts=tuple(self.parts),
            files=self.files,
            document=document,
            library=self.library,
            registry=self.registry,
            vocabulary=vocabulary,
            about={
                key: meanings if key == level_files.KEY else self._constant(key, field)
                for key, field in self.registry.game_keys.items()
            },
            vars=read_variables(variables, scope),
            saved=saved,
            prefabs=prefabs,
            levels=levels,
            sections=vocabulary.sections,
            read_level=outside.read,
            make_level=outside.make,
            warnings=self.report.warnings,
        )
        self.report.raise_errors()
        self.routines.is_loaded = True
        return game

    def _family(self, name: str, what: str) -> Family:
        return Family(
            what,
            section(self.document, name),
            section(self.library, name),
            self.registry,
            self.report,
        )

    def _declare_names(self) -> None:
        vocabulary = self.vocabulary
        vocabulary.declare("colour", COLOR_NAMES)
        vocabulary.declare("control", DEFAULT_CONTROLS)
        for written in listed(self.document.values.get("names")):
            if Text().parse(written, self.scope).constant and isinstance(written, Scalar):
                check_name(written, self.report)
                vocabulary.declare("name", [written.text])
        for each in self.registry.sections.values():
            vocabulary.declare(each.category, each.built_in)
            vocabulary.spare_names[each.category] = list(section(self.library, each.name).values)
            if not each.like_levels:
                entries = section(self.document, each.name).values.items()
                vocabulary.declare(
                    each.category,
                    (name for name, entry in entries if not self._is_parent(each, entry)),
                )
        vocabulary.declare("control", with_seats(list(vocabulary.names["control"])))

    def _is_parent(self, home: Section, entry: object) -> bool:
        return home.inherits and isinstance(entry, Map) and is_abstract(entry, self.vocabulary)

    def _draft_levels(self, family: Family) -> list[LevelDraft]:
        if not family.entries.values:
            family.entries.put(Scalar(self.document.place, "main"), Map(self.document.place))
        level_files.give_default_parents(family, self.document)
        drafts = [
            each
            for draft in draft_levels(family, self.scope)
            for each in one_for_each_grid(draft, self.grid_files, self.scope)
        ]
        playable = [draft for draft in drafts if not draft.is_abstract]
        if not playable:
            self.report.error(family.entries.place, "every level is abstract; add one to play")
        for draft in playable:
            if draft.number > 1 and draft.name in family.entries.keys:
                self.report.error(
                    family.entries.keys[draft.name].place,
                    f"'{draft.name}' is also level {draft.number} of the file that is named at "
                    f"{draft.bag.values['file'].place}; rename one of the two",
                )
            if draft.name in LEVEL_WORDS:
                self.report.error(
                    draft.place,
                    f"'level: {draft.name}' has a meaning of its own; rename this level",
                )
        self.vocabulary.declare("level", [*(draft.name for draft in playable), *LEVEL_WORDS])
        return drafts

    def _read_section(self, home: Section) -> None:
        entries: dict[str, Value] = self.vocabulary.sections.setdefault(home.name, {})
        family = self._family(home.name, home.category)
        if home.field is SPRITE:  # one that is just a file's name can be extended too
            family.entries = written = family.entries.without()
            written.values = {name: SPRITE.expand(node) for name, node in written.values.items()}
        for name, entry in family.entries.values.items():
            if not self._is_parent(home, entry):
                merged = (
                    family.resolve(name, entry)[0]
                    if home.inherits and isinstance(entry, Map)
                    else entry
                )
                entries[name] = home.field.parse(merged, self.scope)

    def _constant(self, key: str, field: Field) -> Any:
        written = self.document.values.get(key)
        return field.default if written is None else field.fixed().parse(written, self.scope).fixed


def _build_levels(builder: LevelBuilder, drafts: list[LevelDraft]) -> dict[str, Level]:
    built = [(draft, builder.build(draft)) for draft in drafts]
    return {level.name: level for draft, level in built if not draft.is_abstract}
