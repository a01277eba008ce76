"""Trees. Places give the foot of each trunk."""

import math

from ..pen import Pen

LEAF = "244848 30644c 4c8450 78a458 acc870"


def trees(p: Pen, places: str, ramp: str = LEAF, bark: str = "382830 6c5048") -> None:
    for q in p.each(places):
        (q.lathe("1,-18 1,-4 2,0") | q.line("-7,-19 0,-9 6,-18", 1)).round(bark)
        crown = q.oval(0, -27, 9, 7) | q.oval(-8, -20, 8, 5) | q.oval(8, -19, 8, 6)
        crown.leaves(ramp, 1.6 + q.scale * 1.1)


def bushes(p: Pen, places: str, ramp: str = LEAF) -> None:
    for q in p.each(places):
        q.oval(0, 0, 12, 8).where(q.y < 0).leaves(ramp, 1.6 + q.scale * 0.8)


def forest(p: Pen, skyline: str, ramp: str, size: float = 3) -> None:
    p.ridge(skyline, 3).leaves(ramp, size)


def pines(p: Pen, places: str, ramp: str) -> None:
    for q in p.each(places):
        q.box(-0.6, -6, 0.6, 0).fill(ramp.split()[0])
        for tier in range(6):
            bough = q.at(0, -4 - tier * 5).lathe(f"0,-9 {4 - tier * 0.6},-4 {10 - tier * 1.5},0")
            bough.ragged(1, 2).round(ramp, 0.3).rim(ramp.split()[0], 0, 1)


def cypresses(p: Pen, places: str, ramp: str = LEAF) -> None:
    for q in p.each(places):
        q.lathe("0,-32 3,-22 5,-6 2,0", True).ragged(1, 2).round(ramp, 0.4)


def palms(p: Pen, places: str, ramp: str = LEAF, bark: str = "4c3838 8c6c50") -> None:
    shades = ramp.split()
    for q in p.each(places):
        trunk = q.line("0,0 1,-24 8,-46", 2.4, True).round(bark)
        trunk.grid(1, 3).fill(shades[0], 0.35)
        for index, degrees in enumerate((212, -30, 76, 178, 4, 112, 54, 146, 28)):
            _frond(q.at(8, -46), math.radians(degrees), shades, index // 3)


def _frond(p: Pen, heading: float, shades: list[str], layer: int) -> None:
    spine = [
        (math.cos(heading) * step * 1.7, -math.sin(heading) * step * 1.7 + step**2 * 0.085)
        for step in range(13)
    ]
    rib = " ".join(f"{x},{y}" for x, y in spine)
    fringe = [
        f"{x + math.cos(heading) * 2},{y + (2.5 + step % 2 * 3) * math.sin(step / 3.9)}"
        for step, (x, y) in enumerate(spine)
    ]
    blade = p.poly(" ".join([rib, *reversed(fringe)])).fill(shades[layer + 1])
    blade.rim(shades[layer], 0, 1).rim(shades[layer + 2])


def acacias(p: Pen, places: str, ramp: str, bark: str) -> None:
    for q in p.each(places):
        q.oval(0, 0, 20, 1.5).fill(bark, 0.3)
        q.line("0,0 1,-11 -5,-19 -7,-30", 2, True).fill(bark)
        for branch in ("1,-10 8,-19 18,-25", "-3,-17 -12,-21 -20,-26", "6,-17 5,-30"):
            q.line(branch, 1, True).fill(bark)
        for x, y, reach in ((-1, -32, 17), (-17, -27, 11), (16, -26, 12)):
            q.oval(x, y, reach, 2.4).leaves(ramp, 1.2 + q.scale * 0.6)
