"""Hangul syllables, composed from jamo strokes at any size."""

from functools import lru_cache
from itertools import pairwise
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Mask: TypeAlias = NDArray[np.bool_]
Stroke: TypeAlias = tuple[tuple[float, float], ...]
Box: TypeAlias = tuple[float, float, float, float]

# Strokes run along the centre lines of a grid with this many steps across and down.
_ACROSS, _DOWN = 11, 12

_INITIALS = "ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ"
_VOWELS = "ㅏㅐㅑㅒㅓㅔㅕㅖㅗㅘㅙㅚㅛㅜㅝㅞㅟㅠㅡㅢㅣ"
_FINALS = " ㄱㄲㄳㄴㄵㄶㄷㄹㄺㄻㄼㄽㄾㄿㅀㅁㅂㅄㅅㅆㅇㅈㅊㅋㅌㅍㅎ"

# Each word is a line through points "xy" of a box that runs from 0 to 8 both ways.
_CONSONANTS = {
    "ㄱ": "00-80-88",
    "ㄴ": "00-08-88",
    "ㄷ": "80-00-08-88",
    "ㄹ": "00-80-84-04-08-88",
    "ㅁ": "00-80-88-08-00",
    "ㅂ": "00-08-88-80 04-84",
    "ㅅ": "40-43-08 43-88",
    "ㅇ": "20-60-82-86-68-28-06-02-20",
    "ㅈ": "00-80 40-43-08 43-88",
    "ㅊ": "40-44-08 02-82 44-88",
    "ㅋ": "00-80-88 04-84",
    "ㅌ": "80-00-08-88 04-84",
    "ㅍ": "00-80 08-88 20-28 60-68",
    "ㅎ": "40-42 02-82 24-64-86-68-28-06-24",
}
_SLANTED_KIYEOK = {"ㄱ": "00-80-83-65-18", "ㅋ": "00-80-84-66-18 03-83"}
_PAIRS = {
    "ㄲ": "ㄱㄱ", "ㄸ": "ㄷㄷ", "ㅃ": "ㅂㅂ", "ㅆ": "ㅅㅅ", "ㅉ": "ㅈㅈ", "ㄳ": "ㄱㅅ",
    "ㄵ": "ㄴㅈ", "ㄶ": "ㄴㅎ", "ㄺ": "ㄹㄱ", "ㄻ": "ㄹㅁ", "ㄼ": "ㄹㅂ", "ㄽ": "ㄹㅅ",
    "ㄾ": "ㄹㅌ", "ㄿ": "ㄹㅍ", "ㅀ": "ㄹㅎ", "ㅄ": "ㅂㅅ",
}  # fmt: skip
_COMPOUND_VOWELS = {
    "ㅘ": "ㅗㅏ", "ㅙ": "ㅗㅐ", "ㅚ": "ㅗㅣ", "ㅝ": "ㅜㅓ", "ㅞ": "ㅜㅔ", "ㅟ": "ㅜㅣ",
    "ㅢ": "ㅡㅣ",
}  # fmt: skip
# An upright vowel: where its stems stand, where its ticks run from and to, and how many ticks.
_UPRIGHT = {
    "ㅏ": ((9,), (9, 11), 1),
    "ㅐ": ((8, 11), (8, 11), 1),
    "ㅑ": ((9,), (9, 11), 2),
    "ㅒ": ((8, 11), (8, 11), 2),
    "ㅓ": ((10,), (8, 10), 1),
    "ㅔ": ((9, 11), (7, 9), 1),
    "ㅕ": ((10,), (8, 10), 2),
    "ㅖ": ((9, 11), (7, 9), 2),
    "ㅣ": ((10,), (10, 10), 0),
}
# A lying vowel: which way its ticks point, and how many.
_LYING = {"ㅗ": (-1, 1), "ㅛ": (-1, 2), "ㅜ": (1, 1), "ㅠ": (1, 2), "ㅡ": (0, 0)}


def is_hangul(char: str) -> bool:
    return "가" <= char <= "힣" or "ㄱ" <= char <= "ㅣ"


def hangul_mask(char: str, scale: int) -> Mask:
    """The pixels of a syllable or a lone jamo, with strokes `scale` thick."""
    if char in _VOWELS:
        return _initial_and_vowel("", char, False, scale)
    if char <= "ㅣ":
        return _rasterise(_consonant(char, (1, 2, 9, 10)), scale)
    rest, final = divmod(ord(char) - ord("가"), len(_FINALS))
    initial, vowel = divmod(rest, len(_VOWELS))
    mask = _initial_and_vowel(_INITIALS[initial], _VOWELS[vowel], final > 0, scale)
    return mask | _final(_FINALS[final], scale) if final else mask


