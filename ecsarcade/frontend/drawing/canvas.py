"""What a window is drawn on, whichever back end is behind it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import pygame

from ecsarcade.drawlist.draw_list import DrawList


class Canvas(ABC):
    """Each frame starts black, and each call covers what came before.

    Rectangles are in the window's coordinates, as the mouse is.
    """

    rect = pygame.Rect(0, 0, 1, 1)

    @abstractmethod
    def show(self, frames: Sequence[DrawList], rect: pygame.Rect, *, is_over: bool = False) -> None:
        """Draw frames of one size, each over the last, and scale the result to `rect`.

        With `is_over`, what they leave clear shows through. Raises `ContentError` past a limit on
        drawing, or for a damaged file; nothing is drawn then.
        """

    @abstractmethod
    def show_picture(self, picture: pygame.Surface, rect: pygame.Rect) -> None:
        """Scale a surface of 32 bits to `rect`."""

    @abstractmethod
    def overlay(self, area: pygame.Rect | None = None) -> pygame.Surface:
        """A surface as large as the window, to draw on with pygame until the next call.

        It may be clear, so blend onto it and never read it. Only `area` is sure to show: a small
        one is cheaper.
        """

    @abstractmethod
    def finish(self) -> None:
        """The frame is complete."""

    @abstractmethod
    def screenshot(self) -> pygame.Surface:
        """A copy of the finished frame."""
