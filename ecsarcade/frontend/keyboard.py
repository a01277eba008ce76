"""What is printed on the player's keys. Content and settings name a key by its place."""

import unicodedata
from collections.abc import Callable
from itertools import pairwise

import pygame

from ecsarcade.gameplay.inputs import KEYS, ROWS, SIGNS, us_caption
from ecsarcade.gameplay.inputs import US_CHARACTERS as US_CHARACTERS

_ON_THE_LEFT = {SIGNS.get(b, b): SIGNS.get(a, a) for row in ROWS for a, b in pairwise(row)}
_KEYPAD = {f"keypad_{digit}": digit for digit in "0123456789"} | {
    "keypad_period": ".",
    "keypad_minus": "-",
    "keypad_plus": "+",
    "keypad_multiply": "*",
    "keypad_divide": "/",
}
_BY_PLACE = {KEYS[name]: character for name, character in _KEYPAD.items()} | {KEYS["space"]: " "}
#: From a key's place to the code of what it types, or 0. A host that knows the layout sets it.
layout: Callable[[int], int] | None = None


def key_code(name: str) -> int:
    """The code of what a key types in the layout that is in use."""
    return layout(KEYS[name]) if layout else 0


def caption(input_: str) -> str:
    """An input as a player is shown it."""
    if input_ not in US_CHARACTERS or input_.isdigit() or not _has_layout():
        return us_caption(input_)
    printed = _character(key_code(input_))
    if _script(_character(key_code("f"))) != "LATIN":
        # Such a keyboard has the Latin letters too. Other scripts are illegible at a cap's size.
        is_shown = _script(printed) in ("CYRILLIC", "GREEK")
        return US_CHARACTERS[input_].upper() + f"/{printed.upper()}" * is_shown
    if not printed:  # an accent, which types nothing by itself
        left = _ON_THE_LEFT.get(input_)
        return f"RIGHT OF {caption(left)}" if left else "LEFT OF 1"
    if printed == "i" and _character(key_code("i")) == "\u0131":
        return "İ"  # Turkish has two
    return printed.upper() if len(printed.upper()) == 1 else printed


def shortcut(input_: str) -> str:
    """The name of the US key that has this key's character, so that P pauses in any layout.

    A character that the layout lacks keeps its place.
    """
    if (
        input_ not in US_CHARACTERS
        or input_.isdigit()
        or _script(_character(key_code("f"))) != "LATIN"
    ):
        return input_
    printed = {name: _character(key_code(name)) for name in US_CHARACTERS}
    if printed[input_] in US_CHARACTERS.values():
        return SIGNS.get(printed[input_], printed[input_])
    return "" if US_CHARACTERS[input_] in printed.values() else input_


def typed(event: pygame.event.Event) -> str:
    """The character of a key press. The keypad has no other use, so Num Lock does not count."""
    if event.type != pygame.KEYDOWN:
        return ""
    return _BY_PLACE.get(event.scancode) or _character(event.key)


def _has_layout() -> bool:
    """None is known before a display is opened."""
    return bool(key_code("f"))


def _character(code: int) -> str:
    return chr(code) if ord(" ") < code < 0xD800 and chr(code).isprintable() else ""


def _script(character: str) -> str:
    return unicodedata.name(character, "").partition(" ")[0] if character else ""
