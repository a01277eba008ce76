"""Hexagons: cut gems that spin, with the same rim as the balls."""

import math

import numpy as np
from PIL.Image import Image

from ..canvas import sheet
from ..palette import BALLS, INK, WHITE
from ..pen import centred
from .balls import DIAMETERS

SPIN_FRAMES = 6
_SIDE = math.tau / 6


def _hexagon(diameter: int, ramp: str, frame: int, rim: float) -> Image:
    """Its sides lie a little inside the circle that touches things, and its corners outside."""
    p = centred(diameter + 2 * math.ceil(diameter / 14))
    angle = np.arctan2(p.y, p.x) - frame * _SIDE / SPIN_FRAMES
    facing = np.round(angle / _SIDE) * _SIDE
    depth = diameter * 0.48 - np.hypot(p.x, p.y) * np.cos(angle - facing)
    sun = np.cos(facing + frame * _SIDE / SPIN_FRAMES + math.tau * 3 / 8)
    p.where(depth > 0).fill(WHITE)
    p.where(depth > rim).fill(INK)
    p.where(depth > 2 * rim).shade(f"{ramp} {WHITE}", 0.45 + 0.4 * sun, 10, 0)
    table = p.where(depth > 2 * rim + diameter * 0.15)
    table.shade(ramp, 0.55 - (p.x + p.y) / diameter, 8, 0.5).rim(WHITE, opacity=0.6)
    return p.canvas.image()


def _sheet(diameter: int, rim: float) -> Image:
    frames = [_hexagon(diameter, r, n, rim) for r in BALLS.values() for n in range(SPIN_FRAMES)]
    return sheet(frames, SPIN_FRAMES)


def pictures() -> dict[str, Image]:
    return {f"hexagon_{size}": _sheet(d, 1) for size, d in DIAMETERS.items() if size != "tiny"}


def fine_pictures() -> dict[str, Image]:
    return {"hexagon_tiny": _sheet(2 * DIAMETERS["tiny"], 1.3)}
