"""The chart of the tour. Europe is stretched so that its stops have room."""

from itertools import pairwise

import numpy as np
from PIL.Image import Image

from ..palette import INK
from ..pen import Pen, blank
from ..places import TOUR
from ..raster import blurred, points
from ..scenery.town import sailboats
from ..shape import Shape
from . import WINDOW_SIZE
from .coasts import DESERTS, INLAND_SEAS, LANDS, RANGES

MERIDIANS = points(
    "-190,-8 -170,6 -125,26 -70,78 -35,100 -10,116 40,190 100,240 145,282 180,306 200,324"
)
PARALLELS = points("-99,240 -70,202 -55,188 0,144 35,110 55,62 66,44 82,26")


def project(longitude: float, latitude: float) -> tuple[int, int]:
    x = np.interp(longitude, MERIDIANS[:, 0], MERIDIANS[:, 1])
    return round(x), round(np.interp(latitude, PARALLELS[:, 0], PARALLELS[:, 1]))


def _projected(path: str) -> str:
    """Project the first two numbers of each word, and keep a third as it is."""
    words = (word.split(",") for word in path.split())
    return " ".join(
        ",".join([*map(str, project(float(lon), float(lat))), *rest]) for lon, lat, *rest in words
    )


def _land(p: Pen) -> Shape:
    land = p.band(0, 0)
    for coast in LANDS:
        land |= p.poly(_projected(coast))
    for sea in INLAND_SEAS:
        land -= p.poly(_projected(sea))
    return land.ragged(0.7, 4)


def _ocean(p: Pen, land: Shape) -> None:
    shallows = blurred(land.mask.astype(float), 4) * 1.1 + p.canvas.noise(40, 24) * 0.1
    p.everything().shade("1c346c 24508c 3078a8 50a8c0", 0.2 + shallows, 8)
    (p.everything().grid(26, 1) | p.everything().grid(1, 24)).fill("90c8f0", 0.1)
    for y, x in np.argwhere(p.where(shallows < 0.05).specks(0.002).mask):
        p.at(x, y).line("-3,0 -2,-1 0,0 2,-1 3,0").fill("80b8e0", 0.35)
    land.moved(1, 2).fill("142858", 0.6)


def _terrain(p: Pen, land: Shape) -> None:
    c = p.canvas
    land.outline("183858").shade("3c7850 589450 80b058 a8c468", 0.55 + c.noise(14, 10) * 0.4)
    inland = land & land.moved(2, 2) & land.moved(-2, -2)
    inland.patches(14, 9, 0.25).leaves("285848 38744c 549050 74a858", 1.6)
    for q in p.each(_projected(DESERTS)):
        sand = land.where(np.hypot(q.x / 19, q.y / 7) + c.noise(6, 4) * 0.25 < 1)
        sand.shade("c89858 e0b870 f0d490", 0.6 + c.noise(7, 2) * 0.4)
    frozen = (p.y + c.noise(7, 5) * 4 < 43) | (p.y > 192)
    land.where(frozen).shade("a8c0e0 d8e8f4 ffffff", 0.65 + c.noise(12, 4) * 0.35)
    # The bottom edge darkens so that a caption reads on it.
    land.veil("1c2858", (p.y - 200) / 11)
    land.rim("f8f0c0", opacity=0.6).rim("705848", 0, 1, 0.6)
    for q in p.each(_projected(RANGES)):
        q.lathe("0,-4 4,2").round("585060 887868 c0a888").where(q.y < -1).fill("ffffff")


def _route(p: Pen) -> None:
    stops = [project(place.longitude, place.latitude) for place in TOUR]
    for (x0, y0), (x1, y1) in pairwise(stops):
        bend = f"{(x0 + x1) / 2 + (y1 - y0) * 0.15},{(y0 + y1) / 2 - (x1 - x0) * 0.15}"
        along = p.x if abs(x1 - x0) > abs(y1 - y0) else p.y
        p.line(f"{x0},{y0} {bend} {x1},{y1}", smooth=True).where(along % 4 < 2).fill("fff4d0")
    for x, y in stops:
        p.oval(x - 0.5, y - 0.5, 2.2).outline(INK).fill("f04848").rim("ffc0a0")


def _compass(p: Pen) -> None:
    (p.oval(0, 0, 11.5) - p.oval(0, 0, 10.5)).fill("d8b868")
    p.poly("-8,-8 0,-3 8,-8 3,0 8,8 0,3 -8,8 -3,0").fill("7898c0")
    star = p.poly("0,-16 3,-3 16,0 3,3 0,16 -3,3 -16,0 -3,-3").outline(INK).fill("fff0c0")
    star.where((p.x * p.y > 0) == (np.abs(p.x) > np.abs(p.y))).fill("d09838")


def world_map() -> Image:
    p = blank(*WINDOW_SIZE, "map")
    land = _land(p)
    _ocean(p, land)
    _terrain(p, land)
    _route(p)
    _compass(p.at(22, 140, 0.9))
    sailboats(p, "120,182,0.7 228,184,-0.7", hull="b07040")
    border = (p.everything() - p.box(3, 3, 310, 226)).fill(INK)
    (border & p.box(1, 1, 312, 228) - p.box(2, 2, 311, 227)).fill("d8b868")
    return p.canvas.image()


def marker(lit: bool) -> Image:
    """Draw the ring that picks out a stop."""
    p = blank(14, 14).at(6.5, 6.5)
    ring = p.oval(0, 0, 6 if lit else 5) - p.oval(0, 0, 4.5 if lit else 3.5)
    ring.outline(INK).fill("ffffff" if lit else "f8c030")
    return p.canvas.image()
