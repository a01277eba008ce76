"""Builds a machine from plates, each lit as a raised surface and shaded in a few colours."""

import math
from collections.abc import Sequence
from typing import Self

import numpy as np
from PIL import Image, ImageDraw

from .paint import Field, shade

STEEL = "161a2e 2c3552 4a587c 7686a8 a9b8d2 dce6f4 ffffff"
IRON = "0c0c18 191a2b 292c42 3f445e 5c6482 8790ac"
PEARL = "4a587c 8c9cbc c4d0e4 e4ecf8 ffffff ffffff"
BLUE = "0c1a4a 14348c 1c5cd0 3090f4 70c8ff d0f4ff"
RED = "2c0a1c 601024 a01c2c dc3c34 ff7c54 ffc8a0"
ORANGE = "38140c 782c10 c05814 f08c20 ffc050 fff0b0"
GOLD = "30200c 684414 a87820 e0b038 ffe070 fffcd8"
GREEN = "0c2018 1c4028 346c34 5c9c40 9cd060 e0f8b0"
TEAL = "08202c 104450 187478 28aca0 70e4c8 d8fff0"
VIOLET = "180c30 341860 582c98 8850d0 bc88f4 f0d8ff"
PINK = "400830 901058 e02888 ff68b0 ffb8dc ffffff"
CYAN = "083050 0868a0 10b0e0 60e8ff c0ffff ffffff"
FIRE = "701010 d03810 ff8020 ffc840 fff8b0 ffffff"
_INK = (8, 8, 20, 255)
_FINE = 4  # masks are drawn this many times larger, to find their depth smoothly

Points = Sequence[tuple[float, float]]


def points(text: str) -> Points:
    """Corners written as "x,y x,y …"."""
    return [(float(x), float(y)) for x, y in (pair.split(",") for pair in text.split())]


def oval(x: float, y: float, rx: float, ry: float) -> Points:
    turns = np.linspace(0, math.tau, 48, endpoint=False)
    return [(x + rx * math.cos(turn), y + ry * math.sin(turn)) for turn in turns]


def turned(corners: Points, degrees: float) -> Points:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return [(x * cos - y * sin, x * sin + y * cos) for x, y in corners]


class Hull:
    """Positions count from the middle. Plates are mirrored left to right, and laid in order."""

    def __init__(self, width: int, height: int, bank: float = 0.0) -> None:
        self.width, self.height, self.bank = width, height, bank
        self.pixels = np.zeros((height, width, 4), np.uint8)

    def plate(self, ramp: str, corners: str, bevel: float = 2.0) -> Self:
        return self._mirrored(ramp, points(corners), bevel)

    def dome(self, ramp: str, x: float, y: float, rx: float, ry: float | None = None) -> Self:
        return self._mirrored(ramp, oval(x, y, rx, ry or rx), min(rx, ry or rx))

    def tube(self, ramp: str, x: float, top: float, bottom: float, radius: float) -> Self:
        left, right = x - radius, x + radius
        corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
        return self._mirrored(ramp, corners, radius)

    def vents(self, x: float, top: float, half_width: float, count: int) -> Self:
        for row in range(count):
            self.tube(IRON, x, top + row * 3, top + row * 3 + 1, half_width)
        return self

    def lamp(self, ramp: str, x: float, y: float, rx: float, ry: float | None = None) -> Self:
        """Glass that is lit from within."""
        glass = oval(x, y, rx, ry or rx)
        depth = self._depth([glass, [(-px, py) for px, py in glass]], min(rx, ry or rx))
        self._lay(ramp, depth > 0, 0.2 + depth * 0.75 + _facing(depth * rx) * 0.12)
        return self

    def around(
        self, ramp: str, corners: str, count: int, start: float = 0, bevel: float = 2
    ) -> Self:
        """Copies of a plate, evenly about the middle."""
        copies = [turned(points(corners), start + i * 360 / count) for i in range(count)]
        return self.raised(ramp, copies, bevel)

    def raised(self, ramp: str, shapes: Sequence[Points], bevel: float) -> Self:
        depth = self._depth(shapes, bevel)
        facing = _facing(np.sqrt(1 - (1 - depth) ** 2) * bevel)
        rows, columns = np.indices(depth.shape)
        sheen = 0.1 - 0.14 * rows / self.height - 0.06 * columns / self.width
        sheen += self.bank * 0.7 * (0.5 - columns / self.width)
        self._lay(ramp, depth > 0, 0.5 + sheen + facing * 0.52 + depth * 0.04)
        return self

    def floodlit(self) -> Image.Image:
        """With its middle tones lifted and a pale edge, so that what flies shows on a dark sky."""
        solid = self.pixels[..., 3] > 0
        light = (self.pixels[..., :3] / 255) ** 0.66
        edge = solid & _grown(~solid)
        light[edge] += (1 - light[edge]) * 0.4
        self.pixels[..., :3] = np.rint(light * 255)
        return self.image()

    def image(self) -> Image.Image:
        solid, pixels = self.pixels[..., 3] > 0, self.pixels.copy()
        pixels[_grown(solid) & ~solid] = _INK
        return Image.fromarray(pixels)

    def _mirrored(self, ramp: str, corners: Points, bevel: float) -> Self:
        return self.raised(ramp, [corners, [(-x, y) for x, y in corners]], bevel)

    def _depth(self, shapes: Sequence[Points], bevel: float) -> Field:
        """0 outside, rising to 1 at `bevel` pixels in from the edge."""
        fine = Image.new("1", (self.width * _FINE, self.height * _FINE))
        for corners in shapes:
            banked = [(x * (1 - abs(self.bank) * 0.2 - self.bank * x / 160), y) for x, y in corners]
            ImageDraw.Draw(fine).polygon(
                [((x + self.width / 2) * _FINE, (y + self.height / 2) * _FINE) for x, y in banked],
                1,
            )
        inside = np.array(fine)
        inside = inside | inside[:, ::-1] if _is_mirrored(shapes) and not self.bank else inside
        cells = (self.height, _FINE, self.width, _FINE)
        covered = inside.reshape(cells).mean(axis=(1, 3)) > 0.5
        depth, steps = np.zeros(inside.shape), max(1, round(bevel * _FINE))
        for step in range(steps):
            depth += inside
            inside = ~_grown(~inside, corners=step % 5 in (1, 3))
        smooth: Field = depth.reshape(cells).mean(axis=(1, 3)) / steps * covered
        return smooth

    def _lay(self, ramp: str, covered: np.ndarray, light: Field) -> None:
        shadow = (np.roll(covered, (2, 1), (0, 1)) | _grown(covered)) & ~covered
        self.pixels[shadow, :3] = self.pixels[shadow, :3] * np.array([0.58, 0.58, 0.7])
        self.pixels[covered] = shade(ramp, light, 0.35)[covered]


def _is_mirrored(shapes: Sequence[Points]) -> bool:
    return len(shapes) == 2 and list(shapes[1]) == [(-x, y) for x, y in shapes[0]]


def _facing(height: Field) -> Field:
    down, across = np.gradient(height)
    facing: Field = (across * 0.6 + down * 0.8) / np.sqrt(1 + across**2 + down**2)
    return facing


def _grown(mask: np.ndarray, corners: bool = False) -> np.ndarray:
    wide = mask.copy()
    wide[:, 1:] |= mask[:, :-1]
    wide[:, :-1] |= mask[:, 1:]
    source = wide.copy() if corners else mask
    wide[1:] |= source[:-1]
    wide[:-1] |= source[1:]
    return wide
