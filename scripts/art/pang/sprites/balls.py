"""Balls, their bursts and the shield bubble."""

import math

import numpy as np
from PIL.Image import Image

from ..canvas import sheet
from ..palette import BALLS, INK, WHITE
from ..pen import Pen, centred

DIAMETERS = {"big": 42, "medium": 26, "small": 14, "tiny": 7}
BURST_FRAMES = 6


def glossy_ball(p: Pen, radius: float, ramp: str) -> None:
    """Paint an outlined ball around the pen's origin."""
    u, v = p.x / radius, p.y / radius
    bulge = np.sqrt((1 - u * u - v * v).clip(0))
    light = 0.17 + 0.62 * (bulge * 0.62 - u * 0.48 - v * 0.62).clip(0) ** 1.4
    bounce = ((u * 0.6 + v * 0.8 - 0.68) * 2.2).clip(0, 0.42)
    p.oval(0, 0, radius).fill(INK)
    body = p.oval(0, 0, radius - 1)
    body.shade(ramp, light + bounce + (0.2 if radius < 8 else 0.07), 8, 0.5)
    along, athwart = (u - v) * 0.707, (u + v) * 0.707 + 0.52
    gleam = (along / 0.27) ** 2 + ((athwart - along**2) / 0.15) ** 2
    body.where(gleam < 1.9).fill(WHITE, 0.45)
    body.where(gleam < 1).fill(WHITE)
    if radius > 10:
        p.oval(-0.66 * radius, 0.02 * radius, radius * 0.06).fill(WHITE, 0.8)


def sparkle(p: Pen, reach: float, colour: str = WHITE) -> None:
    p.where(np.abs(p.x) ** 0.6 + np.abs(p.y) ** 0.6 <= reach**0.6).fill(colour)


def _ball(diameter: int, ramp: str) -> Image:
    p = centred(diameter)
    glossy_ball(p, diameter / 2, ramp)
    return p.canvas.image()


def _rimmed_ball(diameter: int, ramp: str, rim: float) -> Image:
    """White around ink: any scenery differs much from one of the two."""
    p = centred(diameter)
    p.oval(0, 0, diameter / 2).fill(WHITE)
    glossy_ball(p, diameter / 2 - rim, ramp)
    return p.canvas.image()


def _burst(diameter: int, ramp: str, frame: int) -> Image:
    p = centred(diameter * 3 // 2 + 6)
    reach, age = p.canvas.width / 2 - 1, frame / (BURST_FRAMES - 1)
    distance, angle = np.hypot(p.x, p.y) / reach, np.arctan2(p.y, p.x)
    if frame < 2:
        spikes = (0.42 + frame * 0.2) * (1 + 0.5 * np.abs(angle * 4 / np.pi % 1 - 0.5) * 2)
        flash = p.where((distance < spikes) & (distance >= frame * 0.36))
        flash.shade(f"{ramp} {WHITE}", 1.7 - distance / spikes * 1.3)
    elif frame < 4:
        ring = p.where(np.abs(distance - 0.45 - age * 0.6) < 0.09 - age * 0.08)
        ring.where(np.cos(angle * 8) > age * 2 - 1.3).fill(WHITE)
    drops = 6 + diameter // 5
    for index in range(drops if frame else 0):
        turn, far = (index + 0.3) * math.tau / drops, reach * (0.5 + 0.4 * age**0.7)
        far *= 1 - index % 2 * 0.25
        size = max(0.8, reach * 0.17 * (1.15 - age))
        p.oval(math.cos(turn) * far, math.sin(turn) * far, size).puffy(ramp, 1)
    return p.canvas.image()


def _shield(frame: int) -> Image:
    p = centred(40)
    distance, angle = np.hypot(p.x, p.y), np.arctan2(p.y, p.x) - frame * math.tau / 12
    glint = 0.5 + 0.5 * np.cos(angle * 2)
    p.where((distance < 19.6) & (distance > 18.6)).fill("2058c0")
    p.where((distance <= 18.6) & (distance > 17.4 - glint)).shade("40c0ff a0f0ff ffffff", glint)
    p.where((distance <= 17) & (distance > 15.5 - glint)).grid(2, 2).fill("a0f0ff")
    p.line("-13,-5 -11,-11 -5,-13", smooth=True).fill(WHITE)
    for turn in (frame * math.tau / 12, frame * math.tau / 12 + math.pi):
        sparkle(p.at(round(math.cos(turn) * 16) + 0.5, round(math.sin(turn) * 16) + 0.5), 3)
    return p.canvas.image()


def pictures() -> dict[str, Image]:
    result = {"shield": sheet([_shield(frame) for frame in range(6)])}
    for size, diameter in DIAMETERS.items():
        # Earlier replays show the balls with no rim.
        result[f"ball_{size}"] = sheet([_ball(diameter, ramp) for ramp in BALLS.values()])
        if size != "tiny":
            result[f"rimmed_{size}"] = sheet([_rimmed_ball(diameter, r, 1) for r in BALLS.values()])
        bursts = [_burst(diameter, ramp, n) for ramp in BALLS.values() for n in range(BURST_FRAMES)]
        result[f"burst_{size}"] = sheet(bursts, BURST_FRAMES)
    return result


def fine_pictures() -> dict[str, Image]:
    """In single pixels, since a rim of double ones would leave the tiny ball no colour."""
    diameter = 2 * DIAMETERS["tiny"]
    return {"rimmed_tiny": sheet([_rimmed_ball(diameter, ramp, 1.3) for ramp in BALLS.values()])}
