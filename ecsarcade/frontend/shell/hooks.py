"""The calls that a session makes to its add-ons."""

from typing import Generic, TypeVar

import pygame

from ecsarcade.frontend.drawing.canvas import Canvas
from ecsarcade.frontend.shell.devices import Button
from ecsarcade.frontend.shell.run import RunObserver

Host = TypeVar("Host")


class SessionHooks(RunObserver, Generic[Host]):
    """A `ContentError` from a hook is shown like one from play."""

    session: Host

    def attach(self, session: Host) -> None:
        """Before the first screen or run."""
        self.session = session

    def press(self, button: Button) -> bool:
        """Return true to keep the press from the game and its menus."""
        return False

    def handle(self, event: pygame.event.Event) -> None:
        """Every event of the window."""

    def tick(self) -> None:
        """60 times a second, also on screens and after an error."""

    def draw(self, canvas: Canvas) -> None:
        """Over all else, in the window's pixels. `session.stage` maps points."""

    def busy_areas(self) -> list[pygame.Rect]:
        """Where it last drew something that notices must keep clear of."""
        return []

    def close(self) -> None:
        pass
