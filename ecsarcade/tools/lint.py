"""Content that loads, but cannot be what its author meant."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from ecsarcade.core.game import Game
from ecsarcade.core.prefab import Prefab
from ecsarcade.loading.copies import stray_copies
from ecsarcade.loading.document import section
from ecsarcade.loading.sources import LIBRARY, main_file
from ecsarcade.schema.errors import ContentError, Place, Problem, nearest_word
from ecsarcade.schema.nodes import Map, Node, Scalar, Seq, is_null, listed, scalars
from ecsarcade.simulation.scoring import has_scores, ranks_any_run
from ecsarcade.tools.circles import unworkable_defaults

Finding = tuple[Place, str]


def problems_of(game: Game) -> list[Problem]:
    checks = (
        _unused_types,
        _lonely_signals,
        _unentered_states,
        _shapeless_touches,
        _doubtful_defaults,
        _missing_format,
        _hidden_cameras,
        _emptiness,
        _files_read_twice,
        _unusable_ranking,
    )
    found = {
        Problem(place, message, "warning")
        for check in checks
        for place, message in check(game)
        if Path(place.file).parent != LIBRARY
    }
    return sorted(
        found | {*game.warnings, *stray_copies(game.document), *unworkable_defaults(game)}
    )


def _used(game: Game, category: str) -> dict[str, Place]:
    return {name: place for (of, name), place in game.vocabulary.uses.items() if of == category}


def _unused_types(game: Game) -> Iterator[Finding]:
    vocabulary, spawned = game.vocabulary, {*_used(game, "type"), *_used(game, "default")}
    listed_kinds = set(_used(game, "listed kind"))
    for name, key in section(game.document, "entities").keys.items():
        outline = vocabulary.outlines.get(name)
        if not outline or name in spawned or not listed_kinds.isdisjoint(outline.kinds):
            continue
        if len(vocabulary.by_kind[name]) == 1:
            advice = (
                "extend it" if outline.abstract else "place it in a level or spawn it in a rule"
            )
            yield key.place, f"type '{name}' is never used; {advice}"


def _hidden_cameras(game: Game) -> Iterator[Finding]:
    for written in (game.document, *(level.bag for level in game.levels.values())):
        one, several = written.values.get("camera"), written.values.get("cameras")
        if one and several and not is_null(one) and not is_null(several):
            message = "'camera' is short for 'cameras' with one, and does nothing beside it"
            yield written.keys["camera"].place, f"{message}; move it into that list"


def _lonely_signals(game: Game) -> Iterator[Finding]:
    sent, awaited = _used(game, "sent signal"), _used(game, "awaited signal")
    for mine, theirs, missing in ((awaited, sent, "never sent"), (sent, awaited, "never heard")):
        for name in mine.keys() - theirs.keys():
            near = nearest_word(name, theirs)
            cure = (
                f"add 'signal: {name}' to a rule"
                if mine is awaited
                else f"add a rule 'on: signal {name}'"
            )
            yield (
                mine[name],
                f"signal '{name}' is {missing}; " + (f"did you mean '{near}'?" if near else cure),
            )


def _state_actions(node: Node) -> Iterator[Node]:
    if isinstance(node, Seq):
        for item in node.items:
            yield from _state_actions(item)
    elif isinstance(node, Map):
        for key, value in node.values.items():
            yield from [value] if key == "state" else _state_actions(value)


def _unentered_states(game: Game) -> Iterator[Finding]:
    """A state that a parent declares counts as entered if any heir enters it."""
    declared: dict[Place, str] = {}
    entered: set[Place] = set()
    for prefab in game.prefabs.values():
        written = {node.text for node in _state_actions(prefab.bag) if isinstance(node, Scalar)}
        is_computed = not written <= prefab.states.keys()
        named = written | (
            {*_used(game, "state"), *_used(game, "default")} if is_computed else set()
        )
        for index, (name, key) in enumerate(section(prefab.bag, "states").keys.items()):
            declared[key.place] = name
            if index == 0 or name in named or name not in prefab.states:
                entered.add(key.place)
    for place in declared.keys() - entered:
        yield (
            place,
            f"state '{declared[place]}' is never entered; add 'state: {declared[place]}' to a rule",
        )


def _may_have_shape(game: Game, prefab: Prefab) -> bool:
    """Also a spawn, a state or a rule can give it one."""
    if "shape" in prefab.components or prefab.name in _used(game, "given shape"):
        return True
    return any("shape" in scalar.text or scalar.text == "grow" for scalar in scalars(prefab.bag))


def _shapeless_touches(game: Game) -> Iterator[Finding]:
    shaped = {prefab for prefab in game.prefabs.values() if _may_have_shape(game, prefab)}
    shaped_kinds = {kind for prefab in shaped for kind in prefab.kinds}
    kinds = {kind for prefab in game.prefabs.values() for kind in prefab.kinds}
    for prefab in game.prefabs.values():
        for rule in prefab.rules.on("touch", "touching", "untouch"):
            if rule.subject in game.sections["boards"]:
                if not game.sections["boards"][rule.subject].fixed.solids:
                    advice = "give one of its values 'solid: true'"
                    yield rule.place, f"'{rule.on}' never happens, since no cell is solid; {advice}"
                continue
            lacking = prefab.name if prefab not in shaped else rule.subject
            if prefab not in shaped or rule.subject in kinds - shaped_kinds:
                yield (
                    rule.place,
                    f"'{rule.on}' never happens, since {lacking} has no shape; "
                    f"give it one, such as shape: {{circle: 8}}",
                )


def _doubtful_defaults(game: Game) -> Iterator[Finding]:
    """A default declares its word, so a slip in one would otherwise pass."""
    categories = game.vocabulary.names
    declared = {name for of, names in categories.items() if of != "default" for name in names}
    for word, place in _used(game, "default").items():
        near = word not in declared and nearest_word(word, categories["type"])
        if near and len(word) > 2 and abs(len(near) - len(word)) <= 1 and word[0] == near[0]:
            yield (
                place,
                f"'{word}' is a new name; did you mean '{near}'? If not, list it under 'names'",
            )


def _emptiness(game: Game) -> Iterator[Finding]:
    is_filled = any(level.placements or level.rules.all for level in game.levels.values())
    is_filled = is_filled or bool(game.sections["boards"])
    if is_filled or section(game.document, "screens").values or "level_files" in game.document.keys:
        return
    advice = "give a level something, as in place: [{type: ball, at: [400, 300]}]"
    if game.path == main_file(game.path.parent) and any(
        file != game.path for file in game.path.parent.glob("*.y*ml")
    ):
        advice = "only this one file was read; to add the files beside it, name their folder"
    yield (
        game.document.place,
        f"the game is empty: no level places anything or has a rule; {advice}",
    )


def _files_read_twice(game: Game) -> Iterator[Finding]:
    """A mod that is named twice, or that lies in its game's folder."""
    rules = listed(game.document.values.get("rules"))
    times = Counter(game.files)
    for file, place in {Path(rule.place.file): rule.place for rule in rules[::-1]}.items():
        if times[file] > 1 and sum(rule.place == place for rule in rules) > 1:
            advice = "name a mod once, and keep it outside the game's folder"
            yield place, f"this file is read {times[file]} times, and so are its rules; {advice}"


def _unusable_ranking(game: Game) -> Iterator[Finding]:
    written = section(game.document, "scores").keys.get("ranked")
    if written is None:
        return
    if not has_scores(game):
        yield written.place, "no run is ranked, since the game has no score; add vars: {score: 0}"
    try:
        ranks_any_run(game)
    except ContentError as error:
        for problem in error.problems:
            yield problem.place, f"no run is ranked: {problem.message}"


def _missing_format(game: Game) -> Iterator[Finding]:
    if "format" not in game.document.values:
        yield (
            game.document.place,
            "start the file with 'format: 1', so that later releases know how to read it",
        )
