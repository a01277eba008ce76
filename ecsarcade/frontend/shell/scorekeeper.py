"""Takes a run's scores into the player's tables."""

from dataclasses import replace
from typing import Any

from ecsarcade.core.game import Game
from ecsarcade.frontend.shell.run import Run, Start
from ecsarcade.frontend.shell.shared_scores import SharedScores
from ecsarcade.schema.types import NUMBER
from ecsarcade.screens.facts import Row, SharedTables
from ecsarcade.simulation import Simulation, daily, scoring
from ecsarcade.simulation.replay import Replay
from ecsarcade.storage import TABLE_SIZE, Score, UserData
from ecsarcade.storage.kept_replays import new_name

CUSTOM_TABLE = "custom"


class Scorekeeper:
    def __init__(
        self,
        data: UserData,
        game_name: str,
        is_custom: bool,
        *,
        is_modded: bool = False,
        shared: SharedScores | None = None,
    ) -> None:
        self.data, self.game_name, self._shared = data, game_name, shared
        #: The game is not as its author made it, so its scores are kept apart, and never shared.
        self.is_custom = is_custom
        #: The player's mods keep scores apart too, but a server with the same mods ranks them.
        self._is_modded = is_modded
        #: The table of the latest run.
        self.table: str | None = None
        #: The one that the game names for that run, and a score server uses.
        self._game_table = ""
        self._waiting: list[tuple[int, Score]] = []
        self._names: dict[int, str] = {}
        self._new: list[Score] = []
        #: That of the waiting scores, until it is saved under its name.
        self._replay: Replay | None = None
        self._replay_name = ""
        data.scores.reload()

    @property
    def is_apart(self) -> bool:
        return self.is_custom or self._is_modded

    def table_for(self, game: Game, start: Start) -> str:
        """The local table of the run that is about to start so."""
        self._game_table = daily.table_of(start.seed or 0) or ""
        if "table" in game.about["scores"] and not (self.is_custom or self._game_table):
            with Simulation(game, start.seed or 0, start.level, start.vars) as trial:
                self._game_table = scoring.table_of(trial.world)
        return CUSTOM_TABLE if self.is_apart else self._game_table

    def high_score(self, game: Game, table: str, variables: dict[str, Any]) -> dict[str, float]:
        """The variable `high_score`, for a game that declares it."""
        rows = self.data.scores.table(self.game_name, table)
        is_declared = game.vocabulary.game_vars.get("high_score") == NUMBER
        if not (rows and is_declared):
            return {}
        return {"high_score": max(float(rows[0].score), variables.get("high_score", 0.0))}

    def watch(self, run: Run) -> None:
        """Call it after each tick."""
        if self._shared and not run.has_had_bodies and scoring.has_bodies(run.sim.world):
            run.has_had_bodies = True
            self._shared.local_only.add(self._game_table)

    def collect(self, run: Run) -> None:
        """Note the scores of a run that is over. They wait for their names."""
        if not (self.is_custom or run.is_practice):
            self._game_table = scoring.final_table(run.sim.world, self._game_table)
            run.table = scoring.final_table(run.sim.world, run.table)
        self.table, self._new = CUSTOM_TABLE if self.is_apart else run.table, []
        self.data.scores.reload()
        scores = scoring.final_scores(run.sim.world, run.seats()) if run.counts else []
        self._replay = (
            run.recorder.replay if scores and run.recorder and not run.is_practice else None
        )
        self._replay_name = ""
        self._waiting = [(seat, Score("", score, detail)) for seat, score, detail in scores]
        self._names = {}
        if self._shared:
            is_fair = not (self.is_custom or run.is_practice)
            self._shared.collect(run, self._game_table, scores if is_fair else ())

    def next_entry(self) -> tuple[int, float, int] | None:
        """The seat, score and rank, from 1, of the next waiting score that gets in.

        The rank is that in the local table, or else in the shared one.
        """
        while self._waiting:
            seat, entry = self._waiting[0]
            index = self.data.scores.rank(self.game_name, self.table or "", entry.score)
            if index is not None:
                return seat, entry.score, index + 1
            if self._shared and seat in self._shared.ranks:
                return seat, entry.score, self._shared.ranks[seat]
            del self._waiting[0]
        return None

    def offered_name(self, seat: int) -> str:
        return self.data.settings.current.last_name if seat == 1 else ""

    def enter(self, name: str) -> None:
        """Keep the next waiting score under a name."""
        seat, entry = self._waiting.pop(0)
        entry = replace(entry, name=name or f"PLAYER {seat}")
        self._add(entry)
        if seat == 1 and name and name != self.offered_name(1):
            self.data.settings.change(last_name=name)
        self._names[seat] = entry.name
        if self._shared and not self.next_entry():
            self._shared.send(self._names)

    def _add(self, entry: Score) -> None:
        """With its replay. That of a score that it pushes out of the table goes."""
        scores, replays = self.data.scores, self.data.replays
        key = self.game_name, self.table or ""
        if self._replay and scores.rank(*key, entry.score) is not None:
            name, replay, self._replay = new_name(self.game_name), self._replay, None
            self._replay_name = name if replays.save(name, replay) else ""
        entry, before = replace(entry, replay=self._replay_name), scores.table(*key)
        scores.add(*key, entry)
        self._new.append(entry)
        still_wanted = {row.replay for row in scores.table(*key)}
        if len(before) == TABLE_SIZE and before[-1].replay not in {"", *still_wanted}:
            replays.remove(before[-1].replay)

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
            for table in daily.without_old_days(scores.tables(name))
        }

    def ask_server(self, older_than: float) -> None:
        """For the shared tables, unless that was done in the last so many seconds."""
        if self._shared:
            self._shared.refresh(older_than)

    def shared_tables(self) -> SharedTables | None:
        shared = self._shared.tables() if self._shared else None
        if shared is None:
            return None
        if self._is_modded and not self.is_custom and self._game_table not in shared.local_only:
            rows = shared.tables.get(self._game_table, [])
            return shared._replace(tables={**shared.tables, CUSTOM_TABLE: rows})
        return shared._replace(local_only=shared.local_only | {CUSTOM_TABLE})
