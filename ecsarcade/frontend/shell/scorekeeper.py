"""Takes a run's scores into the player's tables."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from ecsarcade.core.game import Game
from ecsarcade.core.world import World
from ecsarcade.frontend.shell.run import Run, Start
from ecsarcade.loading.sources import bundled_games
from ecsarcade.schema import limits
from ecsarcade.schema.types import NUMBER
from ecsarcade.schema.values import Frame
from ecsarcade.screens.facts import Row
from ecsarcade.simulation import Simulation
from ecsarcade.storage import Score, UserData

SCORE_VARIABLES = ("score", "score2", "score3", "score4")
CUSTOM_TABLE = "custom"


def has_scores(game: Game) -> bool:
    return game.vocabulary.game_vars.get("score") == NUMBER


def score_name(game: Game) -> str:
    """What its scores are kept under. A namesake of a bundled game has tables of its own."""
    return f"{game.name} (own)" if _is_namesake(game.name, game.path) else game.name


@cache
def _is_namesake(name: str, path: Path) -> bool:
    bundled = bundled_games().get(name)
    return bundled is not None and bundled.resolve() != path.resolve()


def _setting(world: World, name: str, default: Any) -> Any:
    """One field of the game's `scores`, worked out in a world."""
    written = world.game.about["scores"].get(name)
    if written is None:
        return default
    world.work_left = limits.TICK_WORK
    value = written.get(Frame(world))
    return value if name == "if" else value.render(Frame(world))


class Scorekeeper:
    def __init__(self, data: UserData, game_name: str, is_custom: bool) -> None:
        self.data, self.game_name = data, game_name
        #: The game is not as its author made it, so its scores are kept apart.
        self.is_custom = is_custom
        #: The table of the latest run.
        self.table: str | None = None
        self._waiting: list[tuple[int, Score]] = []
        self._new: list[Score] = []
        data.scores.reload()

    def table_for(self, game: Game, start: Start) -> str:
        if self.is_custom:
            return CUSTOM_TABLE
        if "table" not in game.about["scores"]:
            return ""
        with Simulation(game, start.seed or 0, start.level, start.vars) as trial:
            return str(_setting(trial.world, "table", ""))

    def high_score(self, game: Game, table: str, variables: dict[str, Any]) -> dict[str, float]:
        """The variable `high_score`, for a game that declares it."""
        rows = self.data.scores.table(self.game_name, table)
        is_declared = game.vocabulary.game_vars.get("high_score") == NUMBER
        if not (rows and is_declared):
            return {}
        return {"high_score": max(float(rows[0].score), variables.get("high_score", 0.0))}

    def collect(self, run: Run) -> None:
        """Note the scores of a run that is over. They wait for their names."""
        world = run.sim.world
        self.table, self._new = CUSTOM_TABLE if self.is_custom else run.table, []
        self.data.scores.reload()
        if has_scores(world.game) and _setting(world, "if", True):
            detail = _setting(world, "detail", "")
            scores = [world.game_vars.get(name) for name in SCORE_VARIABLES[: run.seats()]]
            self._waiting = [
                (seat, Score("", score, detail))
                for seat, score in enumerate(scores, 1)
                if type(score) is float and score > 0
            ]

    def next_entry(self) -> tuple[int, float, int] | None:
        """The seat, score and rank, from 1, of the next waiting score that gets in."""
        while self._waiting:
            seat, entry = self._waiting[0]
            index = self.data.scores.rank(self.game_name, self.table or "", entry.score)
            if index is not None:
                return seat, entry.score, index + 1
            del self._waiting[0]
        return None

    def offered_name(self, seat: int) -> str:
        return self.data.settings.current.last_name if seat == 1 else ""

    def enter(self, name: str) -> None:
        """Keep the next waiting score under a name."""
        seat, entry = self._waiting.pop(0)
        entry = replace(entry, name=name or f"PLAYER {seat}")
        self.data.scores.add(self.game_name, self.table or "", entry)
        self._new.append(entry)
        if seat == 1 and name and name != self.offered_name(1):
            self.data.settings.change(last_name=name)

    def enter_unnamed(self) -> None:
        """A player who skips name entry loses no score."""
        while waiting := self.next_entry():
            self.enter(self.offered_name(waiting[0]))

    def tables(self) -> dict[str, list[Row]]:
        scores, name = self.data.scores, self.game_name
        return {
            table: [
                Row(row.name, row.score, row.detail, table == self.table and row in self._new)
                for row in scores.table(name, table)
            ]
            for table in scores.tables(name)
        }
