"""The direction of each character of a paragraph, by Unicode's bidirectional algorithm.

The marks LRM and RLM count. The codes that embed, override or isolate are passed over.
"""

import itertools
from collections.abc import Iterator
from unicodedata import bidirectional

_KNOWN = {"L", "R", "AL", "EN", "AN", "ES", "ET", "CS", "NSM"}
_STRONG = ("L", "R", "AL")
_OPENERS = {")": "(", "]": "[", "}": "{"}
_DEEPEST = 63


def levels_of(paragraph: str) -> list[int]:
    """Odd levels run right to left, and a higher level lies within a lower one."""
    if paragraph.isascii():
        return [0] * len(paragraph)
    kinds = [bidirectional(char) for char in paragraph]
    if {"R", "AL", "AN"}.isdisjoint(kinds):
        return [0] * len(paragraph)
    base = "L" if next((kind for kind in kinds if kind in _STRONG), "L") == "L" else "R"
    kinds = [kind if kind in _KNOWN else "NSM" if kind == "BN" else "ON" for kind in kinds]
    _resolve_weak(kinds, base)
    _resolve_brackets(paragraph, kinds, base)
    for start, end in _stretches(kinds, "ON"):
        before = _side(kinds[start - 1]) if start else base
        after = _side(kinds[end]) if end < len(kinds) else base
        kinds[start:end] = [before if before == after else base] * (end - start)
    return [1 if kind == "R" else 0 if kind == base else 2 for kind in kinds]


def visual_order(levels: list[int]) -> list[int]:
    """The positions of a line's parts, from left to right."""
    order = list(range(len(levels)))
    for level in range(max(levels, default=0), 0, -1):
        for start, end in _stretches(["in" if each >= level else "" for each in levels], "in"):
            order[start:end] = reversed(order[start:end])
    return order


def _side(kind: str) -> str:
    """To the neutrals around them, numbers count as right to left."""
    return "L" if kind == "L" else "R"


def _stretches(kinds: list[str], wanted: str) -> Iterator[tuple[int, int]]:
    start = 0
    for kind, run in itertools.groupby(kinds.copy()):
        end = start + len(list(run))
        if kind == wanted:
            yield start, end
        start = end


def _resolve_weak(kinds: list[str], base: str) -> None:
    """Marks follow their letter, and signs and separators join their number."""
    strong = base
    for index, kind in enumerate(kinds):
        strong = kind if kind in _STRONG else strong
        if kind == "NSM":
            kinds[index] = kinds[index - 1] if index else base
        elif kind == "AL":
            kinds[index] = "R"
        elif kind == "EN" and strong == "AL":
            kinds[index] = "AN"
    for index in range(1, len(kinds) - 1):
        before, kind, after = kinds[index - 1 : index + 2]
        if before == after and (before, kind) in (("EN", "ES"), ("EN", "CS"), ("AN", "CS")):
            kinds[index] = before
    for start, end in _stretches(kinds, "ET"):
        if "EN" in kinds[max(0, start - 1) : end + 1]:
            kinds[start:end] = ["EN"] * (end - start)
    strong = base
    for index, kind in enumerate(kinds):
        strong = kind if kind in _STRONG else strong
        if kind in ("ES", "ET", "CS"):
            kinds[index] = "ON"
        elif kind == "EN" and strong == "L":
            kinds[index] = "L"


def _resolve_brackets(paragraph: str, kinds: list[str], base: str) -> None:
    """The two brackets of a pair go the same way."""
    for start, end in _bracket_pairs(paragraph):
        inside = {_side(kind) for kind in set(kinds[start:end]) - {"ON"}}
        if inside:
            earlier = (_side(kinds[i]) for i in range(start - 1, -1, -1) if kinds[i] != "ON")
            kinds[start] = kinds[end] = base if base in inside else next(earlier, base)


def _bracket_pairs(paragraph: str) -> list[tuple[int, int]]:
    pairs = []
    opened: list[int] = []
    for index, char in enumerate(paragraph):
        if char in _OPENERS.values():
            if len(opened) == _DEEPEST:
                break
            opened.append(index)
        elif char in _OPENERS:
            depth = "".join(paragraph[at] for at in opened).rfind(_OPENERS[char])
            if depth >= 0:
                pairs.append((opened[depth], index))
                del opened[depth:]
    return sorted(pairs)
