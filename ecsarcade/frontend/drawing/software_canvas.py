"""The software back end's way into a window: scaled in place, with only the bars cleared."""

from collections.abc import Sequence

import pygame

from ecsarcade.drawlist.draw_list import DrawList
from ecsarcade.drawlist.meter import PRESENTING, metering
from ecsarcade.frontend.drawing.canvas import Canvas
from ecsarcade.frontend.drawing.picture import blank_surface
from ecsarcade.frontend.drawing.software import SoftwarePainter

_UNEVEN_UP_TO = 1.5  # up to this scale, doubling only some pixels would show
_MOST_BLENDED = 700_000  # pixels; blending more could take most of a frame


class SoftwareCanvas(Canvas):
    def __init__(self, surface: pygame.Surface) -> None:
        self._painter = SoftwarePainter()
        self._pictures: dict[bool, pygame.Surface] = {}
        self._stretches: dict[object, _Stretch] = {}
        self.begin(surface)

    def begin(self, surface: pygame.Surface) -> None:
        """Start a frame on this surface."""
        self._surface, self.rect, self._is_cleared = surface, surface.get_rect(), False

    def show(self, frames: Sequence[DrawList], rect: pygame.Rect, *, is_over: bool = False) -> None:
        picture = self._pictures.get(is_over)
        if picture is None or picture.size != frames[0].size:
            picture = blank_surface(frames[0].size, pygame.SRCALPHA * is_over)
            self._pictures[is_over] = picture
        if is_over:
            picture.fill(0)
        self._painter.paint(frames, picture)
        self._present(picture, rect, pygame.BLEND_PREMULTIPLIED * is_over)

    def show_picture(self, picture: pygame.Surface, rect: pygame.Rect) -> None:
        self._present(picture, rect, 0)

    def overlay(self, area: pygame.Rect | None = None) -> pygame.Surface:
        self.finish()
        return self._surface

    def finish(self) -> None:
        self._clear_around(pygame.Rect(0, 0, 0, 0))

    def screenshot(self) -> pygame.Surface:
        return self._surface.copy()

    def _present(self, picture: pygame.Surface, rect: pygame.Rect, blend: int) -> None:
        with metering(PRESENTING, rect.width * rect.height):
            is_opaque = not picture.get_masks()[3]
            self._clear_around(rect if is_opaque else pygame.Rect(0, 0, 0, 0))
            scale = rect.width / picture.width
            is_large = scale > 1 and rect.width * rect.height > _MOST_BLENDED
            if rect.size == picture.size:
                self._surface.blit(picture, rect, None, blend)
            elif is_large or scale > _UNEVEN_UP_TO:
                self._stretch_of(picture, rect, blend).draw(picture, self._surface)
            else:  # doubled first, so that only the seams between pixels are blended
                larger = pygame.transform.scale_by(picture, 2) if scale > 1 else picture
                scaled = pygame.transform.smoothscale(larger, rect.size)
                self._surface.blit(scaled, rect, None, blend)

    def _stretch_of(self, picture: pygame.Surface, rect: pygame.Rect, blend: int) -> "_Stretch":
        key = picture.size, picture.get_masks(), tuple(rect), blend
        if key not in self._stretches:
            latest = list(self._stretches.items())[-1:]  # a screen may lie over a game
            self._stretches = dict([*latest, (key, _Stretch(picture, rect, blend))])
        return self._stretches[key]

    def _clear_around(self, rect: pygame.Rect) -> None:
        if not self._is_cleared:
            self._is_cleared, (width, height) = True, self.rect.size
            self._surface.fill("black", (0, 0, width, rect.top))
            self._surface.fill("black", (0, rect.bottom, width, height))
            self._surface.fill("black", (0, rect.top, rect.left, rect.height))
            self._surface.fill("black", (rect.right, rect.top, width, rect.height))


class _Stretch:
    """Widens a picture, and then copies each row as often as needed, which beats scaling it all."""

    def __init__(self, picture: pygame.Surface, rect: pygame.Rect, blend: int) -> None:
        self._wide = pygame.Surface((rect.width, picture.height), picture.get_flags(), picture)
        sources = ((2 * y + 1) * picture.height // (2 * rect.height) for y in range(rect.height))
        self._rows = [
            (self._wide, (rect.x, rect.y + y), pygame.Rect(0, source, rect.width, 1), blend)
            for y, source in enumerate(sources)
        ]

    def draw(self, picture: pygame.Surface, target: pygame.Surface) -> None:
        pygame.transform.scale(picture, self._wide.size, self._wide)
        target.blits(self._rows, doreturn=False)
