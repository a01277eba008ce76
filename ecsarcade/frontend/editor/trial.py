"""Plays a draft, and comes straight back to the editor."""

from pathlib import Path

from ecsarcade.core.game import Game
from ecsarcade.frontend.shell.add_on import AddOn
from ecsarcade.frontend.shell.devices import Button
from ecsarcade.frontend.shell.run import Run, Start
from ecsarcade.frontend.shell.session import Session
from ecsarcade.frontend.shell.window import Window

_ENDING_TICKS = 30


class _Trial(AddOn):
    def run_started(self, run: Run) -> None:
        run.counts = False

    def press(self, button: Button) -> bool:
        if button.name == "escape":
            self.session.flow.close()
        return button.name == "escape"

    def tick(self) -> None:
        run, screen = self.session.run, self.session.screen
        if run and run.is_over and screen and screen.world.tick >= _ENDING_TICKS:
            self.session.flow.close()


def try_level(window: Window, game: Game, path: Path) -> None:
    window.notices.add("Escape goes back to the editor")
    window.push(Session(window, game, Start(level=path), [_Trial()], is_custom=True))
