"""Distant scenery in greys, for backgrounds to tint. Each joins up with itself side by side."""

import random
from collections.abc import Callable
from functools import partial

from PIL import Image

from .sheet import Pen, sheet

WIDTH, HEIGHT = 240, 120
LIT, BODY, SHADE = "#ffffff", "#e0e0e0", "#c4c4c4"
Figure = Callable[[Pen, random.Random, int], None]


def _tree(pen: Pen, dice: random.Random, x: int) -> None:
    half = dice.randint(2, 4)
    pen.rectangle([x - half, 0, x + half, HEIGHT], SHADE)
    pen.line([x, 52, x + dice.choice((-14, 14)), 26], SHADE, 3)
    for _ in range(9):
        left, top = x + dice.randint(-30, 8), dice.randint(-10, 20)
        pen.ellipse([left, top, left + 24, top + 16], dice.choice((LIT, BODY)))
    pen.ellipse([x - 26, dice.randint(82, 92), x + 26, 150], BODY)


def _mesa(pen: Pen, dice: random.Random, x: int) -> None:
    half, top = dice.randint(6, 20), dice.randint(38, 66)
    side = [(half, top), (half + 2, top + 22), (half + 18, 96), (half + 40, HEIGHT)]
    pen.polygon([(x + a, y) for a, y in side] + [(x - a, y) for a, y in side[::-1]], BODY)
    pen.rectangle([x - half, top, x + half, top + 2], LIT)
    for y in (top + 9, top + 15):
        pen.line([x - half + dice.randint(0, 6), y, x + half, y], SHADE)


def _fir(pen: Pen, dice: random.Random, x: int) -> None:
    top = dice.randint(58, 80)
    for tier in range(6, -1, -1):
        y, half = top + tier * 7, 4 + tier * 2
        pen.polygon([x, y, x + half, y + 12, x - half, y + 12], SHADE)
        pen.line([x, y, x - half, y + 12], LIT)
    pen.rectangle([x - 12, 108, x + 12, HEIGHT], SHADE)


def _dripstone(pen: Pen, dice: random.Random, x: int) -> None:
    half, color = dice.randint(6, 12), dice.choice((BODY, SHADE))
    pen.polygon([x - half, 0, x + half, 0, x, dice.randint(30, 62)], color)
    pen.polygon([x - half, HEIGHT, x + half + 10, HEIGHT, x + 5, dice.randint(58, 90)], color)


def _tower(pen: Pen, dice: random.Random, x: int) -> None:
    top = dice.randint(30, 62)
    for left, right, y, color in ((x + 10, x + 50, 78, SHADE), (x - 10, x + 9, top, BODY)):
        pen.rectangle([left, y, right, HEIGHT], color)
        for merlon in range(left, right - 2, 8):
            pen.rectangle([merlon, y - 4, merlon + 3, y], color)
    pen.line([x - 10, top - 4, x - 10, HEIGHT], LIT)
    pen.rounded_rectangle([x - 2, top + 8, x + 1, top + 16], 2, "#909090")
    pen.rounded_rectangle([x + 22, 88, x + 38, 130], 8, "#00000000")


def _bulrush(pen: Pen, dice: random.Random, x: int) -> None:
    top, lean = dice.randint(56, 88), dice.randint(-4, 4)
    pen.line([x, HEIGHT, x + lean, top - 4], BODY)
    pen.rounded_rectangle([x + lean - 1, top, x + lean + 1, top + 8], 1, LIT)
    pen.polygon([x - 4, HEIGHT, x + 4, HEIGHT, x - 3 * lean, top + 14], SHADE)


def _masonry(pen: Pen, dice: random.Random, x: int) -> None:
    for row, y in enumerate(range(0, HEIGHT, 10)):
        left = x + row % 2 * 10
        pen.rectangle([left, y, left + 18, y + 8], dice.choice((LIT, BODY, BODY, SHADE)))


def _row(figure: Figure, spacing: int, pen: Pen, seed: str) -> None:
    for x in range(-2 * spacing, WIDTH + 3 * spacing, spacing):
        figure(pen, random.Random(f"{seed} {x % WIDTH}"), x)


def _sun(pen: Pen, _: None) -> None:
    for inset, color in ((0, "#ffffff20"), (4, "#ffffff48"), (8, LIT)):
        pen.ellipse([inset, inset, 39 - inset, 39 - inset], color)


def pictures() -> dict[str, Image.Image]:
    rows: dict[str, tuple[Figure, int]] = {
        "trees": (_tree, 40),
        "mesas": (_mesa, 80),
        "firs": (_fir, 16),
        "dripstones": (_dripstone, 20),
        "towers": (_tower, 60),
        "bulrushes": (_bulrush, 8),
        "masonry": (_masonry, 20),
    }
    return {"sun": sheet((40, 40), _sun, [None])} | {
        name: sheet((WIDTH, HEIGHT), partial(_row, *row), [name]) for name, row in rows.items()
    }