@lru_cache(maxsize=128)
def _final(jamo: str, scale: int) -> Mask:
    if jamo == "ㄴ":
        return _rasterise(_consonant(jamo, (2, 9, 10, 12)), scale)
    if jamo in _PAIRS:
        return _rasterise(_consonant(jamo, (1, 8, 11, 12)), scale)
    return _rasterise(_consonant(jamo, (3, 8, 9, 12) if jamo in "ㅇㅎ" else (2, 8, 10, 12)), scale)


@lru_cache(maxsize=128)
def _initial_and_vowel(initial: str, vowel: str, has_final: bool, scale: int) -> Mask:
    if vowel in _UPRIGHT:
        strokes = _beside(initial, vowel, has_final)
    elif vowel in _LYING:
        strokes = _above(initial, vowel, has_final)
    else:
        strokes = _in_corner(initial, vowel, has_final)
    return _rasterise(strokes, scale)


def _beside(initial: str, vowel: str, has_final: bool) -> list[Stroke]:
    right = 5 if vowel in "ㅔㅖ" and initial not in _PAIRS else 6
    if has_final:
        box, bottom, middle, gap = (0, 0, right, 6 if initial in "ㅊㅎㄹㅌ" else 5), 6, 3, 1
    else:
        box, bottom, middle, gap = (0, 1, right, 9), 12, 5, 2
    return _consonant(initial, box, slanted=True) + _upright(vowel, bottom, middle, gap)


def _above(initial: str, vowel: str, has_final: bool) -> list[Stroke]:
    left, right = (1, 10) if initial in _PAIRS else (2, 9) if initial != "ㅎ" else (2, 8)
    bottom, bar, tick = _lying_heights(initial, vowel, has_final)
    ticks = ((), (5,), (3, 8))[_LYING[vowel][1]]
    return _consonant(initial, (left, 0, right, bottom)) + _lying(bar, tick, ticks, _ACROSS)


def _in_corner(initial: str, vowel: str, has_final: bool) -> list[Stroke]:
    lying, upright = list(_COMPOUND_VOWELS[vowel])
    bottom, bar, tick = _lying_heights(initial, lying, has_final)
    middle = bar + (1 if has_final else 2) if lying == "ㅜ" else 3 if has_final else 6
    reach = 6 if upright in "ㅐㅔ" else 7
    return (
        _consonant(initial, (0, 0, 6, bottom))
        + _lying(bar, tick, (3,) * _LYING[lying][1], reach)
        + _upright(upright, 7 if has_final else 12, middle, 0)
    )


def _lying_heights(initial: str, vowel: str, has_final: bool) -> tuple[int, int, int]:
    """Where the initial ends, the vowel's bar lies, and its ticks end."""
    way = _LYING[vowel][0]
    if not has_final:
        return {-1: (6, 11, 8), 0: (7, 11, 11), 1: (5, 8, 12)}[way]
    bottom = 4 if initial in "ㄹㅂㅃㅊㅋㅌㅎ" or way == 0 else 3
    return (bottom, 6, bottom + 1) if way <= 0 else (bottom, bottom + 2, 7)


def _lying(bar: int, tick: int, ticks: tuple[int, ...], reach: int) -> list[Stroke]:
    return [((0, bar), (reach, bar)), *(((x, bar), (x, tick)) for x in ticks)]


def _upright(vowel: str, bottom: int, middle: int, gap: int) -> list[Stroke]:
    stems, (start, end), count = _UPRIGHT[vowel]
    heights = ((), (middle,), (middle - gap, middle + gap))[count]
    return [*(((x, 0), (x, bottom)) for x in stems), *(((start, y), (end, y)) for y in heights)]


def _consonant(jamo: str, box: Box, *, slanted: bool = False) -> list[Stroke]:
    if not jamo:
        return []
    left, top, right, bottom = box
    if jamo in _PAIRS:
        width = (right - left - 2) // 2
        first = _consonant(_PAIRS[jamo][0], (left, top, left + width, bottom))
        return first + _consonant(_PAIRS[jamo][1], (right - width, top, right, bottom))
    lines = _SLANTED_KIYEOK.get(jamo, _CONSONANTS[jamo]) if slanted else _CONSONANTS[jamo]
    across, down = (right - left) / 8, (bottom - top) / 8
    return [
        tuple((left + int(p[0]) * across, top + int(p[1]) * down) for p in line.split("-"))
        for line in lines.split()
    ]


def _rasterise(strokes: list[Stroke], scale: int) -> Mask:
    width, height = max(_ACROSS, 9 * scale), max(_DOWN, 10 * scale)
    mask = np.zeros((height + scale, width + scale), np.bool_)
    for stroke in strokes:
        points = [
            (int(x * width / _ACROSS + 0.5), int(y * height / _DOWN + 0.5)) for x, y in stroke
        ]
        for (x0, y0), (x1, y1) in pairwise(points):
            steps = max(abs(x1 - x0), abs(y1 - y0), 1)
            for step in range(steps + 1):
                x = x0 + round((x1 - x0) * step / steps)
                y = y0 + round((y1 - y0) * step / steps)
                mask[y : y + scale, x : x + scale] = True
    return mask
