"""Colours: CSS names and "#rrggbb"."""

import re
from functools import lru_cache

import webcolors  # type: ignore[import-untyped, unused-ignore]

COLOR_NAMES: dict[str, str] = {
    **{name: webcolors.name_to_hex(name) for name in webcolors.names()},
    "rebeccapurple": "#663399",
}
HEX_COLOR = re.compile(r"#[0-9a-fA-F]{6}")


def is_color(text: str) -> bool:
    return text in COLOR_NAMES or HEX_COLOR.fullmatch(text) is not None


@lru_cache(maxsize=4096)
def rgb(color: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(COLOR_NAMES.get(color, color)[1:])
    return red, green, blue


def hex_color(*channels: float) -> str:
    return "#" + bytes(round(max(0.0, min(255.0, channel))) for channel in channels).hex()


def blended(start: str, end: str, part: float) -> str:
    """The colour part of the way from one to another."""
    return hex_color(*(a + (b - a) * part for a, b in zip(rgb(start), rgb(end), strict=True)))
