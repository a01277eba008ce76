"""Buildings, boats and street furniture."""

from ..pen import Pen
from ..shape import Shape
from .sky import glow

LAMPLIGHT = "ffdc90"


def walls(shape: Shape, ramp: str) -> Shape:
    """Paint a building with one face in the sun and a narrow one in shade."""
    dark, *_, light, gleam = ramp.split()
    side = shape.canvas.sun_side
    shape.fill(light).rim(dark, -side * max(1, int(shape.mask.sum(axis=1).max()) // 4), 0)
    return shape.rim(gleam, side, 0).rim(gleam)


def skyline(p: Pen, span: range, tallest: float, ramp: str, lights: str, lit: float = 0.4) -> None:
    """Draw a row of towers standing on the pen's y = 0."""
    for x in span:
        width, height = span.step * p.between(0.6, 1.1), tallest * p.between(0.3, 1)
        tower = p.box(x, -height, x + width, 0)
        cap = p.box(x + 2, -height - p.between(0, 5), x + width - 2, -height)
        if p.between(0, 1) < 0.25:
            cap |= p.box(x + 4, -height - 9, x + 4, -height)
        walls(tower | cap, ramp)
        p.box(x + 2, 3 - height, x + width - 1, -1).grid(2, 3).specks(lit).fill(lights, 0.7)


def arcade(p: Pen, xs: range, half_width: float, height: float, colour: str) -> None:
    """Draw a row of arches standing on the pen's y = 0."""
    for x in xs:
        p.arch(x, -height, half_width, 0).fill(colour)


def swept_roof(p: Pen, half_width: float, height: float, ramp: str) -> None:
    """Draw a tiled roof with upturned corners, its eaves on the pen's y = 0."""
    w, h, shades = half_width, height, ramp.split()
    slope = f"0,{-h} {w - h * 1.4},{-h} {w - h * 1.4},{-h} {w - h * 0.8},-3 {w},-4 {w},-4"
    roof = p.lathe(f"{slope} {w - 4},0 {w * 0.5},1 0,1", True).round(" ".join(shades[:-1]))
    roof.grid(2, 1).fill(shades[0], 0.4)
    roof.rim(shades[-1]).rim(shades[-1], 0, 1, 0.6)


def lamps(p: Pen, places: str, iron: str = "28243c") -> None:
    for q in p.each(places):
        glow(q.at(0, -37), 22, LAMPLIGHT, 0.6)
        q.lathe("0,-45 1,-42 4,-40 2,-33 0,-32 0,-12 1,-11 1,-3 3,0").fill(iron)
        q.box(-2, -29, 2, -29).fill(iron)
        q.lathe("2.4,-39 1.2,-34").fade(f"fffce0 {LAMPLIGHT}")


def railing(p: Pen, top: int, bottom: int, ramp: str) -> None:
    p.box(0, top, 304, bottom).grid(5, 1, 2).round(ramp)
    p.box(0, top, 304, top + 1).fill(ramp.split()[0]).rim(ramp.split()[-1])
    p.box(0, bottom - 1, 304, bottom).fill(ramp.split()[0])
    p.box(12, top - 2, 304, bottom).grid(55, 1, 5).round(ramp)


def sailboats(p: Pen, places: str, sail: str = "c0c8e0 ffffff", hull: str = "48405c") -> None:
    for q in p.each(places):
        q.poly("-5,2 5,2 0,9").grid(1, 2, 1).fill(sail.split()[-1], 0.3)
        (q.poly("0,-17 0,-3 -7,-3") | q.poly("2,-14 7,-3 2,-3")).round(sail)
        q.poly("-8,-1 9,-1 6,1 -6,1").fill(hull)
