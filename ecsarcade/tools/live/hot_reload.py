"""`play --watch`: saved changes reach the running game."""

import sys
from pathlib import Path

from ecsarcade.core.game import Game
from ecsarcade.frontend.drawing.canvas import Canvas
from ecsarcade.frontend.overlay import draw_banner
from ecsarcade.frontend.shell.add_on import AddOn
from ecsarcade.frontend.shell.run import Run
from ecsarcade.frontend.shell.session import Session
from ecsarcade.loading.loader import load
from ecsarcade.schema.errors import ContentError
from ecsarcade.simulation.reloading import reload
from ecsarcade.tools.live.sources import Sources


class HotReload(AddOn):
    """Loads between two frames. On a thread it takes far longer, as it shares the interpreter."""

    def __init__(self) -> None:
        #: What is wrong with the files as they are saved now.
        self.error: ContentError | None = None
        self._applied = ""  # the notice of the last save that took effect

    def attach(self, session: Session) -> None:
        super().attach(session)
        session.pauses_when_interrupted = False  # the author is in the editor, and looks on
        session.error_advice = f"Save a fix: go on    {session.error_advice}"
        self._sources = Sources(session.game)
        session.window.notices.add("Watching for saves. F1: inspect  F5: replay your input")

    def run_started(self, run: Run) -> None:
        self._sources.learn(self.session.game, run.sim.first_level)

    def tick(self) -> None:
        if failure := self._sources.failure:
            self.session.window.notices.add(f"Cannot watch for saves: {failure}", is_trouble=True)
        if saves := self._sources.take_saves(is_broken=bool(self.error or self.session.error)):
            self._apply(saves)

    def draw(self, canvas: Canvas) -> None:
        if self.error:
            draw_banner(
                canvas.overlay(), "NOT APPLIED: the last good version goes on", str(self.error)
            )

    def close(self) -> None:
        self._sources.close()

    def _apply(self, saves: list[Path]) -> None:
        session, run = self.session, self.session.run
        session.window.notices.shown.pop(self._applied, None)
        try:
            game = load(session.game.path, session.game.mods)
            failure = self._reload(run, game) if run else None
        except ContentError as error:
            if str(error) != str(self.error):  # a log in the game's folder would set off a loop
                print(error, file=sys.stderr)
            self.error = error
            return
        self.error = None
        self._sources.learn(game, run.sim.world.level if run else None)
        session.flow.scores.is_custom = True
        session.replace_game(game, run.sim if run and run.error else None)
        session.window.mixer.use(game)
        if failure:
            raise failure
        more = f" and {len(saves) - 1} more" if len(saves) > 1 else ""
        self._applied = f"Applied {saves[0].name}{more}"
        session.window.notices.add(self._applied)

    def _reload(self, run: Run, game: Game) -> ContentError | None:
        """Raises if the run is as it was. Returns the mistake that stopped it in the new game."""
        try:
            reload(run.sim, game, before_change=self.session.alter_run)
        except ContentError as error:
            if run.sim.game is not game:
                raise
            return error
        return None
