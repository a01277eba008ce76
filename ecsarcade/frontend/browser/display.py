"""The picture that a page copies to its canvas."""

import math
from collections.abc import Callable

import pygame

from ecsarcade.frontend.shell.display import Offscreen
from ecsarcade.frontend.shell.viewport import Size


class PageDisplay(Offscreen):
    """It keeps the game's shape and is as small as will do, since the page scales it for free."""

    def __init__(self, size: Size, ask_for_fullscreen: Callable[[bool], None]) -> None:
        super().__init__(size, "software")
        self.shows_cursor = False
        self._shape, self._ask_for_fullscreen = size, ask_for_fullscreen

    def make_room(self, size: Size, *, whole: bool = False) -> None:
        """For something of this size. With `whole`, each of the game's pixels stays a square."""
        width, height = self._shape
        scale = max(1, size[0] / width, size[1] / height)
        scale = math.ceil(scale) if whole else scale
        wanted = round(width * scale), round(height * scale)
        if wanted != self._size:
            self._size = wanted
            self._open_software()

    def pixels(self) -> pygame.BufferProxy:
        """Rows of 0x00RRGGBB. Nothing can be drawn while they are held."""
        return self._picture.get_view("1")

    def show(self, *, cursor: bool) -> None:
        super().show(cursor=cursor)
        self.shows_cursor = cursor

    def set_fullscreen(self, wanted: bool) -> None:
        """The browser may refuse, so `is_fullscreen` waits for the page's word."""
        self._ask_for_fullscreen(wanted)
