"""One game's part in a score server: which runs go there, and what its score screen shows."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from ecsarcade.core.game import Game
from ecsarcade.frontend.sharing import Sharing
from ecsarcade.frontend.sharing.client import Board, other_version
from ecsarcade.frontend.shell.run import Run
from ecsarcade.screens.facts import Row, SharedTables
from ecsarcade.simulation import scoring
from ecsarcade.simulation.replay import Replay
from ecsarcade.storage import TABLE_SIZE
from ecsarcade.storage.content_hash import content_hash


class SharedScores:
    def __init__(self, sharing: Sharing, game: Game) -> None:
        self._sharing, self._game = sharing, game
        #: The place, from 1, that each seat of the latest run would take in the shared table.
        self.ranks: dict[int, int] = {}
        self._replay: Replay | None = None
        self._told: set[str] = set()
        #: Tables that runs with rigid bodies enter.
        self.local_only: set[str] = set()

    def refresh(self, older_than: float) -> None:
        if self._sharing.server and self._ranks_any_run:
            self._sharing.refresh(self._game.name, older_than=older_than)

    def collect(self, run: Run, table: str, scores: Sequence[scoring.SeatScore]) -> None:
        """Hold a run that is over until `send`, if it can be ranked. With no scores, hold none."""
        self.ranks, self._replay = {}, None
        if not self._is_shared():
            return
        self._board.new_ids.clear()
        if not (scores and run.recorder):
            return
        if objection := self._objection(run):
            if objection not in self._told:
                self._told.add(objection)
                self._sharing.tell_unshared(objection)
            return
        self._replay = run.recorder.replay
        self.ranks = self._places(table, scores)

    def send(self, names: Mapping[int, str]) -> None:
        """One upload for all seats. A run that entered no table has no names, and is not sent."""
        replay, self._replay = self._replay, None
        if replay and names and self._sharing.server:
            by_seat = [names.get(seat, "") for seat in range(1, max(names) + 1)]
            self._sharing.submit(self._game.name, by_seat, replay)

    def tables(self) -> SharedTables | None:
        if not self._is_shared():
            return None
        board = self._board
        tables = {
            name: [Row(e.name, e.score, e.detail, e.id in board.new_ids) for e in entries]
            for name, entries in (board.listing.tables if board.listing else {}).items()
        }
        return SharedTables(tables, self._note(), frozenset(self.local_only - tables.keys()))

    @property
    def _board(self) -> Board:
        return self._sharing.board(self._game.name)

    @cached_property
    def _content_hash(self) -> str:
        return content_hash(self._game)

    @cached_property
    def _ranks_any_run(self) -> bool:
        return scoring.ranks_any_run(self._game)

    def _is_shared(self) -> bool:
        """Not with no server, nor for a game that ranks no run or that the server lacks."""
        return bool(self._sharing.server) and self._ranks_any_run and not self._board.refusal

    def _is_other_version(self) -> bool:
        listing = self._board.listing
        return listing is not None and listing.content_hash != self._content_hash

    def _objection(self, run: Run) -> str | None:
        if self._is_other_version():
            return other_version(self._game.name)
        if run.is_continued:
            return "it is a continued run."
        sim = run.sim
        why = scoring.why_not_ranked(sim.game, sim.world.seed, sim.first_level, sim.first_vars)
        why = scoring.BODIES_REASON if run.has_had_bodies else why
        return why and f"{why}."

    def _places(self, table: str, scores: Sequence[scoring.SeatScore]) -> dict[int, int]:
        listing = self._board.listing
        if listing is None:  # any score may get in, and all that is known is the local table
            return {each.seat: TABLE_SIZE + 1 for each in scores}
        best_first, rows = sorted(scores, key=lambda s: -s.score), listing.tables.get(table, [])
        places = {
            each.seat: place + sum(row.score >= each.score for row in rows)
            for place, each in enumerate(best_first, 1)
        }
        return {seat: place for seat, place in places.items() if place <= TABLE_SIZE}

    def _note(self) -> str:
        if self._board.is_away:
            return "SERVER AWAY"
        if self._board.listing is None:
            return "ASKING…"
        if self._is_other_version():
            return "OTHER VERSION"
        return "SENDING…" if self._sharing.has_waiting(self._game.name) else ""
