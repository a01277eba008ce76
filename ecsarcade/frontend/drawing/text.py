"""Pictures of text, for games, menus and overlays alike."""

import itertools
import math
import unicodedata
from typing import NamedTuple

import numpy as np
import pygame

from ecsarcade.core.columns import Floats
from ecsarcade.drawlist.recipes import TEXT_SIDE, Ink, TextStyle
from ecsarcade.frontend.drawing.cache import PixelCache
from ecsarcade.frontend.drawing.glyphs import EM, Coverage, Glyph
from ecsarcade.frontend.drawing.picture import Pixels, channels, from_channels
from ecsarcade.frontend.drawing.typefaces import close_probed_fonts
from ecsarcade.frontend.drawing.typesetting import Typesetter

_MAX_SIZE = 256
_MAX_CHARACTERS = 10_000
ALIGNMENTS = {"left": 0.0, "center": 0.5, "right": 1.0}


class TextImage(NamedTuple):
    surface: pygame.Surface
    # The part of the surface that counts for placing it: from the top of the first line's
    # capitals to the last line's baseline, without accents, tails, shadow or outline.
    body: pygame.Rect


_images: PixelCache[TextImage] = PixelCache(400_000)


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
        try:
            image = _render(unicodedata.normalize("NFC", key[0]), style)
        finally:
            close_probed_fonts()
        _images.put(key, image, image.surface.get_size())
    return image


def _render(text: str, style: TextStyle) -> TextImage:
    font, size = style.font, min(max(style.size, 1), _MAX_SIZE)
    # Pixel fonts are set at a size that suits them, and then zoomed.
    if isinstance(font, str):
        set_size, stroke = math.ceil(size / EM) * EM, math.ceil(size / EM)
        zoom = size / set_size
    elif font.pixel_size:
        set_size, stroke, zoom = font.pixel_size, 1, max(1, round(size / font.pixel_size))
    else:
        set_size, stroke, zoom = round(size), max(1, round(size / 16)), 1
    setter, side = Typesetter(font, set_size), int(TEXT_SIDE / max(zoom, 1))
    lines = setter.lines(text, style.wrap / zoom, side)
    kept = list(itertools.islice(lines, max(1, side // setter.line_height)))
    mask, body = _set_lines(kept, setter, stroke, side, ALIGNMENTS[style.align])
    surface = _ink(mask, style, stroke)
    if zoom == 1:
        return TextImage(surface, body)
    resize = pygame.transform.scale if zoom > 1 else pygame.transform.smoothscale
    return TextImage(
        resize(surface, [max(1, round(side * zoom)) for side in surface.get_size()]),
        pygame.Rect([round(side * zoom) for side in body]),
    )


def _width(line: list[Glyph]) -> int:
    return sum(letter.advance for letter in line)


def _set_lines(
    lines: list[list[Glyph]], setter: Typesetter, stroke: int, most: int, align: float
) -> tuple[Coverage, pygame.Rect]:
    cap, pitch = setter.cap_height, setter.line_height
    inked = [letter for line in lines for letter in line if len(letter.mask)]
    if setter.gap:  # a built-in font makes room for tall letters
        pitch = max([pitch, *(len(g.mask) + stroke for g in inked if g.top < -cap)])
    lines = lines[: max(1, most // pitch)]
    width = min(max(map(_width, lines)), most + most // 4)
    height = (len(lines) - 1) * pitch + cap
    reach = max((max(-g.top - cap, g.top + len(g.mask)) for g in inked), default=0)
    side, above = 2 * stroke, max(5 * stroke, min(reach, most // 4) + 2 * stroke)
    mask = np.zeros((height + 2 * above, width + 2 * side), np.uint8)
    for number, line in enumerate(lines):
        x = side + max(0, int((width - _width(line)) * align))
        for letter in line:
            y = above + number * pitch + cap + letter.top
            shown, y = (letter.mask, y) if y >= 0 else (letter.mask[-y:], 0)
            target = mask[y : y + shown.shape[0], x : x + shown.shape[1]]
            np.maximum(target, shown[: target.shape[0], : target.shape[1]], out=target)
            x += letter.advance
    return mask, pygame.Rect(side, above, max(0, width - setter.gap), height)


def _ink(mask: Coverage, style: TextStyle, stroke: int) -> pygame.Surface:
    layers = [(mask, style.color)]
    if style.outline is not None:
        mask = _spread(mask, stroke, is_round=not isinstance(style.font, str))
        layers.append((mask, style.outline))
    if style.shadow is not None:
        layers.append((np.roll(mask, (stroke, stroke), (0, 1)), style.shadow))
    surface = pygame.Surface(mask.shape[::-1], pygame.SRCALPHA, 32)
    # Clear pixels take the outermost colour, so that smooth scaling leaves no dark fringe.
    surface.fill((*pygame.Color(layers[-1][1])[:3], 0))
    pixels = pygame.surfarray.pixels2d(surface).T
    for coverage, ink in reversed(layers):
        color, solid = surface.map_rgb(pygame.Color(ink)) & 0xFFFFFFFF, coverage == 255
        np.copyto(pixels, np.uint32(color), where=solid)
        if np.count_nonzero(coverage) > np.count_nonzero(solid):
            edge = (coverage > 0) ^ solid
            pixels[edge] = _mixed(pixels[edge], np.array([color], np.uint32), coverage[edge] / 255)
    return surface


def _spread(mask: Coverage, distance: int, *, is_round: bool) -> Coverage:
    """By a square, or by squares and crosses in turn, which add up to an octagon."""
    for turn, step in enumerate([1] * distance if is_round else [distance]):
        wide = np.maximum(mask, np.maximum(np.roll(mask, step, 1), np.roll(mask, -step, 1)))
        rows = mask if turn % 2 else wide
        mask = np.maximum(wide, np.maximum(np.roll(rows, step, 0), np.roll(rows, -step, 0)))
    return mask


def _mixed(under: Pixels, over: Pixels, share: Floats) -> Pixels:
    """With straight alpha: each colour counts as much as it shows."""
    below, above = channels(under), channels(over)
    weights = below[3] * (1 - share), above[3] * share
    alpha = weights[0] + weights[1]
    planes = (below * weights[0] + above * weights[1]) / np.maximum(alpha, 1e-6)
    planes[3] = alpha
    return from_channels(planes)
