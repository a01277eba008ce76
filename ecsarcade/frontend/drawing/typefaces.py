"""Text from font files: a game's own, pygame's and the system's."""

import string
import unicodedata
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np
import pygame

from ecsarcade.frontend.drawing.glyphs import Coverage
from ecsarcade.frontend.drawing.picture import alphas_of
from ecsarcade.presentation.fonts import FontFile
from ecsarcade.schema.errors import ContentError

#: A game's font, or the name of one of the system's.
Source: TypeAlias = FontFile | str

_PYGAME = "pygame"
_SYSTEM_FONTS = (
    "notosanscjkjp", "notosanscjksc", "microsoftyahei", "yugothic", "msgothic",
    "pingfangsc", "hiraginosans", "arialunicodems", "wenquanyizenhei", "droidsansfallback",
    "notosans", "notosansarabic", "notosanshebrew", "segoeui", "segoeuisymbol", "dejavusans",
    "arial",
)  # fmt: skip

#: The ISO 15924 code of each script that needs shaping or kerning, by how its letters' names start.
_SCRIPTS = {
    "LATIN": "Latn", "GREEK": "Grek", "CYRILLIC": "Cyrl", "HEBREW": "Hebr", "ARABIC": "Arab",
    "SYRIAC": "Syrc", "THAANA": "Thaa", "NKO": "Nkoo", "DEVANAGARI": "Deva", "BENGALI": "Beng",
    "GURMUKHI": "Guru", "GUJARATI": "Gujr", "ORIYA": "Orya", "TAMIL": "Taml", "TELUGU": "Telu",
    "KANNADA": "Knda", "MALAYALAM": "Mlym", "SINHALA": "Sinh", "THAI": "Thai", "LAO": "Laoo",
    "TIBETAN": "Tibt", "MYANMAR": "Mymr", "KHMER": "Khmr",
}  # fmt: skip
_IN_NO_FONT = "\u0378"  # unassigned: it prints as a font's sign for a missing character
_PROBE_SIZE = 24
#: A character is drawn only if it fits in this many times the size, each way.
_LARGEST_GLYPH = 6
_MOST_PIXELS = 4_096 * 2_048


class Printed(NamedTuple):
    mask: Coverage
    baseline: int  # the row under the letters


def script_of(char: str) -> str:
    """Empty for what scripts share, such as digits, spaces and accents."""
    return _SCRIPTS.get(unicodedata.name(char, "").partition(" ")[0], "")


def fallback_for(char: str) -> Source | None:
    """pygame's font has only a few letters of most scripts, which would not join with the rest."""
    is_european = script_of(char) in ("", "Latn", "Grek", "Cyrl")
    sources = (_PYGAME, *_SYSTEM_FONTS) if is_european else (*_SYSTEM_FONTS, _PYGAME)
    return next((source for source in sources if has_glyph(source, char)), None)


class Typeface:
    """A font at one size. Do not keep it: it holds its file open, and dies when pygame quits."""

    def __init__(self, source: Source, size: int) -> None:
        self._source, self._size = source, size
        pygame.font.init()
        with _blamed_on(source):
            if source == _PYGAME:
                self._font = pygame.font.Font(None, round(size * 1.4))  # pygame shrinks its own
            else:
                path = source.path if isinstance(source, FontFile) else _installed(source)
                self._font = pygame.font.Font(path, size)
            # pygame keeps quiet about a font that did not open. This raises; other calls crash.
            self._font.size(" ")

    @property
    def cap_height(self) -> int:
        with _blamed_on(self._source):
            (metrics,) = self._font.metrics("H") if has_glyph(self._source, "H") else (None,)
        is_sound = metrics and 0 < metrics[3] <= 2 * self._size
        return metrics[3] if metrics and is_sound else max(1, round(0.7 * self._size))

    @property
    def line_height(self) -> int:
        return min(max(self._font.get_linesize(), self._size), 3 * self._size)

    def width(self, text: str, script: str = "", is_reversed: bool = False) -> int:
        """0 if it is too large to print."""
        with _blamed_on(self._source):
            self._font.set_script(script or "Latn")
            self._font.set_direction(pygame.DIRECTION_RTL if is_reversed else pygame.DIRECTION_LTR)
            width, height = self._font.size(text)
        largest = _LARGEST_GLYPH * self._size
        fits = height <= largest and width <= largest * len(text) and width * height <= _MOST_PIXELS
        return max(width, 0) if fits else 0

    def print(self, text: str, script: str = "", is_reversed: bool = False) -> Printed:
        """Kerned and joined, and without the clear rows above and below."""
        if not self.width(text, script, is_reversed):
            return Printed(np.zeros((0, 0), np.uint8), 0)
        mask = self._render(text)
        rows = np.flatnonzero(mask.any(axis=1))
        first, last = (int(rows[0]), int(rows[-1]) + 1) if len(rows) else (0, 0)
        baseline = self._font.get_ascent() + (self._pushed_down(text, mask) if len(rows) else 0)
        return Printed(mask[first:last], baseline - first if len(rows) else 0)

    def _render(self, text: str) -> Coverage:
        with _blamed_on(self._source):
            return alphas_of(self._font.render(text, True, "white"))

    def _pushed_down(self, text: str, mask: Coverage) -> int:
        """pygame lowers a line to make room for high accents, and does not say how far.

        Its underline moves with it, so that is compared with the underline of a lone space.
        """
        if not mask[:2].any():
            return 0
        self._font.underline = True
        try:
            lined = self._render(text), self._render(" ") if self._font.size(" ")[0] else mask
        finally:
            self._font.underline = False
        moved, usual = (np.flatnonzero((each == 255).all(axis=1)) for each in lined)
        return max(0, int(moved[-1] - usual[-1])) if len(moved) and len(usual) else 0


@lru_cache(maxsize=50_000)
def has_glyph(source: Source, char: str) -> bool:
    """pygame has no call for this, so the character is compared with a missing one."""
    if isinstance(source, str) and source != _PYGAME and _installed(source) is None:
        return False
    try:
        face, missing = _probe(source)
        mask = face.print(char).mask
    except (pygame.error, OSError):  # one of the system's
        return False
    if char.isspace():
        return bool(mask.shape[1]) and not len(mask)
    return bool(len(mask)) and not np.array_equal(_trimmed(mask), missing)


@cache
def _probe(source: Source) -> tuple[Typeface, Coverage]:
    face = Typeface(source, _PROBE_SIZE)
    return face, _trimmed(face.print(_IN_NO_FONT).mask)


def close_probed_fonts() -> None:
    """`has_glyph` leaves its fonts open for the next character of the same text."""
    _probe.cache_clear()


def try_font(font: FontFile) -> None:
    """Raises `ContentError` if the font cannot be opened, or its commonest letters drawn."""
    face = Typeface(font, _PROBE_SIZE)
    for char in string.ascii_letters + string.digits + string.punctuation:
        face.print(char)


def _trimmed(mask: Coverage) -> Coverage:
    return mask[:, mask.any(axis=0)]


@cache
def _installed(name: str) -> str | None:
    with warnings.catch_warnings(action="ignore"):  # a machine with no font list is no fault
        return pygame.font.match_font(name)


@contextmanager
def _blamed_on(source: Source) -> Iterator[None]:
    try:
        yield
    except (pygame.error, OSError, ValueError):
        if not isinstance(source, FontFile):
            raise
        message = f"'{source.path.name}' is damaged, and cannot be drawn; copy it again"
        raise ContentError.at(source.place, message) from None
