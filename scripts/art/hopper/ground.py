"""Soil, plants, ice, water, wind and darkness: the pictures that repeat or cover."""

import random
from typing import NamedTuple

from PIL import Image

from .sheet import Pen, sheet

WIDE = 64


class Land(NamedTuple):
    light: str
    turf: str
    soil: str
    dark: str
    pattern: str
    plants: str
    bloom: str


#: In the order of `scenery_frame` in land.yaml.
LANDS = [
    Land("#8fe860", "#38a03c", "#96603a", "#74462c", "pebbles", "bush tuft flower", "#ffffff"),
    Land("#ffc04a", "#d8702a", "#6e4430", "#523024", "pebbles", "bush tuft flower", "#ffe8b0"),
    Land("#b4dc6a", "#5c9850", "#8a5c58", "#6a4250", "pebbles", "reed tuft reed", "#7a4028"),
    Land("#ffe09a", "#e8aa5a", "#b85c38", "#94442e", "strata", "cactus stone", "#4a9a58"),
    Land("#ffffff", "#d4e6f8", "#5c6c98", "#485480", "pebbles", "fir stone", "#2c6468"),
    Land("#d4f078", "#7cb848", "#8c8c9c", "#6c6c84", "strata", "tuft flower stone", "#ff9ad0"),
    Land("#a890e0", "#6c58b0", "#4a3c74", "#342a58", "pebbles", "crystal stone", "#70f0e0"),
    Land("#a8c878", "#68905c", "#a09484", "#70665e", "bricks", "tuft bush flower", "#ffd83a"),
    Land("#78d0a8", "#3c9080", "#62748a", "#425066", "bricks", "tuft stone", "#ffffff"),
    Land("#98b050", "#587838", "#4c3c3c", "#362a32", "pebbles", "reed reed tuft", "#a05830"),
]


def _soil(pen: Pen, land: Land) -> None:
    """Eight rows of turf, sixteen that repeat, and two of underside."""
    dice = random.Random(land.soil)
    pen.rectangle([0, 0, WIDE, 25], land.soil)
    if land.pattern == "bricks":
        for course, y in enumerate((0, 8, 16)):
            pen.line([0, y + 7, WIDE, y + 7], land.dark)
            for x in range(course % 2 * 8, WIDE, 16):
                pen.line([x, y, x, y + 7], land.dark)
                pen.point((x + dice.randint(3, 13), y + dice.randint(2, 5)), land.dark)
    elif land.pattern == "strata":
        for x in range(0, WIDE, 8):
            for y, thickness in ((11, 1), (19, 0)):
                top = y + dice.randint(0, 1)
                pen.rectangle([x, top, x + 7, top + thickness], land.dark)
    else:
        for x in range(0, WIDE, 8):
            left, top = x + dice.randint(0, 3), dice.randint(8, 20)
            pen.ellipse([left, top, left + dice.randint(2, 4), top + dice.randint(1, 2)], land.dark)
    for x in range(0, WIDE, 2):
        depth = dice.randint(3, 5)
        pen.rectangle([x, 0, x + 1, depth + 1], land.dark)
        pen.rectangle([x, 0, x + 1, depth], land.turf)
    pen.rectangle([0, 0, WIDE, 1], land.light)
    pen.rectangle([0, 24, WIDE, 25], land.dark)


