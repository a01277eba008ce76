"""Blending premultiplied pictures, on the desktop and in a web page.

In a page, pygame's own way is fifty times slower, and a glow's light wraps round to black. There
a picture is drawn in two steps that are both quick: darken by its alpha, and add its colours.
"""

import sys
from collections.abc import Iterable

import numpy as np
import pygame

from ecsarcade.frontend.drawing.picture import SOLID, surface_of, view_of
from ecsarcade.schema.types import Point

BLENDS_IN_TWO_STEPS = sys.platform == "emscripten"


class Shade(pygame.Surface):
    """A picture's alpha alone, to be blitted with `BLEND_ALPHA_SDL2`, and its colours beside it."""

    def __init__(self, picture: pygame.Surface) -> None:
        super().__init__(picture.size, pygame.SRCALPHA, picture)
        view_of(self)[:] = view_of(picture) & np.uint32(SOLID)
        self.light = surface_of(view_of(picture))


def draw_shades(target: pygame.Surface, blits: Iterable[tuple[Shade, Point]]) -> None:
    for shade, corner in blits:
        target.fblits([(shade, corner)], pygame.BLEND_ALPHA_SDL2)
        target.fblits([(shade.light, corner)], pygame.BLEND_RGB_ADD)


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
