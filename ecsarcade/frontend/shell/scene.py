"""What a window shows."""

import pygame

from ecsarcade.frontend.drawing.canvas import Canvas
from ecsarcade.frontend.shell.devices import Button
from ecsarcade.screens.facts import Intent


class Scene:
    """Only the scene on top of the stack is called. Points are in the window's pixels."""

    @property
    def takes_text(self) -> bool:
        """While true, character keys arrive as `type` intents."""
        return False

    @property
    def holds_mouse(self) -> bool:
        """While true, the mouse cannot leave the window."""
        return False

    def busy_areas(self) -> list[pygame.Rect]:
        """Where the latest frame has text, a button or a player, which notices keep clear of."""
        return []

    def enter(self) -> None:
        """It is on top now: it was pushed, or what covered it is gone."""

    def handle(self, event: pygame.event.Event) -> None:
        """Every event, for what the calls below leave out, such as the mouse wheel."""

    def press(self, button: Button) -> bool:
        """A key or button went down. Return true to keep it from becoming an intent."""
        return False

    def intend(self, intent: Intent) -> None:
        """What the player asks of a menu, from any device."""

    def interrupt(self) -> None:
        """The window lost the focus, or a gamepad was unplugged."""

    def tick(self) -> None:
        """60 times a second."""

    def draw(self, canvas: Canvas, blend: float) -> None:
        """`blend` is how far time is past the latest tick."""

    def prepare(self) -> None:
        """Between two frames of a real window: a little work that would hold up a later one."""

    def close(self) -> None:
        """It was popped, or the window is closing."""
