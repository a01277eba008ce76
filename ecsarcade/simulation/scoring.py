"""What a run scores, in which table, and whether a score server ranks it.

The window and the server both ask here, so that they agree.
"""

from collections.abc import Iterator, Mapping
from datetime import date
from typing import Any, NamedTuple

from ecsarcade.core.game import Game, Level
from ecsarcade.core.world import World
from ecsarcade.gameplay.controls import seats_in
from ecsarcade.physics.rigid import RigidSpace
from ecsarcade.schema import limits
from ecsarcade.schema.errors import ArgumentError, ContentError
from ecsarcade.schema.operations import mention
from ecsarcade.schema.types import NUMBER
from ecsarcade.schema.values import Frame
from ecsarcade.screens.score_settings import SCORE_VARIABLES
from ecsarcade.simulation import daily
from ecsarcade.simulation.arguments import LevelChoice, as_saved
from ecsarcade.simulation.simulation import Simulation

#: Why a run is not ranked once `has_bodies` has been true in it.
BODIES_REASON = "it has rigid bodies, which move a little differently on each kind of machine"
#: Python's generator takes some larger seeds for smaller ones.
_SEEDS = range(-(2**32) + 1, 2**32)
_FIRST_LEVEL_ONLY: tuple[dict[str, Any], ...] = ({"levels": None, "vars": {}},)


class SeatScore(NamedTuple):
    seat: int
    score: float
    detail: str


def has_scores(game: Game) -> bool:
    return game.vocabulary.game_vars.get("score") == NUMBER


def table_of(world: World) -> str:
    """The table of a run. Ask before its first tick."""
    return daily.table_of(world.seed) or _text(world, "table")


def final_table(world: World, began_in: str) -> str:
    """The table that the scores enter, of a run that is over."""
    return began_in if daily.day_of(world.seed) else _text(world, "final_table") or began_in


def seats_playing(world: World, before: int) -> int:
    """How many people play. Ask before each tick and at the end, with the last answer or 1.

    A seat whose entity is gone for the moment still counts.
    """
    now = seats_in(world)
    return now if world.settings.get("seats") else max(now, before)


def final_scores(world: World, seats: int) -> list[SeatScore]:
    """Those that count, of a run that is over."""
    if not has_scores(world.game) or not _setting(world, "if", True):
        return []
    detail = _text(world, "detail")
    scores = [world.game_vars.get(name) for name in SCORE_VARIABLES[:seats]]
    return [
        SeatScore(seat, score, detail)
        for seat, score in enumerate(scores, 1)
        if type(score) is float and score > 0
    ]


def has_bodies(world: World) -> bool:
    """Ask after each tick: a run is not ranked if this was ever true."""
    return RigidSpace in world.resources or bool(world.having("body").count)


def why_not_ranked(
    game: Game, seed: int, level: LevelChoice, variables: Mapping[str, Any]
) -> str | None:
    """None for a start that the game declares as ranked. Otherwise a clause: "it starts with…"."""
    if seed not in _SEEDS:
        return f"its seed is past {_SEEDS[-1]:,}"
    try:
        with _Unplaced(game, seed, level, variables) as start:
            return _objection(start)
    except ArgumentError as error:
        return str(error)
    except ContentError as error:
        return f"its start fails: {error.problems[0].message}"


def ranks_any_run(game: Game) -> bool:
    """Raises `ContentError` if the game's `ranked` cannot be worked out."""
    with _Unplaced(game) as start:
        return bool(_ranked_starts(start.world)) and has_scores(game)


def ranking_advice(game: Game) -> Iterator[str]:
    """For whoever serves the game: where honest runs would go unranked."""
    if not ranks_any_run(game):
        yield "it ranks no run, so it has no shared scores"
        return
    if "ranked" not in game.about["scores"] and len(game.levels) > 1:
        first = next(iter(game.levels))
        yield f"only runs from the level '{first}' are ranked; list others under scores.ranked"
    with _Unplaced(game) as start:
        listed = _free(game).union(*(each["vars"] for each in _ranked_starts(start.world)))
    for name in sorted(as_saved(game.saved).keys() - listed):
        yield f"no run is ranked once {name} has changed; if harmless, list it under scores.free"


def _free(game: Game) -> frozenset[str]:
    written = game.about["scores"].get("free")
    return frozenset(("high_score", *(written.fixed if written else ())))


class _Unplaced(Simulation):
    """A run's variables as it was given them, before any rule of its level changes them."""

    def _begin(self, level: Level) -> None:
        pass


def _ranked_starts(world: World) -> tuple[dict[str, Any], ...]:
    return tuple(_setting(world, "ranked", _FIRST_LEVEL_ONLY))


def _objection(start: _Unplaced) -> str | None:
    level, first = start.first_level, next(iter(start.game.levels))
    if start.game.levels.get(level.name) is not level:
        return "its level is from outside the game"
    if not (starts := _ranked_starts(start.world)):
        return "the game ranks no run"
    if day := daily.day_of(start.world.seed):
        return _daily_objection(start, day)
    objections = [
        _wrong_variable(start, ranked["vars"])
        for ranked in starts
        if level.name in ((first,) if ranked["levels"] is None else ranked["levels"])
    ]
    if not objections:
        return f"it starts in the level '{level.name}'"
    return None if None in objections else objections[0]


def _daily_objection(start: _Unplaced, day: date) -> str | None:
    # Tomorrow has begun in other parts of the world, and a score may be sent late.
    if not -1 <= (date.today() - day).days <= daily.DAYS_SHOWN:
        return f"it is the challenge of {day}, which is not open"
    if start.first_level.name != daily.level_of(start.game):
        return f"it starts a daily challenge in the level '{start.first_level.name}'"
    return _wrong_variable(start, {})


def _wrong_variable(start: _Unplaced, allowed: Mapping[str, tuple[Any, ...]]) -> str | None:
    game, world = start.game, start.world
    values, free = dict(world.game_vars) | as_saved(world.saved_vars), _free(game)
    for name, default in (game.vars | as_saved(game.saved)).items():
        if name in allowed:
            fits = values[name] in allowed[name]
        elif name in start.first_vars and name not in free:
            fits = values[name] == default.get(Frame(world))
        else:
            continue
        if not fits:
            return f"it starts with '{name}' as {mention(values[name])}"
    return None


def _setting(world: World, name: str, default: Any) -> Any:
    """One field of the game's `scores`, worked out in a world."""
    written = world.game.about["scores"].get(name)
    if written is None:
        return default
    world.work_left = limits.TICK_WORK
    return written.get(Frame(world))


def _text(world: World, name: str) -> str:
    template = _setting(world, name, None)
    return "" if template is None else str(template.render(Frame(world)))
