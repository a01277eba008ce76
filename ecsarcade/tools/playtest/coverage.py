"""Which rules fired, and which never did."""

from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ecsarcade.core.entity import Entity
from ecsarcade.core.game import Game
from ecsarcade.core.observer import Observer
from ecsarcade.core.prefab import Prefab
from ecsarcade.core.rule import Names, Rule
from ecsarcade.core.world import World
from ecsarcade.loading.document import section
from ecsarcade.loading.sources import LIBRARY
from ecsarcade.schema.errors import Place
from ecsarcade.schema.nodes import Map, scalars
from ecsarcade.tools.playtest.findings import Tally


class Unfired(NamedTuple):
    place: Place
    message: str
    rules: int


class _Coverage(Observer):
    def __init__(self, tally: Tally) -> None:
        self._tally = tally

    def run_rule(
        self, rule: Rule, me: Entity | None, names: Names, work: Callable[[], bool]
    ) -> bool:
        ran = True  # a rule that fails has fired
        try:
            ran = work()
        finally:
            (self._tally.fired if ran else self._tally.held_back).add(rule.place)
        return ran

    def ran_on_columns(self, rule: Rule, fired: int, held_back: int) -> None:
        if fired or held_back:
            (self._tally.fired if fired else self._tally.held_back).add(rule.place)


def watch_rules(world: World, tally: Tally) -> None:
    world.observer = _Coverage(tally)


def _screen_types(game: Game) -> set[str]:
    """Those that only screens lead to. Bots play no screens."""
    levels = [section(game.document, "levels"), *(level.bag for level in game.levels.values())]
    shared = game.document.only("rules", "functions", "actions", "level_files")
    in_play = _types_named(game, [*levels, shared])
    return _types_named(game, [section(game.document, "screens")]) - in_play


def _types_named(game: Game, nodes: list[Map]) -> set[str]:
    """In these nodes, then in those types, and so on."""
    found: set[str] = set()
    while nodes:
        fresh = ({scalar.text for scalar in scalars(nodes.pop())} & game.prefabs.keys()) - found
        found |= fresh
        nodes += [game.prefabs[name].bag for name in fresh]
    return found


def own_rules(game: Game, tally: Tally) -> dict[Place, tuple[Rule, list[Prefab]]]:
    """With the types that have each. The library's, and those of unplayed levels, are left out."""
    levels = [level for level in game.levels.values() if level.name in tally.levels]
    rules: dict[Place, tuple[Rule, list[Prefab]]] = {
        rule.place: (rule, []) for level in levels for rule in level.rules.all
    }
    left_out = _screen_types(game) - tally.types
    for prefab in game.prefabs.values():
        for rule in prefab.rules.all if prefab.name not in left_out else ():
            if rule.trigger != "action":  # one that self calls is part of the calling rule
                rules.setdefault(rule.place, (rule, []))[1].append(prefab)
    return {
        place: entry
        for place, entry in rules.items()
        if not Path(place.file).is_relative_to(LIBRARY)
    }


def unfired(game: Game, tally: Tally) -> list[Unfired]:
    """A type that never appeared is told once, in place of each of its rules."""
    found, absent = [], defaultdict[Prefab, int](int)
    for place, (rule, owners) in own_rules(game, tally).items():
        if place in tally.fired:
            continue
        if place in tally.held_back:
            found.append(Unfired(place, f"'{rule.on}' happened, but its 'if' was never true", 1))
        elif owners and not any(owner.name in tally.types for owner in owners):
            absent[owners[0]] += 1
        else:
            within = f" in state {rule.state}" if rule.state else ""
            found.append(Unfired(place, f"'{rule.on}' never happened{within}", 1))
    found += [Unfired(p.place, f"no {p.name} ever appeared", count) for p, count in absent.items()]
    return sorted(found)
