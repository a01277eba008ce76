"""The pixels of one character of a built-in font: from its bitmap face, or by composition."""

import unicodedata
from functools import cache
from importlib.resources import files
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ecsarcade.frontend.drawing.cache import PixelCache
from ecsarcade.frontend.drawing.hangul import hangul_mask, is_hangul

Coverage: TypeAlias = NDArray[np.uint8]  # rows of pixels, from 0, clear, to 255

EM, CAP_HEIGHT, LINE_HEIGHT = 8, 7, 12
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


class Glyph(NamedTuple):
    mask: Coverage
    top: int  # from the baseline, so mostly below 0
    advance: int


_glyphs: PixelCache[Glyph] = PixelCache(4_000_000)


def glyph(char: str, font: str, scale: int) -> Glyph:
    key = (char, font, scale)
    found = _glyphs.get(key)
    if found is None:
        found = _make_glyph(char.translate(_LOOKALIKES), font, scale)
        _glyphs.put(key, found, (found.mask.size, 1))
    return found


def is_built_in(char: str) -> bool:
    """Whether `glyph` gives something other than the sign for a missing character."""
    char = char.translate(_LOOKALIKES)
    return is_hangul(char) or _is_blank(char) or _unscaled(char, "arcade") is not None


def _is_blank(char: str) -> bool:
    return unicodedata.category(char)[0] in "CZ" or "\ufe00" <= char <= "\ufe0f"


def _make_glyph(char: str, font: str, scale: int) -> Glyph:
    if is_hangul(char):
        mask = hangul_mask(char, scale) * np.uint8(255)
        return Glyph(mask, (-CAP_HEIGHT * scale - len(mask)) // 2, mask.shape[1] + scale)
    if _is_blank(char):
        return Glyph(np.zeros((0, 0), np.uint8), 0, _ADVANCES[font] * scale if char == " " else 0)
    small = _unscaled(char, font)
    if small is None:
        return glyph("□", font, scale)
    mask = small.mask.repeat(scale, axis=0).repeat(scale, axis=1)
    return Glyph(mask, small.top * scale, small.advance * scale)


def _unscaled(char: str, font: str) -> Glyph | None:
    return _bitmap(char, font) or _accented(char, font) or _bitmap(char, "arcade")


def _parse(rows: str) -> Coverage:
    return np.array([[255 * (pixel == "#") for pixel in row] for row in rows.split()], np.uint8)


@cache
def _face(font: str) -> dict[str, str]:
    text = files(__package__).joinpath("faces", f"{font}.txt").read_text(encoding="utf-8")
    return {line[0]: line[2:] for line in text.splitlines()}


def _bitmap(char: str, font: str) -> Glyph | None:
    rows = _face(font).get(char)
    return Glyph(_parse(rows), -CAP_HEIGHT, _ADVANCES[font]) if rows else None


def _accented(char: str, font: str) -> Glyph | None:
    letter, *marks = list(unicodedata.normalize("NFD", char))
    base = _bitmap("\u0131" if letter == "i" else letter, font)
    if base is None or len(marks) != 1 or marks[0] not in _ACCENTS | _HOOKS:
        return None
    mark, room = _parse((_ACCENTS | _HOOKS)[marks[0]]), 3
    mask = np.zeros((room + CAP_HEIGHT + 2, base.mask.shape[1]), np.uint8)
    mask[room : room + len(base.mask)] = base.mask
    row = room + CAP_HEIGHT if marks[0] in _HOOKS else int(base.mask.any(axis=1).argmax())
    left = (mask.shape[1] - mark.shape[1]) // 2
    mask[row : row + len(mark), left : left + mark.shape[1]] |= mark
    return Glyph(mask, -room - CAP_HEIGHT, base.advance)
