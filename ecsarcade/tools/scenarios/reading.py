"""Finds a game's scenario files and checks them against the game."""

import copy
from dataclasses import replace
from pathlib import Path
from typing import Any

from ecsarcade.core.game import Game, Level
from ecsarcade.loading import sources
from ecsarcade.loading.document import check_format, section
from ecsarcade.loading.merging import merge_keys, merge_plain
from ecsarcade.loading.yaml_reader import read_yaml
from ecsarcade.schema.errors import ContentError, Place, Report, suggest
from ecsarcade.schema.expressions import expression
from ecsarcade.schema.fields import Record, unknown_key
from ecsarcade.schema.files import is_inside
from ecsarcade.schema.mounts import stored_at
from ecsarcade.schema.nodes import Broken, Map, Node, Scalar, Seq, describe, is_blank, listed
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.types import ANY, NUMBER, Type, name_of
from ecsarcade.schema.values import Value
from ecsarcade.tools.scenarios.fields import SCENARIO, SCENARIO_FILE, STATUSES, STEP
from ecsarcade.tools.scenarios.scenario import Scenario
from ecsarcade.tools.scenarios.screen_steps import SCREEN_KEYS
from ecsarcade.tools.scenarios.steps import CHECKS, StepReader


def scenario_files(path: Path) -> list[Path]:
    """Those of a game or a mod. One that is a single file, NAME.yaml, has tests/NAME.yaml."""
    folder = path if stored_at(path).is_dir() else path.parent
    stored = stored_at(folder)
    takes_all = path == folder or stored_at(path) == sources.main_file(stored)
    if not is_inside(stored / "tests", [stored]):
        message = "this is a link to a folder outside the game's folder"
        raise ContentError.at(Place(str(folder / "tests")), message)
    return [
        folder / "tests" / file.name
        for file in sorted((stored / "tests").glob("[!.]*"))
        if file.suffix.lower() in sources.YAML_SUFFIXES and (takes_all or file.stem == path.stem)
    ]


def read_scenarios(game: Game) -> list[Scenario]:
    """The game's scenarios, then its mods'. Raises `ContentError`, which lists every mistake."""
    report, scenarios = Report(), []
    names = copy.copy(game.vocabulary.names)
    names["status"] = dict.fromkeys(STATUSES)
    scope = Scope(replace(game.vocabulary, report=report, names=names, assets=set()))
    scope = scope.with_local("status", name_of("status"))[0].with_local("tick", NUMBER)[0]
    for file in [file for path in game.parts for file in scenario_files(path)]:
        try:
            scenarios += _read_file(file, game, scope)
        except ContentError as error:
            report.include(error)
    report.raise_errors()
    return scenarios


def _read_file(file: Path, game: Game, scope: Scope) -> list[Scenario]:
    if not is_inside(stored_at(file), scope.vocabulary.roots):
        raise ContentError.at(
            Place(str(file)), "this is a link to a file outside the game's folder"
        )
    root = read_yaml(file, scope.vocabulary.report)
    if isinstance(root, Map):
        check_format(root)
    root = _keys(root, SCENARIO_FILE, scope)
    defaults = _keys(root.values.get("defaults", Map(root.place)), SCENARIO, scope)
    written = root.values.get("scenarios", root.without(*root.values))
    if not isinstance(written, Map) or not written.values:
        message = "expected 'scenarios:', and under it each one as 'its name:', with no dash"
        raise ContentError.at(written.place, message)
    scenarios = []
    for name, own in written.entries():
        merged = merge_keys(defaults, _keys(own, SCENARIO, scope), _combine)
        assert isinstance(merged, Map)
        try:
            scenarios.append(_scenario(name, merged, game, scope))
        except ContentError as error:
            scope.vocabulary.report.include(error)
    return scenarios


def _combine(key: str, default: Node, own: Node) -> Node:
    if key in ("place", "steps"):
        return Seq(own.place, [*listed(default), *listed(own)])
    return merge_plain(default, own)


