"""A finished picture, ready to be placed many times."""

from functools import cached_property
from typing import TypeAlias

import numpy as np
import pygame
from numpy.typing import NDArray

from ecsarcade.frontend.drawing.stamping import Stencil, stencil_of

Rgb: TypeAlias = tuple[int, int, int]
Pixels: TypeAlias = NDArray[np.uint32]  # rows of 0xAARRGGBB

_OPAQUE = 0xFF000000
_CLEAR_KEY = 0xFE01FD  # a picture that uses this very colour is blended instead


class Picture:
    """A surface, how it blends, and where its top-left corner is from the point it is put at."""

    def __init__(self, surface: pygame.Surface, left: float, top: float, blend: int = 0) -> None:
        self.surface = surface
        self.left, self.top = left, top
        self.size = surface.get_size()
        self.blend = blend

    @cached_property
    def stencil(self) -> Stencil | None:
        if self.blend or self.surface.get_alpha() not in (None, 255):
            return None
        return stencil_of(self.surface.copy())  # reading pixels would undo the run-length packing


def pack(color: tuple[int, ...]) -> np.uint32:
    alpha = color[3] if len(color) > 3 else 255
    return np.uint32(alpha << 24 | color[0] << 16 | color[1] << 8 | color[2])


def channels(pixels: Pixels) -> NDArray[np.float32]:
    """Red, green, blue and alpha planes, from 0 to 255."""
    return np.stack([pixels >> shift & 255 for shift in (16, 8, 0, 24)]).astype(np.float32)


def from_channels(planes: NDArray[np.floating]) -> Pixels:
    red, green, blue, alpha = np.clip(planes + 0.5, 0, 255).astype(np.uint32)
    pixels: Pixels = alpha << 24 | red << 16 | green << 8 | blue
    return pixels


def pixels_of(surface: pygame.Surface) -> Pixels:
    width, height = surface.get_size()
    data = pygame.image.tobytes(surface, "ARGB")
    return np.frombuffer(data, ">u4").astype(np.uint32).reshape(height, width)


def surface_of(pixels: Pixels) -> pygame.Surface:
    """The kind of surface that blits these pixels fastest."""
    solid = pixels >= _OPAQUE
    if solid.all():
        return _surface(pixels, 0)
    if (solid | (pixels < 1 << 24)).all() and not (pixels == _OPAQUE | _CLEAR_KEY).any():
        surface = _surface(np.where(solid, pixels & 0xFFFFFF, np.uint32(_CLEAR_KEY)), 0)
        surface.set_colorkey(_CLEAR_KEY, pygame.RLEACCEL)
        return surface
    return alpha_surface_of(pixels)


def alpha_surface_of(pixels: Pixels) -> pygame.Surface:
    return _surface(pixels, pygame.SRCALPHA)


def blank_surface(size: tuple[int, int], flags: int = 0) -> pygame.Surface:
    """32 bits in one layout, whatever the display uses."""
    return pygame.Surface(size, flags, 32, (0xFF0000, 0xFF00, 0xFF, _OPAQUE if flags else 0))


def _surface(pixels: Pixels, flags: int) -> pygame.Surface:
    surface = blank_surface((pixels.shape[1], pixels.shape[0]), flags)
    np.asarray(surface.get_view("1"))[:] = pixels.ravel()
    return surface


NOTHING = Picture(blank_surface((0, 0)), 0, 0)
