"""Finds defaults that cannot be worked out. They load, since `--set` or a spawn may give one."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from ecsarcade.core.defaults import Defaults, entity_defaults, shared_defaults
from ecsarcade.core.game import Game, Level
from ecsarcade.loading.document import section
from ecsarcade.loading.level_files import MAP_SUFFIXES
from ecsarcade.schema.errors import Place, Problem
from ecsarcade.schema.nodes import scalars

#: Where a type is spawned, by the defaults that the spawn gives values for.
Spawns = dict[frozenset[str], Place]


def unworkable_defaults(game: Game) -> Iterator[Problem]:
    of_game = shared_defaults("game", game.vars)
    yield from _early_reads(of_game)
    screens = [each for each in game.sections["screens"].values() if isinstance(each, Level)]
    of_levels = (shared_defaults("level", each.vars) for each in [*game.levels.values(), *screens])
    yield from filter(None, (each.problem() for each in (of_game, *of_levels)))
    spawns = _spawns(game)
    for name, prefab in game.prefabs.items():
        defaults = entity_defaults(prefab, game.registry)
        if defaults.problem():
            yield from _circles_of_type(game, name, defaults, spawns)


def _early_reads(of_game: Defaults) -> Iterator[Problem]:
    for reader, reads in of_game.reads.items():
        for name, read in reads.items():
            if name.startswith("level.") and read.is_strict:
                message = (
                    f"{reader} is worked out before any level starts, so it cannot read {name}"
                )
                yield Problem(read.place, f"{message}; set it in a 'start' rule")


def _spawns(game: Game) -> dict[str, Spawns]:
    """By type. Those whose type is an expression are under the empty name."""
    spawns: dict[str, Spawns] = defaultdict(dict)
    for (category, words), place in game.vocabulary.uses.items():
        if category == "spawn":
            type_name, *given = words.split(" ")
            spawns[type_name][frozenset(given)] = place
    return spawns


def _circles_of_type(
    game: Game, name: str, defaults: Defaults, spawns: dict[str, Spawns]
) -> Iterator[Problem]:
    for given, place in spawns[name].items():
        if problem := defaults.problem(given):
            yield replace(problem, message=f"{problem.message} ({name} is spawned at {place})")
            return
    if not spawns[name] and (problem := defaults.problem(frozenset().union(*spawns[""]))):
        yield replace(problem, severity="warning") if _gives_unseen(game) else problem


def _gives_unseen(game: Game) -> bool:
    """A map's objects and a menu's entries give variables too."""
    has_maps = any(file.suffix.lower() in MAP_SUFFIXES for file in game.vocabulary.assets)
    return has_maps or any(s.text == "vars" for s in scalars(section(game.document, "screens")))
