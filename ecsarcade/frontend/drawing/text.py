"""Text in the arcade font, for games, menus and overlays alike."""

import math
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pygame

from ecsarcade.drawlist.recipes import Ink, TextStyle
from ecsarcade.frontend.drawing.cache import PixelCache
from ecsarcade.frontend.drawing.glyphs import CAP_HEIGHT, Glyph, glyph
from ecsarcade.frontend.drawing.hangul import Mask

_EM = 8
_LINE_HEIGHT = 12
_MAX_SIZE = 256
_MAX_CHARACTERS = 10_000
_MAX_SIDE = 2048  # what lies beyond is cut off
ALIGNMENTS = {"left": 0.0, "center": 0.5, "right": 1.0}


class TextImage(NamedTuple):
    surface: pygame.Surface
    # The part of the surface that counts for placing it: from the top of the first line's
    # capitals to the last line's baseline, without accents, tails, shadow or outline.
    body: pygame.Rect


_images: PixelCache[TextImage] = PixelCache(1_000_000)


def draw_text(
    surface: pygame.Surface,
    text: str,
    at: tuple[float, float],
    *,
    size: float = 16,
    color: Ink = (255, 255, 255),
    font: str = "arcade",
    anchor: str = "topleft",
    wrap: float = 0,
    shadow: Ink | None = None,
    outline: Ink | None = None,
) -> pygame.Rect:
    """Draw `text` with its `anchor` (a point of a Rect, such as "center") at `at`.

    Returns the rectangle that it takes. `font` is "arcade" or "small". A character is `size`
    wide, or three quarters of it in "small", and lines are 1.5 times `size` apart.
    """
    align = next((side for side in ("left", "right") if side in anchor), "center")
    image = text_image(text, TextStyle(size, color, font, align, wrap, shadow, outline))
    placed = image.body.copy()
    setattr(placed, anchor, (round(at[0]), round(at[1])))
    surface.blit(image.surface, (placed.x - image.body.x, placed.y - image.body.y))
    return placed


def text_image(text: str, style: TextStyle) -> TextImage:
    """The picture of `text`. It is shared: copy it before changing it."""
    key = (text[:_MAX_CHARACTERS], style)
    image = _images.get(key)
    if image is None:
        image = _render(unicodedata.normalize("NFC", key[0]), style)
        _images.put(key, image, image.surface.get_size())
    return image


def _render(text: str, style: TextStyle) -> TextImage:
    size = min(max(style.size, 1), _MAX_SIZE)
    scale = math.ceil(size / _EM)
    shrink = size / (scale * _EM)
    lines = list(_lines(text, style.font, scale, style.wrap / shrink))
    mask, body = _set_lines(lines, scale, ALIGNMENTS[style.align])
    surface = _ink(mask, style, scale)
    if shrink == 1:
        return TextImage(surface, body)
    smaller = [max(1, round(side * shrink)) for side in surface.get_size()]
    return TextImage(
        pygame.transform.smoothscale(surface, smaller),
        pygame.Rect([round(side * shrink) for side in body]),
    )


def _width(line: list[Glyph]) -> int:
    return sum(letter.advance for letter in line)


def _lines(text: str, font: str, scale: int, wrap: float) -> Iterator[list[Glyph]]:
    """Break at line ends and, past `wrap`, at the last space or else inside the word."""
    for paragraph in text.removesuffix("\n").split("\n"):
        line: list[Glyph] = []
        width, space = 0, None
        for char in paragraph:
            letter = glyph(char, font, scale)
            if char == " ":
                space = len(line)
            if wrap > 0 and line and width + letter.advance > wrap + scale:
                yield line[:space]
                line = [] if space is None else line[space + 1 :]
                width, space = _width(line), None
                if char == " ":
                    continue
            if width > _MAX_SIDE:
                break
            line.append(letter)
            width += letter.advance
        yield line


def _set_lines(lines: list[list[Glyph]], scale: int, align: float) -> tuple[Mask, pygame.Rect]:
    tallest = max((len(g.mask) for line in lines for g in line if g.top < 0), default=0)
    pitch = max(_LINE_HEIGHT * scale, tallest + scale)
    lines = lines[: _MAX_SIDE // pitch]
    width = max(_width(line) for line in lines)
    height = (len(lines) - 1) * pitch + CAP_HEIGHT * scale
    side, above = 2 * scale, 5 * scale
    mask = np.zeros((height + 2 * above, width + 2 * side), np.bool_)
    for number, line in enumerate(lines):
        x = side + int((width - _width(line)) * align)
        for letter in line:
            y = max(0, above + number * pitch + letter.top)
            target = mask[y : y + letter.mask.shape[0], x : x + letter.mask.shape[1]]
            target |= letter.mask[: target.shape[0], : target.shape[1]]
            x += letter.advance
    return mask, pygame.Rect(side, above, max(0, width - scale), height)


def _ink(mask: Mask, style: TextStyle, scale: int) -> pygame.Surface:
    layers = [(mask, style.color)]
    if style.outline is not None:
        for axis in (0, 1):
            mask = mask | np.roll(mask, scale, axis) | np.roll(mask, -scale, axis)
        layers.append((mask, style.outline))
    if style.shadow is not None:
        layers.append((np.roll(mask, (scale, scale), (0, 1)), style.shadow))
    surface = pygame.Surface(mask.shape[::-1], pygame.SRCALPHA, 32)
    # Clear pixels take the outermost colour, so that smooth scaling leaves no dark fringe.
    surface.fill((*pygame.Color(layers[-1][1])[:3], 0))
    pixels = pygame.surfarray.pixels2d(surface).T
    for where, ink in reversed(layers):
        pixels[where] = surface.map_rgb(pygame.Color(ink)) & 0xFFFFFFFF
    return surface
