"""The pixels of one character: from a bitmap face, by composition, or from a fallback font."""

import unicodedata
import warnings
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
import pygame

from ecsarcade.frontend.drawing.cache import PixelCache
from ecsarcade.frontend.drawing.hangul import Mask, hangul_mask, is_hangul

CAP_HEIGHT = 7
_ADVANCES = {"arcade": 8, "small": 6}
_LOOKALIKES = str.maketrans(
    "\u2018\u2019\u201c\u201d\u2013\u2212\u00a0\t►◄❤\u03bc✔«»", "''\"\"--  ▶◀♥µ✓<>"
)
_ACCENTS = {
    "\u0300": ".##.. ..##.",
    "\u0301": "..##. .##..",
    "\u0302": ".###. ##.##",
    "\u0303": ".##.# #.##.",
    "\u0304": "..... #####",
    "\u0306": "#...# .###.",
    "\u0307": "..... ..##.",
    "\u0308": "..... ##.##",
    "\u030a": ".###. .#.#. .###.",
    "\u030b": ".#..# #..#.",
    "\u030c": "##.## .###.",
}
_HOOKS = {"\u0327": "..##. .##..", "\u0328": "..##. ...##"}
_IN_NO_FONT = "\u0378"  # unassigned: it prints as a font's sign for a missing character
_SYSTEM_FONTS = (
    "notosanscjkjp", "notosanscjksc", "microsoftyahei", "yugothic", "msgothic", "pingfangsc",
    "hiraginosans", "arialunicodems", "wenquanyizenhei", "droidsansfallback", "notosans",
    "segoeui", "segoeuisymbol", "dejavusans",
)  # fmt: skip


class Glyph(NamedTuple):
    mask: Mask
    top: int  # from the top of a capital letter
    advance: int


_glyphs: PixelCache[Glyph] = PixelCache(4_000_000)


def glyph(char: str, font: str, scale: int) -> Glyph:
    key = (char, font, scale)
    found = _glyphs.get(key)
    if found is None:
        found = _make_glyph(char.translate(_LOOKALIKES), font, scale)
        _glyphs.put(key, found, (found.mask.size, 1))
    return found


def _make_glyph(char: str, font: str, scale: int) -> Glyph:
    if is_hangul(char):
        mask = hangul_mask(char, scale)
        return Glyph(mask, (CAP_HEIGHT * scale - len(mask)) // 2, mask.shape[1] + scale)
    if char == " " or unicodedata.category(char)[0] in "CZ":
        return Glyph(np.zeros((0, 0), np.bool_), 0, _ADVANCES[font] * scale if char == " " else 0)
    small = _bitmap(char, font) or _accented(char, font) or _bitmap(char, "arcade")
    if small is None:
        return _fallback(char, scale) or glyph("□", font, scale)
    mask = small.mask.repeat(scale, axis=0).repeat(scale, axis=1)
    return Glyph(mask, small.top * scale, small.advance * scale)


def _parse(rows: str) -> Mask:
    return np.array([[pixel == "#" for pixel in row] for row in rows.split()], np.bool_)


@cache
def _face(font: str) -> dict[str, str]:
    text = files(__package__).joinpath("faces", f"{font}.txt").read_text(encoding="utf-8")
    return {line[0]: line[2:] for line in text.splitlines()}


def _bitmap(char: str, font: str) -> Glyph | None:
    rows = _face(font).get(char)
    return Glyph(_parse(rows), 0, _ADVANCES[font]) if rows else None


def _accented(char: str, font: str) -> Glyph | None:
    letter, *marks = list(unicodedata.normalize("NFD", char))
    base = _bitmap("\u0131" if letter == "i" else letter, font)
    if base is None or len(marks) != 1 or marks[0] not in _ACCENTS | _HOOKS:
        return None
    mark, room = _parse((_ACCENTS | _HOOKS)[marks[0]]), 3
    mask = np.zeros((room + CAP_HEIGHT + 2, base.mask.shape[1]), np.bool_)
    mask[room : room + len(base.mask)] = base.mask
    row = room + CAP_HEIGHT if marks[0] in _HOOKS else int(base.mask.any(axis=1).argmax())
    left = (mask.shape[1] - mark.shape[1]) // 2
    mask[row : row + len(mark), left : left + mark.shape[1]] |= mark
    return Glyph(mask, -room, base.advance)


def _fallback_font(name: str | None, size: int) -> pygame.font.Font | None:
    """Opened afresh, since a font dies when pygame quits. The glyphs are what is kept."""
    pygame.font.init()
    if name is None:
        return pygame.font.Font(None, round(size * 1.4))  # pygame shrinks its own font
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # a machine with no font list is no fault
        path = pygame.font.match_font(name)
    try:
        return pygame.font.Font(path, size) if path else None
    except (OSError, pygame.error):
        return None


def _fallback(char: str, scale: int) -> Glyph | None:
    for name in (None, *_SYSTEM_FONTS):
        font = _fallback_font(name, max(12, 10 * scale))
        if font is None or not font.size(char)[0]:
            continue
        mask = _printed(font, char)
        if not np.array_equal(mask, _printed(font, _IN_NO_FONT)):
            inked = np.flatnonzero(mask.any(axis=1))
            first, last = (int(inked[0]), int(inked[-1]) + 1) if len(inked) else (0, 0)
            top = CAP_HEIGHT * scale - font.get_ascent() + first
            return Glyph(mask[first:last], top, mask.shape[1] + scale // 2)
    return None


def _printed(font: pygame.font.Font, char: str) -> Mask:
    return pygame.surfarray.array_alpha(font.render(char, True, "white")).T > 110
