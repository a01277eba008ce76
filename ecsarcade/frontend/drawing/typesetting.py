"""Breaks text into lines, and each line into runs of one font, script and direction."""

import bisect
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ecsarcade.frontend.drawing.bidi import levels_of, visual_order
from ecsarcade.frontend.drawing.glyphs import CAP_HEIGHT, EM, LINE_HEIGHT, Glyph, glyph, is_built_in
from ecsarcade.frontend.drawing.typefaces import (
    Source,
    Typeface,
    fallback_for,
    has_glyph,
    script_of,
)
from ecsarcade.presentation.fonts import Font, FontFile

_MIRRORED = str.maketrans("()[]{}<>«»", ")(][}{><»«")
_JOINERS = "\u200c\u200d"
_VARIATION_SELECTORS = range(0xFE00, 0xFE10)
#: A line holds no more characters than if each took this share of the size, however thin they are.
_THINNEST = 1 / 8


class _Run(NamedTuple):
    text: str
    source: Source | None  # None is the built-in font
    script: str
    level: int


class Typesetter:
    """Sets one text. The size of a built-in font is a multiple of `EM`."""

    def __init__(self, font: Font, size: int) -> None:
        self._font, self._size = font, size
        self._faces: dict[Source, Typeface] = {}
        if isinstance(font, FontFile):
            self._pixel_font, self._scale = "arcade", max(1, round(size / 10))
            self.cap_height, self.line_height = (
                self._face(font).cap_height,
                self._face(font).line_height,
            )
            #: What follows the last character of a line, and is clear.
            self.gap = 0
        else:
            self._pixel_font, self._scale = font, size // EM
            self.cap_height, self.line_height = CAP_HEIGHT * self._scale, LINE_HEIGHT * self._scale
            self.gap = self._scale

    def lines(self, text: str, wrap: float, widest: int) -> Iterator[list[Glyph]]:
        """Break at line ends and, past `wrap`, at the last space or else inside the word.

        A line that is not broken ends with the first character that passes `widest`.
        """
        wraps = 0 < wrap <= widest
        room, longest = (
            (wrap + self.gap if wraps else widest),
            int(widest / (_THINNEST * self._size)),
        )
        for rest in text.removesuffix("\n").split("\n"):
            levels = levels_of(rest)
            while (count := self._fitting(rest[:longest], levels, room)) < len(rest) and wraps:
                space = rest.rfind(" ", 0, count + 1)
                end, start = (space, space + 1) if space >= 0 else (count, count)
                yield self._set(rest[:end], levels)
                rest, levels = rest[start:], levels[start:]
            yield self._set(rest[: count + 1], levels)

    def _fitting(self, text: str, levels: list[int], room: float) -> int:
        """How many characters fit, or 1. Runs are measured whole, as letters kern and join."""

        def is_too_wide(count: int) -> bool:
            return sum(map(self._width, self._runs(text[:count], levels))) > room

        fits, tried = 0, min(32, len(text))
        while not is_too_wide(tried):
            if tried == len(text):
                return tried
            fits, tried = tried, min(2 * tried, len(text))
        return max(1, bisect.bisect(range(tried), False, fits + 1, key=is_too_wide) - 1)

    def _runs(self, text: str, levels: list[int]) -> list[_Run]:
        if isinstance(self._font, str) and text.isascii() and not any(levels[: len(text)]):
            return [_Run(text, None, "", 0)]
        runs: list[_Run] = []
        for char, level in zip(text, levels, strict=False):
            last = runs[-1] if runs else _Run("", None, "", -1)
            source, script = _source_and_script(char, self._font)
            if last.source and source != last.source and _clings(char, last.source):
                source = last.source
            changes_script = script and last.script and script != last.script
            if (source, level) != (last.source, last.level) or changes_script:
                runs.append(_Run(char, source, script, level))
            else:
                runs[-1] = _Run(last.text + char, source, script or last.script, level)
        return runs

    def _set(self, text: str, levels: list[int]) -> list[Glyph]:
        runs = self._runs(text, levels)
        order = visual_order([run.level for run in runs])
        return [each for index in order for each in self._glyphs(runs[index])]

    def _width(self, run: _Run) -> int:
        if run.source is None and run.text.isascii() and run.text.isprintable():
            return len(run.text) * glyph(" ", self._pixel_font, self._scale).advance
        if run.source is None:
            return sum(glyph(char, self._pixel_font, self._scale).advance for char in run.text)
        return self._face(run.source).width(run.text, run.script, run.level % 2 == 1) + self.gap

    def _glyphs(self, run: _Run) -> list[Glyph]:
        is_reversed = run.level % 2 == 1
        if run.source is None:
            text = run.text[::-1].translate(_MIRRORED) if is_reversed else run.text
            return [glyph(char, self._pixel_font, self._scale) for char in text]
        mask, baseline = self._face(run.source).print(run.text, run.script, is_reversed)
        if isinstance(self._font, FontFile) and self._font.pixel_size:
            mask = (mask > 110) * np.uint8(255)
        return [Glyph(mask, -baseline, mask.shape[1] + self.gap)]

    def _face(self, source: Source) -> Typeface:
        if source not in self._faces:
            is_beside_built_in = isinstance(self._font, str)
            size = max(12, 10 * self._scale) if is_beside_built_in else self._size
            self._faces[source] = Typeface(source, size)
        return self._faces[source]


@lru_cache(maxsize=20_000)
def _source_and_script(char: str, font: Font) -> tuple[Source | None, str]:
    is_unseen = unicodedata.category(char) in ("Cc", "Cf", "Cs", "Cn", "Zl", "Zp")
    if is_unseen or ord(char) in _VARIATION_SELECTORS:
        return None, ""
    if isinstance(font, FontFile) and has_glyph(font, char):
        return font, script_of(char)
    if (isinstance(font, str) or font.pixel_size) and is_built_in(char):
        return None, ""
    source = fallback_for(char)
    return source, script_of(char) if source else ""


def _clings(char: str, source: Source) -> bool:
    """Whether it must be shaped together with the letter before it."""
    return char in _JOINERS or (unicodedata.category(char)[0] == "M" and has_glyph(source, char))
