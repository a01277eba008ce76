"""Surfaces in the form that blits fastest, and the cheapest means to draw many of them in order."""

from collections.abc import Iterable
from itertools import repeat

import numpy as np
import pygame

from ecsarcade.core.columns import Floats, Rows
from ecsarcade.drawlist.draw_list import Fill, Instances, Item
from ecsarcade.drawlist.recipes import OPAQUE, WHITE, Finish
from ecsarcade.frontend.drawing.blending import BLENDS_IN_TWO_STEPS, Shade, lay_over
from ecsarcade.frontend.drawing.blitter import BLEND, Blitter
from ecsarcade.frontend.drawing.occlusion import (
    LEAST_AREA,
    NO_CORE,
    UNKNOWN_CORE,
    learn_cores,
    not_hidden,
)
from ecsarcade.frontend.drawing.painter import HEIGHT, TOP, WIDTH, Made, Placed, Slots
from ecsarcade.frontend.drawing.picture import (
    SOLID,
    Image,
    blank_surface,
    fill_in_cache,
    is_opaque,
    surface_of,
    unaligned_surface,
    view_of,
)
from ecsarcade.frontend.drawing.stamping import is_flat, stamp, stencil_of

#: The software back end's further columns of `Slots.table`.
IS_FLAT, CORE = BLEND + 1, slice(BLEND + 2, BLEND + 6)
BLANK = Made(blank_surface((0, 0)), 0, 0, 0, 0, (0, False, *NO_CORE))

_PLAIN = Finish()
_HALF = np.array(0.5)  # NumPy takes an array sooner than a float
_CLEAR_KEY = 0xFE01FD  # a picture that uses this very colour is blended instead
_LONG_RUN = 100  # fewer copies in a row are blitted without a second thought
_VECTOR = 8  # pixels that pygame blends at once; a part of that takes longer than the whole
_CROWD = 500  # among fewer, none are looked for that others hide
_SPECK = 64  # pixels; for so few, a second blit costs more than it saves
_STRIP = 32  # rows of a wash


