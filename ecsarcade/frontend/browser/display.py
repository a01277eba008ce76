"""The picture that a page copies to its canvas."""

from collections.abc import Callable

import pygame

from ecsarcade.frontend.shell.display import Offscreen
from ecsarcade.frontend.shell.viewport import Size


class PageDisplay(Offscreen):
    """It is as small as will do, since the page scales it for free."""

    def __init__(self, size: Size, ask_for_fullscreen: Callable[[bool], None]) -> None:
        super().__init__(size, "software")
        self.shows_cursor = False
        self._ask_for_fullscreen = ask_for_fullscreen

    def resize(self, size: Size) -> None:
        if size != self._size:
            self._size = size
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
