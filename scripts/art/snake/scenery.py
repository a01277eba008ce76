"""The lawns, the hedge around them and the logo."""

import math
import random

from PIL import Image

from .brush import Brush, Point
from .cast import SKINS, head

SCREEN = (1024, 576)
LEFT, TOP, RIGHT, BOTTOM = 32, 48, 992, 528
PLATES = ((32, 312), (372, 652), (712, 992))  # from left to right, above the board
#: The two squares of the check, tufts and petals.
LAWNS = {
    "meadow": ("#1f5a44", "#236249", "#2f7656", "#5f9c74"),
    "dusk": ("#35295e", "#3b2e68", "#4c3d80", "#7c68b0"),
    "desert": ("#6b452c", "#734b30", "#875c3a", "#a87c50"),
    "lagoon": ("#17496b", "#1a5175", "#27658c", "#5590b4"),
}


def lawn(name: str, cell: int) -> Image.Image:
    dark, light, tuft, petal = LAWNS[name]
    brush, dice = Brush(SCREEN), random.Random(name)
    brush.box((0, 0, *SCREEN), 0, dark)
    for x in range(LEFT - 2 * cell, SCREEN[0], cell):
        for y in range(TOP - 4 * cell, SCREEN[1], cell):
            if ((x - LEFT) // cell + (y - TOP) // cell) % 2:
                brush.box((x, y, x + cell, y + cell), 0, light)
            middle, foot, luck = x + cell / 2, y + cell * 0.7, dice.random() * 576 / cell**2
            if luck < 0.06:
                for lean in (-4, 0, 4):
                    brush.stroke([(middle + lean / 2, foot), (middle + lean, foot - 5)], 1.5, tuft)
            elif luck < 0.08:
                for right, down in ((-2, 0), (2, 0), (0, -2), (0, 2)):
                    brush.dot(middle + right, foot - 3 + down, 1.4, petal)
    return brush.finish().convert("RGB")


def hedge(is_open: bool, plates: tuple[Point, ...] = PLATES) -> Image.Image:
    """All that lies around the board, with plates for the HUD. An open one has no fence."""
    brush, dice = Brush(SCREEN), random.Random("hedge")
    brush.box((0, 0, *SCREEN), 0, "#0a1f1a")
    for color in ("#0e2b22", "#123829", "#184632"):
        for _ in range(1500):
            x, y, angle = dice.uniform(0, 1024), dice.uniform(0, 576), dice.uniform(0, math.tau)
            for along, radius in ((-4, 3), (0, 5), (4, 4), (8, 2)):
                brush.dot(x + along * math.cos(angle), y + along * math.sin(angle), radius, color)
    for left, right in plates:
        brush.box((left, 5, right, 35), 12, "#3d6b4f")
        brush.box((left + 2, 7, right - 2, 33), 10, "#08160f")
    brush.box((212, 542, 812, 570), 12, "#3d6b4f")
    brush.box((214, 544, 810, 568), 10, "#08160f")
    rails = ("#0b2a3d", "#2aa9c9", "#a5f3ff") if is_open else ("#2b170c", "#9a6232", "#d19a56")
    for grown, color in zip((9, 7, 4, 2), (*rails, rails[0]), strict=True):
        brush.box((LEFT - grown, TOP - grown, RIGHT + grown, BOTTOM + grown), grown + 2, color)
    brush.box((LEFT, TOP, RIGHT, BOTTOM), 0, "#00000038")
    brush.box((LEFT + 3, TOP + 4, RIGHT, BOTTOM), 0, "#00000000")
    return brush.finish()


def _arc(x: float, y: float, radius: float, start: int, end: int) -> list[Point]:
    angles = map(math.radians, range(start, end, 5 if end > start else -5))
    return [(x + radius * 1.25 * math.cos(a), y + radius * math.sin(a)) for a in angles]


def logo() -> Image.Image:
    """The S is the snake itself."""
    brush = Brush((640, 220))
    letters: list[list[Point]] = [
        [(205, 170), (205, 80), (270, 170), (270, 80)],
        [(318, 170), (354, 80), (390, 170)],
        [(332, 148), (376, 148)],
        [(438, 80), (438, 170)],
        [(496, 80), (444, 128), (500, 170)],
        [(602, 80), (548, 80), (548, 170), (602, 170)],
        [(548, 125), (590, 125)],
    ]
    coats = ((40, 7, "#00000070"), (40, 0, "#4a2200"), (31, 0, "#f59a1e"), (22, -3, "#ffd93a"))
    for width, drop, color in (*coats, (6, -7, "#fff6b8")):
        for letter in letters:
            brush.stroke([(x, y + drop) for x, y in letter], width, color)
    rim, body, stripe = SKINS[0]
    spine = [(128.0, 42.0), *_arc(90, 77, 35, 270, 90), *_arc(90, 147, 35, -90, 165)]
    for width, drop, color in ((46, 7, "#00000070"), (46, 0, rim), (37, 0, body), (19, 0, stripe)):
        for index, (x, y) in enumerate(spine):
            thinning = 30 * max(0, 1 - (len(spine) - index) / 26)
            if width > thinning:
                end = spine[max(0, index - 1)]
                brush.stroke([(end[0], end[1] + drop), (x, y + drop)], width - thinning, color)
    for x, y in spine[4:-20:9]:
        brush.dot(x, y, 5, "#2f9a34")
    head(face := Brush((640, 220), 56, (138, 42)), SKINS[0], "tongue")
    return Image.alpha_composite(brush.finish(), face.finish())