def blit_ready(image: Image, finish: Finish) -> Made:
    """Tinted, faded, and cut to what is not clear."""
    pixels, left, top = image
    if finish == _PLAIN and is_opaque(pixels):
        numbers = 0, is_flat(pixels), *UNKNOWN_CORE
        return Made(unaligned_surface(pixels), left, top, pixels.shape[1], len(pixels), numbers)
    rows, columns = (np.flatnonzero(pixels.any(axis=axis)).tolist() for axis in (1, 0))
    if not rows or not finish.opacity:
        return BLANK
    pixels = pixels[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    height, width = pixels.shape
    surface, tint = surface_of(pixels, pygame.SRCALPHA), WHITE if finish.highlight else finish.tint
    if tint != WHITE or finish.opacity < OPAQUE:
        factors = [round(part * finish.opacity / OPAQUE) for part in (*tint, OPAQUE)]
        surface.fill(factors, special_flags=pygame.BLEND_RGBA_MULT)
    blend, flat = pygame.BLEND_RGB_ADD if finish.additive else pygame.BLEND_PREMULTIPLIED, False
    covers = finish.opacity == OPAQUE and not finish.additive
    if finish.glow:
        shown = view_of(surface)
        shown[(shown > 0) & (shown < 1 << 24)] |= 1 << 24  # pygame may skip a pixel of alpha 0
        del shown
    elif covers and (hard_edged := _hard_edged(surface)):
        surface, blend, flat = hard_edged, 0, is_flat(view_of(surface))
    if blend and BLENDS_IN_TWO_STEPS:
        if finish.additive:
            surface = surface_of(view_of(surface))  # quicker with no alpha
        elif finish.glow or width * height > _SPECK:
            surface, blend = Shade(surface), pygame.BLEND_ALPHA_SDL2
    elif blend and 0 < -width % _VECTOR <= _VECTOR // 2:
        padded = blank_surface((width + -width % _VECTOR, height), pygame.SRCALPHA)
        view_of(padded)[:, :width], surface = view_of(surface), padded
    core = UNKNOWN_CORE if covers else NO_CORE
    return Made(surface, left + columns[0], top + rows[0], width, height, (blend, flat, *core))


def _hard_edged(picture: pygame.Surface) -> pygame.Surface | None:
    """A surface that needs no blending, if each pixel is solid or clear."""
    pixels = view_of(picture)
    solid = pixels >= SOLID
    count = np.count_nonzero(solid)
    if count == pixels.size:
        return unaligned_surface(pixels)
    if count < np.count_nonzero(pixels) or (pixels == SOLID | _CLEAR_KEY).any():
        return None
    surface = surface_of(np.where(solid, pixels & 0xFFFFFF, np.uint32(_CLEAR_KEY)))
    surface.set_colorkey(_CLEAR_KEY, pygame.RLEACCEL)
    return surface


def wash(target: pygame.Surface, fill: Fill) -> None:
    """Cover the target, as far as it is not clipped, with a colour that may show through."""
    if fill.alpha >= 1:
        fill_in_cache(target, fill.color)
        return
    area = target.get_clip()
    strip = blank_surface((area.width, _STRIP), pygame.SRCALPHA)
    strip.fill([round(part * fill.alpha) for part in (*fill.color, OPAQUE)])
    lay_over(target, strip, [(area.left, y) for y in range(area.top, area.bottom, _STRIP)])


def draw_items(
    target: pygame.Surface, items: Iterable[Item], placed: dict[Instances, Placed], blitter: Blitter
) -> None:
    for item in items:
        if isinstance(item, Fill):
            wash(target, item)
            continue
        instances, start, end = item
        slots, chosen, places, _ = placed[instances]
        if end - start < len(chosen):
            chosen, places = chosen[start:end], places[:, start:end]
        corners = slots.table.data[: TOP + 1].take(chosen, 1)
        corners += places
        corners += _HALF
        np.floor(corners, corners)  # pygame reads floats faster than integers
        if end - start >= _LONG_RUN:
            _draw_crowd(target, slots, chosen, corners, blitter)
        elif start < end:
            blitter.blit(target, slots, chosen, corners)


def _draw_crowd(
    target: pygame.Surface, slots: Slots, chosen: Rows, corners: Floats, blitter: Blitter
) -> None:
    """Flat pictures are stamped, and of the others those that are hidden are left out."""

    def blit(start: int, end: int) -> None:
        if start < end:
            shown = _shown(target, slots, chosen[start:end], corners[:, start:end])
            blitter.blit(target, slots, *shown)

    done = 0
    for start, end in _flat_runs(slots, chosen) if target.get_clip() == target.get_rect() else ():
        blit(done, start)
        _stamp(target, slots.pictures[chosen[start]], corners[:, start:end])
        done = end
    blit(done, len(chosen))


def _flat_runs(slots: Slots, chosen: Rows) -> list[tuple[int, int]]:
    """The long stretches of one picture that has a single colour."""
    if not any(is_flat for _, is_flat in slots.sorts):
        return []
    is_flat = slots.table.data[IS_FLAT]
    bounds = np.concatenate(([0], (chosen[1:] != chosen[:-1]).nonzero()[0] + 1, [len(chosen)]))
    long = (bounds[1:] - bounds[:-1] >= _LONG_RUN).nonzero()[0].tolist()
    runs = [(bounds.item(each), bounds.item(each + 1)) for each in long]
    return [(first, last) for first, last in runs if is_flat[chosen[first]]]


def _stamp(target: pygame.Surface, surface: pygame.Surface, corners: Floats) -> None:
    (xs, ys), (width, height) = corners.astype(np.intp), surface.size
    seen = (xs > -width) & (xs < target.width) & (ys > -height) & (ys < target.height)
    if np.count_nonzero(seen) < len(seen):
        xs, ys = xs[seen], ys[seen]
    rest = stamp(target, stencil_of(surface), xs, ys)
    target.fblits(zip(repeat(surface), zip(xs[rest].tolist(), ys[rest].tolist(), strict=True)))


def _shown(
    target: pygame.Surface, slots: Slots, chosen: Rows, corners: Floats
) -> tuple[Rows, Floats]:
    if len(chosen) < _CROWD or slots.largest < LEAST_AREA:
        return chosen, corners
    data = slots.table.data
    learn_cores(chosen, slots.pictures, data[CORE])
    shown = not_hidden(corners, chosen, data[WIDTH : HEIGHT + 1], data[CORE], target.get_clip())
    return (chosen, corners) if shown is None else (chosen.take(shown), corners.take(shown, axis=1))
