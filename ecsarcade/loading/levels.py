"""Turns `levels`, and sections that are written like it, into `Level`s."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ecsarcade.core.game import Level, Placement
from ecsarcade.core.rule import Rule, RuleBook
from ecsarcade.core.spawning import carry_out
from ecsarcade.loading.entity_types import is_abstract
from ecsarcade.loading.level_files import (
    LEVEL_FILE,
    FileContent,
    FileReader,
    GridFiles,
    count_levels,
    named_file,
    names_in_turn,
)
from ecsarcade.loading.maps import MAP, read_map
from ecsarcade.loading.merging import Family, merge_plain
from ecsarcade.loading.variables import (
    infer_types,
    read_variables,
    unknown_types,
    written_variables,
)
from ecsarcade.rules.population import Spawn
from ecsarcade.rules.reading import read_rules
from ecsarcade.schema.errors import Place
from ecsarcade.schema.fields import (
    Field,
    ListOf,
    is_removal,
    unknown_key,
)
from ecsarcade.schema.nodes import Map, Node, Scalar, Seq, is_null, listed
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.types import Type, common
from ecsarcade.schema.values import FAILURES, Frame, Value, failure

LEVEL_KEYS = {
    "extends": "Levels to merge first, as for entity types.",
    "abstract": "Only to be extended, never played.",
    "vars": "`level.NAME`. They start afresh with the level.",
    "rules": "Rules with no self, which run after the game's.",
    "place": "Each item is a spawn.",
    "map": MAP.doc,
    "file": LEVEL_FILE.doc,
}
SPAWN = Spawn("Each item is a spawn.")


@dataclass
class LevelDraft:
    """A level, merged but not yet checked."""

    name: str
    place: Place
    bag: Map
    variables: Map
    types: dict[str, Type]
    is_abstract: bool
    own: Map  # as written
    number: int = 1  # among the levels of its file


def draft_level(key: Scalar, own: Map, family: Family, scope: Scope) -> LevelDraft:
    bag, _ = family.resolve(key.text, own)
    variables = written_variables(bag, scope.vocabulary)
    abstract = is_abstract(own, scope.vocabulary)
    return LevelDraft(key.text, key.place, bag, variables, unknown_types(variables), abstract, own)


def draft_levels(family: Family, scope: Scope) -> list[LevelDraft]:
    """The levels to check: an abstract one only if nothing extends it."""
    owns = [(key, own) for key, own in family.entries.entries() if isinstance(own, Map)]
    parents = {
        p.text
        for _, own in owns
        for p in listed(own.values.get("extends"))
        if isinstance(p, Scalar)
    }
    drafts = [draft_level(key, own, family, scope) for key, own in owns]
    for draft in drafts:
        scope.vocabulary.level_vars.update(draft.types)
    return [draft for draft in drafts if not (draft.is_abstract and draft.name in parents)]


def one_for_each_grid(
    draft: LevelDraft, grid_files: GridFiles, scope: Scope, file: Path | None = None
) -> list[LevelDraft]:
    """A file of characters may hold several levels."""
    if draft.is_abstract:
        return [draft]
    count = count_levels(file or named_file(draft.bag, scope), grid_files)
    names = names_in_turn(draft.name, count)
    return [replace(draft, name=name, number=number) for number, name in enumerate(names, 1)]


def infer_level_variables(drafts: list[LevelDraft], scope: Scope) -> None:
    seen: dict[str, set[Type]] = {}
    for draft in drafts:
        infer_types(draft.variables, draft.types, replace(scope, level_vars=draft.types))
        for name, type_ in draft.types.items():
            seen.setdefault(name, set()).add(type_)
    scope.vocabulary.level_vars.update({name: common(types) for name, types in seen.items()})


class LevelBuilder:
    """What fifty levels inherit from one parent is compiled once."""

    def __init__(
        self,
        scope: Scope,
        fields: dict[str, Field],
        defaults: Map,
        game_rules: list[Rule],
        files: FileReader,
    ) -> None:
        self.files = files
        self.scope, self.fields = scope, fields
        self.defaults, self.game_rules = defaults, game_rules
        self._compiled: dict[object, tuple[object, Any]] = {}

    def build(self, draft: LevelDraft, file: Path | None = None) -> Level:
        """`file` is a level file of the player's own, which stands for the key `file`."""
        bag = draft.bag
        # An abstract level may rely on the variables of a later heir.
        scope = replace(self.scope, level_vars=None if draft.is_abstract else draft.types)
        for key in bag.without(*LEVEL_KEYS, *self.fields).keys.values():
            scope.error(key.place, unknown_key(key.text, [*LEVEL_KEYS, *self.fields]))
        place = bag.values.get("place")
        if place is not None and not isinstance(place, Seq) and not is_null(place):
            ListOf(SPAWN).parse(place, scope)
        placements = [
            _placement(self._parse(SPAWN, item, scope), item.place) for item in listed(place)
        ]
        if "map" in bag.values and not is_null(bag.values["map"]) and not draft.is_abstract:
            placements += filter(None, [read_map(bag.values["map"], scope)])
        rules = RuleBook([*self.game_rules, *self._rules(listed(bag.values.get("rules")), scope)])
        content = self._file(draft, file, scope)
        return Level(
            draft.name,
            draft.place,
            bag,
            self._variables(draft, scope) | content.vars,
            self._settings(draft, content, scope),
            placements + content.placements,
            rules,
            content.warnings,
        )

    def _variables(self, draft: LevelDraft, scope: Scope) -> dict[str, Value]:
        """The levels of one file share them."""
        key = id(draft.variables)
        if key not in self._compiled:
            self._compiled[key] = draft.variables, read_variables(draft.variables, scope)
        values: dict[str, Value] = self._compiled[key][1]
        return values

    def _file(self, draft: LevelDraft, file: Path | None, scope: Scope) -> FileContent:
        file = file or named_file(draft.bag, scope)
        return FileContent() if file is None else self.files.read(file, scope, draft.number)

    def _settings(self, draft: LevelDraft, content: FileContent, scope: Scope) -> dict[str, Value]:
        merged = merge_plain(self.defaults, draft.bag.only(*self.fields))
        assert isinstance(merged, Map)
        given = {name: node for name, node in merged.values.items() if not is_removal(node)}
        settings = {name: self._parse(self.fields[name], n, scope) for name, n in given.items()}
        return settings | {k: v for k, v in content.settings.items() if k not in draft.own.values}

    def _parse(self, field: Field, node: Node, scope: Scope) -> Value:
        key = id(field), id(node), _signature(scope)
        if key not in self._compiled:
            # The node is kept, so that its id stays its own.
            self._compiled[key] = node, field.parse(node, scope)
        value: Value = self._compiled[key][1]
        return value

    def _rules(self, nodes: list[Node], scope: Scope) -> list[Rule]:
        rules: list[Rule] = []
        for index, node in enumerate(nodes, len(self.game_rules)):
            key = index, id(node), _signature(scope)
            if key not in self._compiled:
                self._compiled[key] = node, read_rules(Seq(node.place, [node]), scope, index)
            rules += self._compiled[key][1]
        return rules


def _signature(scope: Scope) -> object:
    known = scope.level_vars
    return None if known is None else tuple((name, type_.base) for name, type_ in known.items())


def _placement(order: Value, place: Place) -> Placement:
    def run(frame: Frame) -> None:
        try:
            carry_out(frame, order.get(frame))
        except FAILURES as error:
            raise failure(error, place) from None

    return run
