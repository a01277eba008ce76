"""The software back end's way into a window, which writes only the pixels that must change."""

from collections.abc import Sequence

import numpy as np
import pygame

from ecsarcade.drawlist.draw_list import DrawList
from ecsarcade.drawlist.meter import PRESENTING, metering
from ecsarcade.frontend.drawing.blending import lay_over
from ecsarcade.frontend.drawing.canvas import Canvas
from ecsarcade.frontend.drawing.picture import Pixels, blank_surface, fill_in_cache, rows_of
from ecsarcade.frontend.drawing.software import SoftwarePainter

_UNEVEN_UP_TO = 1.5  # up to this scale, doubling only some pixels would show
_MOST_BLENDED = 700_000  # pixels; blending more could take most of a frame
_FRAMES_TO_TRUST = 60  # the system may replace a window's pixels without a word
_NOWHERE = pygame.Rect(0, 0, 0, 0)


class SoftwareCanvas(Canvas):
    def __init__(self, surface: pygame.Surface) -> None:
        self._painter = SoftwarePainter()
        self._pictures: dict[bool, pygame.Surface] = {}
        self._stretch: _Stretch | None = None
        #: If the surface holds one opaque picture on black and nothing else, where that is.
        self._only: pygame.Rect | None = None
        self._frames = 0
        self.begin(surface)

    def begin(self, surface: pygame.Surface) -> None:
        """Start a frame on a surface that still holds the last one."""
        if surface.size != self.rect.size or self._frames % _FRAMES_TO_TRUST == 0:
            self._only = None
        self._frames += 1
        self._surface, self.rect, self._is_begun = surface, surface.get_rect(), False

    def show(self, frames: Sequence[DrawList], rect: pygame.Rect, *, is_over: bool = False) -> None:
        picture = self._pictures.get(is_over)
        if picture is None or picture.size != frames[0].size:
            picture = blank_surface(frames[0].size, pygame.SRCALPHA * is_over)
            self._pictures[is_over] = picture
        if is_over:
            fill_in_cache(picture, (0, 0, 0, 0))
        self._painter.paint(frames, picture)
        self._present(picture, rect, is_over)

    def show_picture(self, picture: pygame.Surface, rect: pygame.Rect) -> None:
        self._present(picture, rect, is_over=False)

    def overlay(self, area: pygame.Rect | None = None) -> pygame.Surface:
        self.finish()
        self._only = None
        return self._surface

    def finish(self) -> None:
        if not self._is_begun:
            self._clear_around(_NOWHERE)
            self._only, self._is_begun = None, True

    def screenshot(self) -> pygame.Surface:
        return self._surface.copy()

    def _present(self, picture: pygame.Surface, rect: pygame.Rect, is_over: bool) -> None:
        with metering(PRESENTING, rect.width * rect.height):
            if is_over:
                lay_over(self.overlay(), _scaled(picture, rect), [rect.topleft])
                return
            if self._is_begun or picture.get_masks()[3]:
                self.overlay().blit(_scaled(picture, rect), rect)
                return
            is_intact, self._only, self._is_begun = self._only == rect, rect.copy(), True
            if not is_intact:
                self._clear_around(rect)
            is_alike = picture.get_masks() == self._surface.get_masks()
            if _is_sharp(picture, rect) and is_alike and self._surface.get_bytesize() == 4:
                if self._stretch is None or self._stretch.sizes != (picture.size, rect.size):
                    self._stretch, is_intact = _Stretch(picture, rect), False
                self._stretch.draw(picture, rows_of(self._surface.subsurface(rect)), is_intact)
            else:
                self._stretch = None
                self._surface.blit(_scaled(picture, rect), rect)

    def _clear_around(self, rect: pygame.Rect) -> None:
        width, height = self.rect.size
        self._surface.fill("black", (0, 0, width, rect.top))
        self._surface.fill("black", (0, rect.bottom, width, height))
        self._surface.fill("black", (0, rect.top, rect.left, rect.height))
        self._surface.fill("black", (rect.right, rect.top, width, rect.height))


class _Stretch:
    """Widens a picture, and copies each row that has changed as often as the height calls for."""

    def __init__(self, picture: pygame.Surface, rect: pygame.Rect) -> None:
        self.sizes = picture.size, rect.size
        self._wide = pygame.Surface((rect.width, picture.height), 0, picture)
        self._last = np.zeros(picture.size[::-1], np.uint32)
        sources = (2 * np.arange(rect.height) + 1) * picture.height // (2 * rect.height)
        self._starts: list[int] = sources.searchsorted(range(picture.height + 1)).tolist()

    def draw(self, picture: pygame.Surface, target: Pixels, holds_last: bool) -> None:
        pixels, starts = rows_of(picture), self._starts
        is_stale = (pixels != self._last).any(axis=1) | (not holds_last)
        self._last[:] = pixels
        pygame.transform.scale(picture, self._wide.size, self._wide)
        wide = rows_of(self._wide)
        for row in np.flatnonzero(is_stale).tolist():
            target[starts[row] : starts[row + 1]] = wide[row]


def _is_sharp(picture: pygame.Surface, rect: pygame.Rect) -> bool:
    """Whether it is enlarged by repeating pixels, with no blending."""
    scale = rect.width / picture.width
    return scale > _UNEVEN_UP_TO or (scale > 1 and rect.width * rect.height > _MOST_BLENDED)


def _scaled(picture: pygame.Surface, rect: pygame.Rect) -> pygame.Surface:
    if rect.size == picture.size:
        return picture
    if _is_sharp(picture, rect):
        return pygame.transform.scale(picture, rect.size)
    # Doubled first, so that only the seams between pixels are blended.
    larger = pygame.transform.scale_by(picture, 2) if rect.width > picture.width else picture
    return pygame.transform.smoothscale(larger, rect.size)
