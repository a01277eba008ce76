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


def hex_color(red: float, green: float, blue: float) -> str:
    return f"#{_byte(red):02x}{_byte(green):02x}{_byte(blue):02x}"


def code_of(color: str) -> float:
    """The number 0xRRGGBB."""
    return float(int.from_bytes(rgb(color)))


def of_code(code: float) -> str:
    return f"#{int(code):06x}"


def _byte(channel: float) -> int:
    return 0 if channel <= 0 else round(channel) if channel < 255 else 255


def blended(start: str, end: str, part: float) -> str:
    """The colour part of the way from one to another."""
    (red, green, blue), (to_red, to_green, to_blue) = rgb(start), rgb(end)
    return hex_color(
        red + (to_red - red) * part,
        green + (to_green - green) * part,
        blue + (to_blue - blue) * part,
    )
