"""Pixels as arrays, and to and from pygame's surfaces."""

from typing import NamedTuple, TypeAlias

import numpy as np
import pygame
from numpy.typing import NDArray

Pixels: TypeAlias = NDArray[np.uint32]  # rows of 0xAARRGGBB

SOLID = 0xFF000000
_PAIR = np.uint32(0x00FF00FF)  # two channels, with room to multiply both at once


class Image(NamedTuple):
    """Premultiplied pixels, and where their top-left corner is from the point they are put at."""

    pixels: Pixels
    left: float
    top: float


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


def is_opaque(pixels: Pixels) -> bool:
    return bool(pixels.size and pixels.item(0) >= SOLID and pixels.min() >= SOLID)


def premultiplied(pixels: Pixels) -> Pixels:
    """With each colour times its alpha, so that blending takes one product and not two."""
    if is_opaque(pixels):
        return pixels
    is_solid = pixels >= SOLID
    if np.count_nonzero(pixels >= 1 << 24) == np.count_nonzero(is_solid):
        return pixels * is_solid
    alpha, halves = pixels >> 24, []
    for pair in (pixels & _PAIR, pixels >> 8 & 255 | 0xFF0000):
        product = pair * alpha + 0x800080
        halves.append(product + (product >> 8 & _PAIR) >> 8 & _PAIR)
    result: Pixels = halves[0] | halves[1] << 8
    return result


def pixels_of(surface: pygame.Surface) -> Pixels:
    width, height = surface.get_size()
    data = pygame.image.tobytes(surface, "ARGB")
    return np.frombuffer(data, ">u4").astype(np.uint32).reshape(height, width)


def alphas_of(surface: pygame.Surface) -> NDArray[np.uint8]:
    """Rows, with 0 for the colour key. `surfarray` misreads single channels in a web page."""
    data = np.frombuffer(pygame.image.tobytes(surface, "RGBA"), np.uint8)
    return data[3::4].reshape(surface.height, surface.width).copy()


def view_of(surface: pygame.Surface) -> Pixels:
    """The very pixels of a surface from `blank_surface`, which is locked while they are held."""
    return np.asarray(surface.get_view("1")).reshape(surface.height, surface.width)


def blank_surface(size: tuple[int, int], flags: int = 0) -> pygame.Surface:
    """32 bits in one layout, whatever the display uses."""
    return pygame.Surface(size, flags, 32, (0xFF0000, 0xFF00, 0xFF, SOLID if flags else 0))


def surface_of(pixels: Pixels, flags: int = 0) -> pygame.Surface:
    surface = blank_surface((pixels.shape[1], pixels.shape[0]), flags)
    if pixels.size:
        view_of(surface)[:] = pixels
    return surface


def rows_of(surface: pygame.Surface) -> Pixels:
    """`view_of`, for any surface of 32 bits or part of one."""
    return np.asarray(surface.get_view("2")).T


# SDL fills, and copies between rows that are aligned to 16 bytes, with writes that go past the
# processor's cache. Whatever is drawn there next then takes twice as long. These two avoid that.


def fill_in_cache(target: pygame.Surface, color: tuple[int, ...]) -> None:
    """`target.fill(color)`."""
    if target.get_bytesize() != 4:
        target.fill(color)
    elif area := target.get_clip():
        pixels, pixel = rows_of(target), target.map_rgb(color) & 0xFFFFFFFF
        if area.size != target.size:
            pixels = pixels[area.top : area.bottom, area.left : area.right]
        (pixels if pixel else pixels.view(np.uint8)).fill(pixel)  # NumPy is quicker with bytes


def unaligned_surface(pixels: Pixels) -> pygame.Surface:
    """Of opaque pixels. Its rows are an odd number of pixels apart."""
    height, width = pixels.shape
    surface = blank_surface((width | 1, height)).subsurface(0, 0, width, height)
    rows_of(surface)[:] = pixels
    return surface
