"""Blending premultiplied pictures, on the desktop and in a web page.

In a page, pygame's own way is fifty times slower, and a glow's light wraps round to black. There
a picture is drawn in two steps that are both quick: darken by its alpha, and add its colours.
"""

import sys
from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

import numpy as np
import pygame

from ecsarcade.frontend.drawing.picture import SOLID, surface_of, view_of

BLENDS_IN_TWO_STEPS = sys.platform == "emscripten"

_Blit: TypeAlias = tuple[pygame.Surface, Any, None, int]  # as `Surface.blits` takes it


class Shade(pygame.Surface):
    """A picture's alpha alone, to be blitted with `BLEND_ALPHA_SDL2`, and its colours beside it."""

    def __init__(self, picture: pygame.Surface) -> None:
        super().__init__(picture.size, pygame.SRCALPHA, picture)
        view_of(self)[:] = view_of(picture) & np.uint32(SOLID)
        self.light = surface_of(view_of(picture))


def with_lights(blits: Iterable[_Blit]) -> Iterator[_Blit]:
    """Follows each shade with its second step."""
    for blit in blits:
        yield blit
        if isinstance(blit[0], Shade):
            yield blit[0].light, blit[1], None, pygame.BLEND_RGB_ADD


def lay_over(
    target: pygame.Surface, picture: pygame.Surface, corners: list[tuple[int, int]]
) -> None:
    """Copies that do not overlap."""
    if BLENDS_IN_TWO_STEPS:
        shade = Shade(picture)
        target.fblits([(shade, corner) for corner in corners], pygame.BLEND_ALPHA_SDL2)
        target.fblits([(shade.light, corner) for corner in corners], pygame.BLEND_RGB_ADD)
    else:
        target.fblits([(picture, corner) for corner in corners], pygame.BLEND_PREMULTIPLIED)
