"""Kilimanjaro and Giza."""

from ..pen import Pen
from ..scenery.animals import camel, elephant, giraffe
from ..scenery.land import boulders, flood, meadow, peak
from ..scenery.plants import acacias, bushes, palms
from ..scenery.sky import birds, clouds, mist, sky, streaks, sun

SANDSTONE = "885854 b07858 d8a068 f4c880"


def kilimanjaro(p: Pen) -> None:
    sky(p, "7890c4 b8acc8 f4c4a8 ffdc98", 130)
    sun(p.at(34, 60), 11)
    streaks(p, 4, 56, "b8b0d0 e8c4c0 ffe4c0")
    body = p.ridge(
        "10,134 80,106 126,60 140,51 166,53 184,52 200,66 228,86 246,78 262,98 320,128", 1.4
    )
    peak(p.at(162, 36), body, "70689c 8078a4 9888ac b09cb0", "b0a8d0 d8cce0 fff0e8 fffcf0", 33)
    mist(p, 130, 24, "f4d0a8", 0.9)
    clouds(p, "96,104,0.9 236,110,-1", "c0a4b8 e0bcb8 f8d8c0 fff0d8")
    meadow(p.ridge("0,134 150,136 304,133", 1), "e8c478 d0a458 a88044 786038")
    flood(
        p.oval(160, 152, 46, 5).ragged(2, 9).outline("887048"), 140, "e8d0b0 98a0c0", 0.4, "ffffff"
    )
    acacias(p, "104,138,0.35 190,137,0.3 222,140,0.45", "888068 a09870", "887060")
    leaf = "343c3c 485440 6c7448 9c9c54"
    acacias(p, "266,168,-2 22,150,0.9", leaf, "483438")
    for q in p.each("58,164,1.1 84,162,0.7"):
        giraffe(q)
    for q in p.each("226,158,-1 200,160,-0.55"):
        elephant(q)
    bushes(p, "6,182,1.2 296,184", leaf)
    birds(p, "70,40 82,34 94,42,-1", "786080")


def _pyramid(p: Pen) -> None:
    lit, shaded = p.poly("0,-80 -78,0 24,0"), p.poly("0,-80 24,0 72,-3")
    lit.fade("fcdc98 ecbc78 dca46c", 0.08, 5).bricks("985c48", 7, 3, 0.2)
    shaded.fade("986868 b07c68", 0.08).bricks("583c50", 5, 3, 0.2)
    lit.where(p.y < -64 + p.canvas.noise(4, 9) * 3).fill("ffe8b0")
    p.line("0,-80 24,0").fill("fff0c0", 0.6)


def _sphinx(p: Pen) -> None:
    """Draw the Sphinx in profile, facing left."""
    shadow = "6c4450"
    body = p.poly("-10,0 -12,-16 -6,-24 6,-24 12,-18 30,-17 42,-19 49,-11 50,0")
    for part in (p.box(-37, -7, -8, -3), body, p.oval(37, -5, 10, 9), p.box(20, -4, 40, 0)):
        stone = part.where(p.y <= 0).outline(shadow, 0.7).puffy(SANDSTONE, 2)
        stone.grid(1, 3).patches(9, 2, -0.2).fill(shadow, 0.25)
    paw = p.poly("-34,0 -33,-4 -10,-5 -2,-10 3,-6 2,0").outline(shadow, 0.7).fade("f4c880 b07858")
    paw.where((p.x < -27) & (p.y > -3)).grid(2, 1).fill(shadow, 0.6)
    face = p.poly("-10,-39 -11,-34 -13,-30 -11,-29 -11,-25 -7,-23 0,-24 0,-39")
    face.outline(shadow, 0.7).round("c08c60 ecbc78 fcdc98")
    cloth = p.poly("-11,-39 -7,-44 2,-44 8,-37 14,-23 3,-22 0,-14 -4,-14 -3,-28 -3,-37")
    cloth.outline(shadow, 0.7).round(SANDSTONE).grid(1, 3).fill(shadow, 0.4)
    for feature in ("-9,-34 -6,-34", "-8,-33 -8,-33", "-11,-27 -8,-27"):
        p.line(feature).fill(shadow)


def giza(p: Pen) -> None:
    sky(p, "4890c0 80b8d0 c8d8c8 fce4b0", 130)
    sun(p.at(44, 34), 9, "ffffff fff8d0")
    streaks(p, 30, 100, "c0d8d8 e8ece0 fff8e0", 0.15)
    p.ridge("0,128 60,122 160,130 250,120 304,126").fade("ecc898 e0b484")
    _pyramid(p.at(250, 132, 0.75))
    mist(p, 130, 30, "f8dcb0", 0.35)
    _pyramid(p.at(152, 138, 1.2))
    _pyramid(p.at(52, 138, 0.45))
    for crest in (
        "0,136 70,142 180,136 304,142",
        "0,158 60,148 150,160 240,154 304,150",
        "0,168 120,176 220,167 304,172",
    ):
        dune = p.ridge(crest).fade("f4cc88 d8a068 b88060", 0.08, 7).rim("ffe8b0")
        (dune - dune.moved(-22, 3)).fill("a86c60", 0.35)
        dune.patches(12, 0.9, 0.7).fill("a86c60", 0.25)
    p.oval(250, 163, 48, 3).fill("885854", 0.4)
    _sphinx(p.at(234, 163, 1.15))
    for q in p.each("84,158,0.8 110,161,0.8 136,164,0.8"):
        camel(q)
    palms(p, "6,178,1.45 24,180,0.9")
    boulders(p, "40,181,0.7 284,180", SANDSTONE)
