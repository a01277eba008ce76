"""The player's fastest run of a level, played faintly beside a run that begins there."""

import hashlib
from contextlib import suppress

from ecsarcade.core.game import Game
from ecsarcade.frontend.shell.add_on import AddOn
from ecsarcade.frontend.shell.run import Run
from ecsarcade.schema.errors import ArgumentError, ContentError
from ecsarcade.screens.progress_settings import progress_of
from ecsarcade.simulation.replay import Origin, Playback
from ecsarcade.storage import StorageError
from ecsarcade.storage.content_hash import content_hash


class Ghost(AddOn):
    """Its replay ends where the level was cleared. An edit of the game makes it useless."""

    def __init__(self) -> None:
        self._playback: Playback | None = None
        self._ticks_to_beat: int | None = None
        self._is_racing = False

    def run_started(self, run: Run) -> None:
        self._stop()
        game, level = run.sim.game, run.sim.first_level
        self._ticks_to_beat = None
        self._is_racing = bool(progress_of(game).ghost) and self.session.flow.is_as_made
        if self._is_racing:
            with suppress(ArgumentError, ContentError, StorageError):  # the next clear replaces it
                replay = self.session.window.data.replays.read(self._name(run))
                if replay and _is_of(game, replay.origin):
                    self._playback = Playback(replay, game, level)
                    self._ticks_to_beat = replay.ticks
                    self.session.stage.ghost = self._playback.sim.world

    def after_step(self, run: Run) -> None:
        if not self._is_racing:
            return
        if self._playback:
            self._playback.step()
            if self._playback.is_over:
                self._hide()
        world, best = run.sim.world, self._ticks_to_beat
        is_faster = run.levels.cleared and (best is None or world.tick < best)
        if is_faster and run.recorder and self.session.flow.is_fair(run):
            self.session.window.data.replays.save(self._name(run), run.recorder.replay)
        if run.levels.cleared or world.level is not run.sim.first_level:
            self._stop()

    def run_altered(self, run: Run) -> None:
        self._stop()

    def run_ended(self, run: Run) -> None:
        self._stop()

    def _name(self, run: Run) -> str:
        names = self.session.flow.scores.game_name, run.sim.first_level.name
        return f"ghost-{hashlib.sha256(ascii(names).encode()).hexdigest()[:16]}"

    def _stop(self) -> None:
        self._is_racing = False
        self._hide()

    def _hide(self) -> None:
        if self._playback:
            self._playback.close()
        self._playback = self.session.stage.ghost = None


def _is_of(game: Game, origin: object) -> bool:
    wanted = game.derive(content_hash, content_hash), game.revision
    return isinstance(origin, Origin) and (origin.content_hash, origin.revision) == wanted
