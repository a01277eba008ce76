"""The border around the playfield and the panel under it."""

from PIL.Image import Image

from ..palette import GOLD, INK
from ..pen import blank
from . import WINDOW_SIZE

PANELS = ((4, 103, "28a8e8"), (108, 205, "f8c030"), (210, 309, "ff60a8"))


def frame() -> Image:
    p = blank(*WINDOW_SIZE)
    p.band(194).fade("34386c 20204c", steps=4).bricks(INK, 12, 6)
    for left, right, accent in PANELS:
        panel = p.box(left, 197, right, 226).outline(INK).fill("100c24").bevel("545c98", "3c4078")
        corners = ((p.x < left + 4) | (p.x > right - 4)) & ((p.y < 201) | (p.y > 222))
        (panel - p.box(left + 1, 198, right - 1, 225)).where(corners).fill(accent)
    p.band(0, 194).fill(INK)
    field = p.box(4, 4, 309, 189)
    rail = (p.box(1, 1, 312, 192) - field).fill("5068a8").bevel("a0b8e8", "303c78")
    rail.where((p.x % 26 == 0) & (p.y % 189 == 2)).fill("f8c030")
    rail.where((p.y % 24 == 0) & (p.x % 309 == 2)).fill("f8c030")
    for corner in p.each("0,0 309,0 0,189 309,189"):
        corner.box(0, 0, 4, 4).fill("f8c030").bevel(GOLD.split()[3], GOLD.split()[0])
    p.box(5, 5, 308, 188).erase()
    return p.canvas.image()
