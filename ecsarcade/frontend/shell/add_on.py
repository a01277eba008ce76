"""How recorders, inspectors and the like join a session."""

from typing import TYPE_CHECKING

import pygame

from ecsarcade.core.controls import Input
from ecsarcade.frontend.shell.devices import Button
from ecsarcade.frontend.shell.run import Run

if TYPE_CHECKING:
    from ecsarcade.frontend.shell.session import Session


class AddOn:
    """Override what you need. A `ContentError` from a hook is shown like one from play."""

    session: "Session"

    def attach(self, session: "Session") -> None:
        """Before the first screen or run."""
        self.session = session

    def run_started(self, run: Run) -> None:
        """Its level is placed, and no tick has run."""

    def before_step(self, run: Run, input_: Input) -> None:
        """The input of the tick that is about to run, and may fail."""

    def after_step(self, run: Run) -> None:
        pass

    def run_altered(self, run: Run) -> None:
        """Something other than input is about to change it, so it cannot be replayed further."""

    def run_ended(self, run: Run) -> None:
        """Once for each run: it was won, lost, left, or stopped by `run.error`."""

    def press(self, button: Button) -> bool:
        """Return true to keep the press from the game and its menus."""
        return False

    def handle(self, event: pygame.event.Event) -> None:
        """Every event of the window."""

    def tick(self) -> None:
        """60 times a second, also on screens and after an error."""

    def draw(self, surface: pygame.Surface) -> None:
        """Over all else, in the window's pixels. `session.stage` maps points."""

    def close(self) -> None:
        pass
