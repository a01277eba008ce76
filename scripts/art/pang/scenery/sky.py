"""Skies and what hangs in them."""

import numpy as np

from ..pen import Pen

DAY = "4c84d0 70a8e4 a0d0f0 dceef0"
DAY_CLOUD = "a4bce0 c0d4ec e0ecf8 f8f8f8 fffff8"


def sky(p: Pen, ramp: str, horizon: float = 140) -> None:
    p.everything().shade(ramp, p.y / horizon + p.canvas.noise(120, 9) * 0.018, 20, 0.75)


def glow(p: Pen, radius: float, colour: str, strength: float = 0.6, squash: float = 1) -> None:
    falloff = (1 - np.hypot(p.x, p.y * squash) / radius).clip(0) ** 2
    p.everything().veil(colour, falloff * strength, 14)


def sun(p: Pen, radius: float, ramp: str = "fffce0 ffe8a0") -> None:
    glow(p, radius * 6, ramp.split()[-1], 0.85)
    p.oval(0.5, 0.5, radius + 0.2).fade(ramp, steps=4)


def moon(p: Pen, radius: float) -> None:
    glow(p, radius * 4.5, "b8c0f0", 0.5)
    p.oval(0.5, 0.5, radius + 0.2).round("d8d8d8 f8f4dc fffcec").patches(4, 4).fill("a8b0c8", 0.4)


def stars(p: Pen, bottom: float) -> None:
    for share, opacity in ((0.012, 0.35), (0.003, 0.9)):
        p.everything().specks(share).veil("ffffff", (1 - p.y / bottom) * opacity * 1.3)
    p.band(0, bottom * 0.6).specks(0.0005).outline("d0e0ff", 0.4).fill("ffffff")


def clouds(p: Pen, places: str, ramp: str = DAY_CLOUD) -> None:
    """Draw flat-bottomed heaps of cloud, each about 70 wide at scale 1."""
    for q in p.each(places):
        before = p.canvas.rgb.copy()
        heap = q.oval(0, -1, 31, 4) | q.oval(q.between(-9, 4), -8, 11, 11) | q.oval(6, -4, 17, 7)
        heap.where(q.y < 1).leaves(ramp, 2 + 2.6 * q.scale, 0.03)
        below = q.y > 1 + p.canvas.noise(16, 3)
        p.canvas.rgb[below] = before[below]
        (q.oval(3, 1, 40, 1.8) | q.oval(-14, 5, 16, 1)).ragged(1, 9).fill(ramp.split()[1], 0.7)


def streaks(p: Pen, top: float, bottom: float, ramp: str, cover: float = 0.3) -> None:
    """Draw long thin clouds, coloured from their upper edge to their lower one."""
    c = p.canvas
    inside = np.sin(((p.y - top) / (bottom - top)).clip(0, 1) * np.pi) ** 0.5
    density = c.noise_at(p.x / 64, (p.y + p.x * 0.035) / 7, 4) + inside - 1.65 + cover
    upper, body, lower = ramp.split()
    p.everything().veil(upper, ((density + 0.3) * 1.6).clip(0, 0.5), 6)
    cloud = p.where(density > 0).veil(body, (0.3 + density * 2).clip(0, 0.7), 6)
    underside = (density - np.roll(density, -2, axis=0)).clip(0, 0.4)
    cloud.veil(lower, underside * 1.9, 5)


def mist(p: Pen, y: float, depth: float, colour: str, strength: float = 0.7) -> None:
    bank = np.exp(-(((p.y - y) / depth + p.canvas.noise(46, 7) * 0.55) ** 2))
    p.everything().veil(colour, bank * strength)


def birds(p: Pen, places: str, colour: str) -> None:
    for q in p.each(places):
        q.line("-3,-1 -2,-2 0,0 2,-2 4,-2").fill(colour)