def _keys(node: Node, record: Record, scope: Scope) -> Map:
    """The node as a map, with each key that the record lacks reported."""
    if not isinstance(node, Map):
        if not isinstance(node, Broken):
            scope.error(node.place, f"expected {record.summary()}, not {describe(node)}")
        return Map(node.place)
    for key in node.without(*record.fields).keys.values():
        message = unknown_key(key.text, list(record.fields))
        if record is SCENARIO and key.text in STEP.fields:
            message = f"'{key.text}' belongs to a step; list it under 'steps:', after '- '"
        scope.error(key.place, message)
    blank = [key for key, value in node.only(*record.fields).entries() if is_blank(value)]
    for key in blank:
        wanted = record.fields[key.text].summary()
        scope.error(key.place, f"'{key.text}' has no value; write {wanted}, or indent it below")
    return node.without(*(key.text for key in blank))


def _scenario(name: Scalar, bag: Map, game: Game, scope: Scope) -> Scenario:
    level = _level(bag, game, scope)
    level_types = {key: scope.vocabulary.level_vars.get(key, ANY) for key in level.vars}
    level_vars = _variables(bag, "level_vars", level_types, scope)
    placements = [] if _constant(bag, "empty", scope) else level.placements
    steps = listed(bag.values.get("steps"))
    has_screens = "screen" in bag.values or any(
        isinstance(step, Map) and step.only(*SCREEN_KEYS).values for step in steps
    )
    reader = StepReader(scope.with_local("screen", ANY)[0] if has_screens else scope)
    placings = [reader.placing(item) for item in listed(bag.values.get("place"))]
    aliases = tuple(key for key, _ in reader.scope.locals.values())
    acts = [(step.place, act) for step in steps for act in reader.step(step)]
    is_well_spelt = bag.values.keys() <= SCENARIO.fields.keys() and all(
        isinstance(step, Map) and step.values.keys() <= STEP.fields.keys() for step in steps
    )
    if is_well_spelt and not any(isinstance(s, Map) and s.only(*CHECKS).values for s in steps):
        scope.error(name.place, "this scenario expects nothing; add a step with 'expect'")
    return Scenario(
        name.text,
        name.place,
        game,
        replace(level, placements=placements, vars=level.vars | level_vars),
        int(_constant(bag, "seed", scope) or 0),
        _variables(bag, "vars", scope.vocabulary.game_vars, scope),
        placings,
        acts,
        _variables(bag, "saved", scope.vocabulary.saved_vars, scope),
        aliases,
        has_screens,
        _constant(bag, "screen", scope),
    )


def _constant(bag: Map, key: str, scope: Scope) -> Any:
    return SCENARIO.fields[key].parse(bag.values[key], scope).fixed if key in bag.values else None


def _level(bag: Map, game: Game, scope: Scope) -> Level:
    name, own = _constant(bag, "level", scope), bag.only("file")
    if not own.values and (name is None or name in game.levels):
        return game.levels[name or next(iter(game.levels))]
    if name is not None:
        known = section(game.document, "levels").values
        if name not in known:
            message = f"unknown level '{name[:60]}'{suggest(name, known)}"
            raise ContentError.at(bag.values["level"].place, message)
        own.put(Scalar(bag.place, "extends"), bag.values["level"])
    return game.make_level(Scalar(bag.place, "scenario"), own)


def _variables(bag: Map, key: str, types: dict[str, Type], scope: Scope) -> dict[str, Value]:
    written = bag.values.get(key, Map(bag.place))
    if not isinstance(written, Map):
        SCENARIO.fields[key].parse(written, scope)
        return {}
    owner, values = "level" if key == "level_vars" else "game", {}
    what = "saved variable" if key == "saved" else "variable"
    for name, node in written.entries():
        if name.text not in types:
            hint = suggest(name.text, types)
            if owner == "game" and name.text in scope.vocabulary.level_vars:
                hint = "; set the level's under 'level_vars'"
            elif name.text in scope.vocabulary.saved_vars:
                hint = "; set saved ones under 'saved'"
            scope.error(name.place, f"the {owner} has no {what} '{name.text}'{hint}")
        values[name.text] = expression(node, Scope(scope.vocabulary), types.get(name.text, ANY))
    return values
