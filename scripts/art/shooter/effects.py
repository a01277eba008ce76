"""Bullets, fire, pickups and the logo."""

import numpy as np
from PIL import Image, ImageDraw

from .hull import (
    BLUE,
    CYAN,
    FIRE,
    GOLD,
    GREEN,
    IRON,
    PINK,
    RED,
    STEEL,
    VIOLET,
    Hull,
    points,
)
from .paint import noise, shade, sheet, slope

_LIME = "0c3810 28801c 58d030 a8ff60 e8ffc0 ffffff"
_LILAC = "281060 5828c0 9058ff c098ff ecdcff ffffff"
_LETTERS = {
    "S": "8,0 40,0 40,11 13,11 13,18 33,18 40,25 40,40 32,48 0,48 0,37 27,37 27,29 7,29 0,22 0,8",
    "H": "0,0 13,0 13,18 27,18 27,0 40,0 40,48 27,48 27,29 13,29 13,48 0,48",
    "O": "8,0 32,0 40,8 40,40 32,48 8,48 0,40 0,24 13,24 13,37 27,37 27,11 13,11 13,24 0,24 0,8",
    "T": "0,0 40,0 40,11 26,11 26,48 14,48 14,11 0,11",
    "E": "0,0 40,0 40,11 13,11 13,18 34,18 34,29 13,29 13,37 40,37 40,48 0,48",
    "R": "0,0 32,0 40,8 40,23 33,29 42,48 28,48 20,30 13,30 13,20 27,20 27,11 13,11 13,48 0,48",
}
_SIGNS = {
    "power": "####. ##.## ##.## ####. ##... ##...",
    "bomb": "####. ##.## ####. ##.## ##.## ####.",
    "life": ".#.#. ##### ##### ##### .###. ..#..",
}


def glow(ramp: str, width: int, height: int, heat: float = 1.0) -> Image.Image:
    """A bright core in a dark rim, which shows on any sky."""
    rows, columns = np.indices((height, width)) + 0.5
    reach = np.hypot(columns / width * 2 - 1, rows / height * 2 - 1)
    pixels = shade(ramp, (1 - reach**2) * 1.15 * heat, 0)
    pixels[reach > 1] = 0
    return Image.fromarray(pixels)


def pulsing(ramp: str, width: int, height: int) -> Image.Image:
    return sheet([glow(ramp, width, height, heat) for heat in (1.0, 0.8)])


def fireball(size: int, seed: int) -> Image.Image:
    rows, columns = (np.indices((size, size)) + 0.5) / size * 2 - 1
    lumps, frames = noise((size, size), size / 4, seed, 3), []
    for age in np.linspace(0.04, 1, 14):
        reach = np.hypot(rows, columns) / (0.25 + 0.58 * age**0.45) + lumps * 0.11
        heat = 1.3 - age * 1.15 - reach**2 * 0.42 + slope(lumps) * size / 500
        pixels = shade("241c28 44303c 802820 d04818 ff8c20 ffd050 fff8c0 ffffff", heat)
        pixels[(reach > 1) | (reach - lumps * 0.25 < (age - 0.5) * 2.5)] = 0
        frames.append(Image.fromarray(pixels))
    return sheet(frames)


def missile(ramp: str) -> Image.Image:
    hull = Hull(12, 22).lamp(FIRE, 0, -7, 2, 3.5).plate(ramp, "0,-3 5,-6 4,-1 0,3", 1)
    return hull.tube(STEEL, 0, -4, 5, 2).dome(ramp, 0, 6, 2.2, 4).floodlit()


def capsule(ramp: str, sign: str, lit: bool) -> Image.Image:
    hull = Hull(26, 26).plate(STEEL if lit else GOLD, "0,-12 7,-12 12,-7 12,7 7,12 0,12")
    image = hull.plate(ramp, "0,-9 6,-9 9,-6 9,6 6,9 0,9", 2).floodlit()
    draw = ImageDraw.Draw(image)
    for drop, colour in ((1, "#101020"), (0, "white")):
        for row, line in enumerate(_SIGNS[sign].split()):
            for column in (i for i, mark in enumerate(line) if mark == "#"):
                x, y = 8 + column * 2 + drop, 7 + row * 2 + drop
                draw.rectangle((x, y, x + 1, y + 1), colour)
    return image


def medal(width: float) -> Image.Image:
    corners = points("0,-7 2,-2.5 7,-2 3.2,1.5 4.5,7 0,4 -4.5,7 -3.2,1.5 -7,-2 -2,-2.5")
    return Hull(16, 16).raised(GOLD, [[(x * width, y) for x, y in corners]], 2).floodlit()


def logo() -> Image.Image:
    letters = [
        [
            (x + index * 45 - 155 - (y - 24) * 0.25, (y - 24) * 1.15 - 6)
            for x, y in points(_LETTERS[letter])
        ]
        for index, letter in enumerate("SHOOTER")
    ]
    hull = Hull(392, 110).plate(BLUE, "0,-22 194,-26 176,-10 186,-10 168,6 176,6 156,24 0,30", 4)
    hull.plate(RED, "0,28 140,28 130,35 24,37 0,53", 3)
    hull.raised(
        IRON,
        [[(x + dx, y + dy) for x, y in c] for c in letters for dx in (-2, 3) for dy in (-2, 5)],
        1,
    )
    image = np.array(hull.image())
    face = np.array(Hull(392, 110).raised(STEEL, letters, 3).image())
    height = (np.indices(face.shape[:2])[0] - 21) / 56
    light = (
        np.where(height < 0.5, 1.0 - height * 0.7, 0.05 + height * 0.75)
        + (face[..., 1] / 255 - 0.54) * 0.9
    )
    image[face[..., 3] > 0] = shade("200818 701810 c84410 ff8c20 ffc840 fff0a0 ffffff", light, 0.8)[
        face[..., 3] > 0
    ]
    return Image.fromarray(image)


def pictures() -> dict[str, Image.Image]:
    capsules = {"power": RED, "bomb": GREEN, "life": VIOLET}
    return {
        f"{sign}_capsule": sheet([capsule(ramp, sign, lit) for lit in (False, True)])
        for sign, ramp in capsules.items()
    } | {
        "pellet": pulsing(PINK, 10, 10),
        "needle": pulsing(FIRE, 18, 7),
        "curl": pulsing(_LIME, 10, 10),
        "orb": pulsing(_LILAC, 20, 20),
        "bolt": glow(BLUE, 20, 6, 1.3),
        "lance": glow(CYAN, 30, 8),
        "jet": sheet([glow(CYAN, 5, 16).resize((5, n)).crop((0, 0, 5, 16)) for n in (16, 11, 14)]),
        "missile": missile(RED),
        "seeker": missile(BLUE),
        "fireball": fireball(56, 1),
        "big_fireball": fireball(120, 4),
        "medal": sheet([medal(width) for width in (1, 0.8, 0.4, 0.8)]),
        "spare_bomb": Hull(14, 14).dome(GREEN, 0, 0, 5.5).lamp(_LIME, 0, 0, 2.5).image(),
        "logo": logo(),
    }
