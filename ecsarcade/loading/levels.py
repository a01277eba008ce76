"""Turns `levels`, and sections that are written like it, into `Level`s."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ecsarcade.core.game import Level, Rule, RuleBook, Step
from ecsarcade.loading.entity_types import is_abstract
from ecsarcade.loading.level_files import LEVEL_FILE, FileContent, Grammar, read_level_file
from ecsarcade.loading.merging import Family, merge_plain
from ecsarcade.loading.variables import (
    infer_types,
    read_variables,
    unknown_types,
    written_variables,
)
from ecsarcade.rules.population import Spawn, carry_out
from ecsarcade.rules.reading import read_rules
from ecsarcade.schema import limits
from ecsarcade.schema.errors import Place, suggest
from ecsarcade.schema.fields import (
    Field,
    ListOf,
    MapOf,
    Record,
    Text,
    Vector,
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
    "map": "A spawn at the centre of each cell.",
    "file": LEVEL_FILE.doc,
}
SPAWN = Spawn("Each item is a spawn.")
MAP = Record(
    {
        "origin": Vector("The top-left corner of the first cell.", (0, 0)),
        "cell": Vector("A cell's width and height."),
        "legend": MapOf(Spawn(), "What each character spawns. '.' and ' ' are empty."),
        "rows": Text("One line for each row, under `rows: |`."),
    },
    LEVEL_KEYS["map"],
)
_GRID = Record({**MAP.fields, "legend": Text(default=None)})  # the legend is read apart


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
        grammar: Grammar | None,
    ) -> None:
        self.grammar = grammar
        self.scope, self.fields, self.defaults, self.game_rules = (
            scope,
            fields,
            defaults,
            game_rules,
        )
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
            placements.append(_map(bag.values["map"], scope))
        rules = RuleBook([*self.game_rules, *self._rules(listed(bag.values.get("rules")), scope)])
        content = self._file(draft, file, scope)
        return Level(
            draft.name,
            draft.place,
            bag,
            read_variables(draft.variables, scope) | content.vars,
            self._settings(draft, content, scope),
            placements + content.placements,
            rules,
            content.warnings,
        )

    def _file(self, draft: LevelDraft, file: Path | None, scope: Scope) -> FileContent:
        written = draft.bag.values.get("file")
        if file is None and written is not None and not is_removal(written):
            file = LEVEL_FILE.parse(written, scope).fixed
        return FileContent() if file is None else read_level_file(file, self.grammar, scope)

    def _settings(self, draft: LevelDraft, content: FileContent, scope: Scope) -> dict[str, Value]:
        merged = merge_plain(self.defaults, draft.bag.only(*self.fields))
        assert isinstance(merged, Map)
        merged = content.laid_over(merged, draft.own, scope)
        given = {name: node for name, node in merged.values.items() if not is_removal(node)}
        return {name: self._parse(self.fields[name], node, scope) for name, node in given.items()}

    def _parse(self, field: Field, node: Node, scope: Scope) -> Value:
        key = id(field), id(node), _signature(scope)
        if key not in self._compiled:
            self._compiled[key] = (
                node,
                field.parse(node, scope),
            )  # the node is kept so its id stays its own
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


def _placement(order: Value, place: Place) -> Step:
    def run(frame: Frame) -> None:
        try:
            carry_out(frame, order.get(frame))
        except FAILURES as error:
            raise failure(error, place) from None

    return run


def _map(node: Node, scope: Scope) -> Step:
    value = _GRID.parse(node.without("legend") if isinstance(node, Map) else node, scope)
    legend = _legend(node, scope) if isinstance(node, Map) else {}
    rows = node.values.get("rows") if isinstance(node, Map) else None
    cells = _cells(rows, legend, scope) if isinstance(rows, Scalar) else []

    def run(frame: Frame) -> None:
        grid = value.get(frame)
        (left, top), (width, height) = grid["origin"], grid["cell"]
        try:
            for column, row, order in cells:
                carry_out(
                    frame,
                    order.get(frame),
                    (left + (column + 0.5) * width, top + (row + 0.5) * height),
                )
        except FAILURES as error:
            raise failure(error, node.place) from None

    return run


def _legend(grid: Map, scope: Scope) -> dict[str, Value]:
    written = grid.values.get("legend")
    if not isinstance(written, Map):
        message = 'a map needs a legend, as in legend: {"#": block}; a # needs its quotes'
        scope.error(grid.place if written is None else written.place, message)
        return {}
    for key in written.keys.values():
        if len(key.text) != 1 or key.text in ". ":
            scope.error(
                key.place, "a legend's key is one character, and '.' and ' ' are always empty"
            )
    return {
        key: SPAWN.parse(order, scope)
        for key, order in written.values.items()
        if not is_removal(order)
    }


def _cells(rows: Scalar, legend: dict[str, Value], scope: Scope) -> list[tuple[int, int, Value]]:
    if len(rows.text) > limits.MAP_CELLS:
        scope.error(rows.place, f"past the map size limit of {limits.MAP_CELLS:,} cells")
        return []
    if rows.style in ("", ">") and " " in rows.text.strip():
        scope.error(rows.place, "YAML joins these rows into one line; write 'rows: |' above them")
    cells, unknown = [], set()
    for row, line in enumerate(rows.text.split("\n")):
        for column, mark in enumerate(line.rstrip()):
            if mark in legend:
                cells.append((column, row, legend[mark]))
            elif mark not in ". " and legend and mark not in unknown:
                unknown.add(mark)
                hint = "; type spaces, not a tab" if mark == "\t" else suggest(mark, legend)
                scope.error(rows.cell(row, column), f"{mark!r} is not in the legend{hint}")
    return cells
