"""Heads, fruit and walls. A frame is two and a half cells across, and a unit is one cell."""

import math
from collections.abc import Callable, Iterator

from PIL import Image

from .brush import INK, Brush

#: Outline, body and stripe, as the ribbons of content/snake/snakes.yaml have them.
SKINS = (("#12380f", "#62d23c", "#9bf05e"), ("#4a1230", "#ff6f91", "#ffa8b8"))
FACES = ("calm", "blink", "tongue_tip", "tongue", "hungry", "dizzy")
SHADOW, LEAF = "#00000050", "#58c848"


def head(brush: Brush, skin: tuple[str, str, str], face: str) -> None:
    rim, body, stripe = skin
    brush.oval(0.1, 0, 0.72, 0.6, "#00000030")
    if face in ("tongue_tip", "tongue", "dizzy"):
        tip = 1.17 if face == "tongue" else 0.95
        for side in (-1, 1):
            brush.stroke([(0.5, 0), (tip - 0.18, 0), (tip, side * 0.13)], 0.1, "#ff3b55")
    brush.blob([(0, 0, 0.5, 0.49), (0.26, 0, 0.42, 0.38)], body, rim)
    brush.oval(0.02, 0, 0.55, 0.19, stripe)
    if face == "hungry":
        brush.blob([(0.46, 0, 0.3, 0.42)], body, rim)
        brush.oval(0.51, 0, 0.22, 0.33, "#5c0d22")
        brush.oval(0.56, 0, 0.13, 0.13, "#ff5c70")
    for side in (-1, 1):
        if face == "hungry":
            brush.polygon([(0.32, side * 0.1), (0.36, side * 0.26), (0.56, side * 0.2)], "white")
        else:
            brush.dot(0.5, side * 0.12, 0.04, rim)
        _eye(brush, side * 0.3, skin, face)


def _eye(brush: Brush, y: float, skin: tuple[str, str, str], face: str) -> None:
    brush.blob([(-0.03, y, 0.23, 0.23)], skin[1] if face == "blink" else "white", skin[0], 0.055)
    if face == "blink":
        brush.stroke([(0, y - 0.16), (0.07, y), (0, y + 0.16)], 0.07, skin[0])
    elif face == "dizzy":
        for slant in (-0.12, 0.12):
            brush.stroke([(-0.15, y - slant), (0.09, y + slant)], 0.08, INK)
    else:
        brush.dot(0.04, y * 0.95, 0.125, INK)
        brush.dot(0, y * 0.95 - 0.05, 0.04, "white")


def _sprig(brush: Brush, y: float) -> None:
    brush.stroke([(0, y + 0.1), (-0.05, y - 0.16)], 0.1, "#7a4a22")
    brush.blob([(0.2, y - 0.1, 0.17, 0.085)], LEAF, width=0.045)


def apple(brush: Brush) -> None:
    brush.blob([(-0.13, 0, 0.35, 0.43), (0.13, 0, 0.35, 0.43)], "#ff4545")
    _sprig(brush, -0.46)


def orange(brush: Brush) -> None:
    brush.blob([(0, 0, 0.46, 0.44)], "#ffa028")
    _sprig(brush, -0.46)


def pear(brush: Brush) -> None:
    brush.blob([(0, 0.08, 0.45, 0.38), (0, -0.26, 0.26, 0.3)], "#f5e84e")
    _sprig(brush, -0.6)


def plum(brush: Brush) -> None:
    brush.blob([(0, 0, 0.44, 0.46)], "#c583ff")
    _sprig(brush, -0.48)


def strawberry(brush: Brush) -> None:
    brush.blob([(0, -0.08, 0.46, 0.34), (0, 0.13, 0.33, 0.3), (0, 0.3, 0.18, 0.2)], "#ff5a78")
    brush.blob(
        [(-0.2, -0.42, 0.17, 0.08), (0.2, -0.42, 0.17, 0.08), (0, -0.48, 0.08, 0.15)],
        LEAF,
        INK,
        0.04,
    )
    for x, y in ((-0.33, 0.05), (0.33, 0.05), (-0.14, 0.32), (0.14, 0.32), (0.25, -0.24)):
        brush.dot(x, y, 0.035, "#fff0a0")


def star(brush: Brush) -> None:
    turns = [(0.36 if i % 2 else 0.66, math.radians(36 * i - 90)) for i in range(11)]
    points = [(reach * math.cos(angle), reach * math.sin(angle)) for reach, angle in turns]
    brush.stroke(points, 0.16, "#7a4200")
    brush.polygon(points, "#ffdb3a")
    brush.stroke(points, 0.04, "#ffdb3a")


def _smile(brush: Brush, mood: str) -> None:
    brush.oval(-0.22, -0.2, 0.08, 0.06, "#fff4ec")
    for x in (-0.16, 0.16):
        if mood == "blink":
            brush.stroke([(x - 0.05, 0.02), (x + 0.05, 0.02)], 0.05, INK)
        elif mood == "scared":
            brush.dot(x, -0.02, 0.135, "white")
            brush.dot(x, -0.02, 0.06, INK)
        else:
            brush.oval(x, 0, 0.055, 0.08, INK)
    if mood == "scared":
        brush.oval(0, 0.23, 0.08, 0.1, INK)
    else:
        brush.stroke([(-0.09, 0.16), (-0.04, 0.21), (0.04, 0.21), (0.09, 0.16)], 0.05, INK)


def stone(brush: Brush) -> None:
    """Pale, so that a look's tint colours it."""
    brush.box((-0.42, -0.36, 0.62, 0.66), 0.2, SHADOW)
    brush.box((-0.5, -0.5, 0.5, 0.5), 0.17, "#4a4a52")
    brush.box((-0.46, -0.46, 0.46, 0.46), 0.14, "#9494a0")
    brush.box((-0.46, -0.46, 0.46, 0.27), 0.14, "#ffffff")
    brush.box((-0.4, -0.38, 0.46, 0.27), 0.12, "#dcdce0")
    brush.stroke([(0.08, 0.08), (0.26, 0.08)], 0.06, "#bcbcc4")
    brush.stroke([(-0.24, -0.16), (-0.14, -0.16)], 0.06, "#bcbcc4")


FRUIT: tuple[Callable[[Brush], None], ...] = (apple, orange, pear, plum, strawberry, star)


def _frames(cell: int) -> Iterator[Brush]:
    """In the order that content/snake/art.yaml counts them."""
    side = cell * 5 // 2

    def blank(unit: float = cell) -> Brush:
        return Brush((side, side), unit, (side / 2, side / 2))

    for skin in SKINS:
        for face in FACES:
            head(brush := blank(), skin, face)
            yield brush
    for mood in ("calm", "blink", "scared"):
        for fruit in FRUIT:
            brush = blank(cell * 1.12)
            brush.oval(0.05, 0.42, 0.45, 0.17, SHADOW)
            fruit(brush)
            _smile(brush, mood)
            yield brush


def sheet(cell: int) -> Image.Image:
    frames = [brush.finish() for brush in _frames(cell)]
    side, across = frames[0].width, len(FACES)
    picture = Image.new("RGBA", (side * across, side * len(frames) // across))
    for index, frame in enumerate(frames):
        picture.paste(frame, (index % across * side, index // across * side))
    return picture


def wall(cell: int) -> Image.Image:
    stone(brush := Brush((cell + 8, cell + 8), cell, (cell / 2 + 4, cell / 2 + 4)))
    return brush.finish()
