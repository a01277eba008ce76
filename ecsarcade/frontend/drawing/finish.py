"""From art to a picture: cut to what can be seen, tinted, faded and lit."""

import math
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from ecsarcade.frontend.drawing.art import Art
from ecsarcade.frontend.drawing.picture import (
    Picture,
    Pixels,
    Rgb,
    alpha_surface_of,
    channels,
    from_channels,
    surface_of,
)

_MAX_GLOW = 64
_STRIDE = 128


class Finish(NamedTuple):
    tint: Rgb | None = None
    highlight: float = 0
    highlight_color: Rgb = (255, 255, 255)
    glow: float = 0
    additive: bool = False

    @property
    def margin(self) -> int:
        return min(math.ceil(self.glow), _MAX_GLOW)


class Patch(NamedTuple):
    """A rectangle of pixels, placed from the point that the art is drawn at."""

    left: float
    top: float
    width: int
    height: int

    def seen(self, x: float, y: float, screen: tuple[int, int]) -> "Patch | None":
        """A part that covers the screen when drawn at (x, y), and stays the same for a while."""
        skip_x, width = _seen(x + self.left, self.width, screen[0])
        skip_y, height = _seen(y + self.top, self.height, screen[1])
        if width <= 0 or height <= 0:
            return None
        return Patch(self.left + skip_x, self.top + skip_y, width, height)


def _seen(start: float, length: int, room: int) -> tuple[int, int]:
    if not -length - _MAX_GLOW < start < room + _MAX_GLOW:
        return 0, 0
    skip = max(0, math.floor((-start - _MAX_GLOW) / _STRIDE) * _STRIDE)
    end = math.ceil((room + _MAX_GLOW - start) / _STRIDE) * _STRIDE
    return skip, min(length, end) - skip


def patch_of(art: Art, margin: int) -> Patch:
    left, top, right, bottom = art.bounds
    width = max(1, math.floor(right - left + 0.499)) + 2 * margin
    height = max(1, math.floor(bottom - top + 0.499)) + 2 * margin
    return Patch((left + right - width) / 2, (top + bottom - height) / 2, width, height)


def finished(art: Art, patch: Patch, finish: Finish) -> Picture:
    xs, ys = np.arange(patch.width) + 0.5, np.arange(patch.height) + 0.5
    pixels = art.paint(xs + patch.left, ys + patch.top)
    if finish.tint is not None or finish.highlight:
        pixels = _recolored(pixels, finish)
    if not (finish.glow or finish.additive):
        return Picture(surface_of(pixels), patch.left, patch.top)
    blend = pygame.BLEND_RGB_ADD if finish.additive else pygame.BLEND_PREMULTIPLIED
    return Picture(alpha_surface_of(_as_light(pixels, finish)), patch.left, patch.top, blend)


def faded(picture: Picture, opacity: int) -> Picture:
    """A copy that shows through: `opacity` runs from 0 to 255."""
    surface = picture.surface.copy()
    if picture.blend:
        surface.fill((opacity,) * 4, special_flags=pygame.BLEND_RGBA_MULT)
    else:
        surface.set_colorkey(picture.surface.get_colorkey())  # unpacked: it may be used only once
        surface.set_alpha(opacity)
    return Picture(surface, picture.left, picture.top, picture.blend)


def _recolored(pixels: Pixels, finish: Finish) -> Pixels:
    planes = channels(pixels)
    if finish.tint is not None:
        planes[:3] *= np.array(finish.tint)[:, None, None] / 255
    planes[:3] += (np.array(finish.highlight_color)[:, None, None] - planes[:3]) * finish.highlight
    return from_channels(planes)


def _as_light(pixels: Pixels, finish: Finish) -> Pixels:
    """Premultiplied, so that one blit both covers with the body and adds the halo."""
    planes = channels(pixels)
    cover = planes[3] / 255
    planes[:3] *= cover
    if finish.glow:
        halo = planes[:3]
        for reach in (finish.margin // 2, finish.margin - finish.margin // 2):
            halo = _blurred(_blurred(halo, reach).swapaxes(1, 2), reach).swapaxes(1, 2)
        # Thin things blur to almost nothing; lift them to the brightness that thick ones get.
        gain = min(4.0, 0.9 * float(planes[:3].max()) / max(float(halo.max()), 1.0))
        planes[:3] += halo * gain * (1 - cover)
        planes[3] = np.maximum(planes[3], 1)  # pygame may skip a pixel whose alpha is 0
    return from_channels(planes)


def _blurred(planes: NDArray[np.float32], reach: int) -> NDArray[np.float32]:
    sums = np.pad(planes, ((0, 0), (reach + 1, reach), (0, 0))).cumsum(axis=1)
    width = 2 * reach + 1
    means: NDArray[np.float32] = (sums[:, width:] - sums[:, :-width]) / width
    return means