def _plant(pen: Pen, land: Land, kind: str, x: int) -> None:
    """It keeps within the 16 pixels from `x`, so the end of a bank never cuts it."""
    if kind == "bush":
        for left, top in ((0, 9), (7, 8), (3, 5)):
            pen.ellipse([x + left, top, x + left + 8, 18], land.turf)
            pen.line([x + left + 3, top + 1, x + left + 5, top + 1], land.light)
    elif kind == "tuft":
        for lean, top in ((-3, 12), (0, 10), (3, 11)):
            pen.line([x + 8 + lean // 2, 15, x + 8 + lean, top], land.turf)
    elif kind in ("flower", "reed"):
        for left, top in ((4, 10), (10, 8)) if kind == "flower" else ((4, 4), (8, 1), (12, 6)):
            pen.line([x + left, 15, x + left, top], land.turf)
            head = [-1, 0, 1, 1] if kind == "flower" else [0, 1, 1, 4]
            box = [x + left + head[0], top + head[1], x + left + head[2], top + head[3]]
            pen.rectangle(box, land.bloom)
    elif kind == "cactus":
        pen.rounded_rectangle([x + 6, 1, x + 9, 17], 1, land.bloom)
        pen.line([x + 2, 5, x + 2, 9, x + 12, 10, x + 12, 4], land.bloom, 2)
    elif kind == "fir":
        for top, half in ((6, 6), (0, 4)):
            pen.polygon([x + 8, top, x + 8 + half, top + 9, x + 8 - half, top + 9], land.bloom)
        pen.polygon([x + 8, 0, x + 9, 3, x + 7, 3], land.light)
    elif kind == "crystal":
        for left, top in ((3, 10), (7, 6), (11, 11)):
            pen.rounded_rectangle([x + left, top, x + left + 2, 17], 1, land.bloom)
    else:
        pen.ellipse([x + 3, 12, x + 11, 19], land.soil, land.dark)


def _plants(pen: Pen, land: Land) -> None:
    kinds = land.plants.split()
    for index, cell in enumerate((1, 3, 6, 7, 10, 13)):
        _plant(pen, land, kinds[index % len(kinds)], cell * 16)


def _marks(pen: Pen, kind: str) -> None:
    for side, x in (("left", 0), ("right", 15)):
        if kind in (side, "both"):
            pen.line([x, 0, x, 15], "#181428a0")
    for along in (2, 10):
        if kind == "rail":
            pen.line([along, 4, along + 3, 4], "#ffffff90")
        elif kind == "upright":
            pen.line([8, along, 8, along + 3], "#ffffff90")


def _ice(pen: Pen, _: None) -> None:
    pen.rectangle([0, 0, 31, 23], "#7cd0f0")
    for x, y in ((4, 14), (8, 14), (22, 21), (18, 7)):
        pen.line([x, y, x + 4, y - 4], "#c8f4ff")
    pen.rectangle([0, 0, 31, 2], "#b8f4ff")
    pen.line([0, 0, 31, 0], "#2c78c0")


def _waves(pen: Pen, frame: int) -> None:
    pen.rectangle([0, 4, 15, 23], "#3884d8")
    for x in range(16):
        top = (0, 0, 1, 2, 2, 2, 1, 0)[(x // 2 + frame * 2) % 8]
        pen.line([x, top, x, 4], "#70bcf4")
        pen.point((x, top), "white")


def _wind(pen: Pen, frame: int) -> None:
    """It blows to the right."""
    pen.rectangle([0, 0, 31, 31], "#ffffff28")
    for start, y, length in ((0, 3, 9), (18, 11, 6), (8, 20, 10), (24, 28, 5)):
        pen.point([((start + frame * 4 + n) % 32, y) for n in range(length)], "#ffffffd0")


def _darkness(pen: Pen, radius: int) -> None:
    """Twice the screen each way, so that it covers it from any corner."""
    pen.rectangle([0, 0, 419, 259], (6, 4, 18, 250))
    for step, alpha in enumerate((215, 160, 90, 0)):
        reach = radius - 4 * step
        pen.ellipse([210 - reach, 130 - reach, 209 + reach, 129 + reach], (6, 4, 18, alpha))


def pictures() -> dict[str, Image.Image]:
    wind = sheet((32, 32), _wind, range(8))
    return {
        "soil": sheet((WIDE, 26), _soil, LANDS),
        "plants": sheet((240, 16), _plants, LANDS),
        "marks": sheet((16, 16), _marks, ["left", "right", "both", "rail", "upright"]),
        "ice": sheet((32, 24), _ice, [None]),
        "waves": sheet((16, 24), _waves, range(4)),
        "racing_air": wind,
        "rising_air": sheet((32, 32), _wind, range(7, -1, -1)).rotate(90, expand=True),
        "darkness": sheet((420, 260), _darkness, [38, 48, 60, 72]),
    }
