"""Mountains, ground and water."""

import numpy as np

from ..pen import Pen
from ..shape import Shape


def peak(summit: Pen, body: Shape, rock: str, snow: str = "", snow_depth: float = 0) -> None:
    """Paint a mountain whose gullies run down from the origin of `summit`."""
    c = summit.canvas
    bearing = summit.x / (summit.y.clip(0) + 14) + c.noise(9, 7) * 0.075
    gullies = c.noise_at(bearing * 6, summit.y / 42)
    light = 0.52 + np.tanh(bearing * c.sun_side * 5 + gullies) * 0.24 + np.tanh(gullies * 3) * 0.19
    body.shade(rock, light, dither=0.4)
    if snow:
        line = snow_depth * (1 + c.noise_at(bearing * 12, summit.y / 60) * 0.3)
        body.where(summit.y < line).shade(snow, light + 0.08, dither=0.4)


def mountains(p: Pen, places: str, rock: str, snow: str = "") -> None:
    """Draw jagged mountains from their summits, each about 70 tall at scale 1."""
    for q in p.each(places):
        body = q.ridge("-110,80 -48,36 -30,20 -22,21 0,0 14,13 22,14 50,42 110,80", 3, False)
        peak(q, body, rock, snow, 26)


def water(p: Pen, top: int, ramp: str, mirror: float = 0.55, glint: str = "ffffff") -> None:
    """Flood all below `top` with water that reflects what is drawn so far."""
    flood(p.band(top), top, ramp, mirror, glint)


def flood(area: Shape, top: int, ramp: str, mirror: float, glint: str) -> None:
    """Fill an area with water that mirrors the picture about the row `top`."""
    c = area.canvas
    depth = (c.y - top).clip(0)
    sway = c.noise(14, 1.1, 2) * (1 + depth * 0.09)
    rows = (top - 1 - depth * 1.25 + c.noise(9, 1, 1) * 1.5).clip(0, top - 1).astype(int)
    reflection = c.rgb[rows, (c.x + sway).round().clip(0, c.width - 1).astype(int)]
    area.fade(ramp, 0.14, 6)
    c.rgb[area.mask] += (reflection - c.rgb)[area.mask] * mirror
    area.patches(9, 0.9, 0.72).fill(glint, 0.3)


def sun_path(p: Pen, colour: str) -> None:
    """Draw glitter on water, down from the pen's origin."""
    width = np.abs(p.x) / (9 + p.y.clip(0) * 0.5)
    p.band(0).where(p.canvas.noise(6, 0.9, 2) > width - 0.25).fill(colour, 0.6)


def meadow(area: Shape, ramp: str, flowers: str = "") -> None:
    """Paint grass with tufts; the ramp runs from far to near."""
    area.fade(ramp, 0.22)
    far, *_, near = ramp.split()
    for colour, share in ((near, 0.03), (far, 0.022)):
        roots = area.patches(14, 4, 0).specks(share * 2)
        (roots | roots.moved(0, -1) | roots.moved(1, -2).specks(0.5)).fill(colour, 0.75)
    for colour in flowers.split():
        area.patches(18, 5, 0.3).specks(0.07).fill(colour)


def paving(p: Pen, top: int, ramp: str, joint: str) -> None:
    """Lay flagstones in perspective from `top` to the bottom of the picture."""
    depth = (p.y - top).clip(0)
    course = np.floor((depth * 1.6 + 1) ** 0.62)
    along = (p.x - 152) / (13 + depth * 0.55) + course * 0.5
    floor = p.band(top)
    floor.shade(ramp, floor.descent() + p.canvas.noise_at(np.floor(along), course, 1) * 0.25, 6)
    joints = (course != np.roll(course, 1, 0)) | (np.floor(along) != np.roll(np.floor(along), 1, 1))
    floor.where(joints).fill(joint, 0.4)
    floor.rim(ramp.split()[0])


def boulders(p: Pen, places: str, ramp: str) -> None:
    for q in p.each(places):
        q.oval(-2 * p.canvas.sun_side, 0, 11, 1.8).fill(ramp.split()[0], 0.45)
        q.poly("-9,0 -7,-5 -2,-8 4,-7 8,-3 9,0").ragged(1).rock(ramp, 4, 4, 0.2)
