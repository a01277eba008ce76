"""Machu Picchu and Rio de Janeiro."""

import numpy as np

from ..pen import Pen
from ..scenery.animals import llama
from ..scenery.land import meadow, mountains, sun_path, water
from ..scenery.plants import bushes, palms
from ..scenery.sky import birds, clouds, glow, mist, sky, streaks, sun
from ..scenery.town import LAMPLIGHT, sailboats, skyline, walls


def _ruin(p: Pen) -> None:
    walls(p.poly("-9,0 -9,-8 -4,-15 1,-8 12,-8 12,0"), "68646c b0a894 e0d8b8").bricks(
        "484450", 3, 2, 0.3
    )
    (p.poly("-5,0 -5,-5 -3,-5 -3,0") | p.box(4, -6, 5, -4)).fill("383844")


def machu_picchu(p: Pen) -> None:
    sky(p, "6098d0 98c0e0 d8e4e4", 100)
    clouds(p, "60,34,1 270,40,-1.1")
    mountains(p, "104,48,0.9 20,44,1 286,50,1", "7c98bc 8ca8c4 a4bcd0", "b0c4e0 dce4f0 ffffff")
    mist(p, 104, 20, "d8e4e8")
    mountains(p, "10,82,1.1 296,84,-1.1", "507884 60908c 7ca494")
    mist(p, 136, 18, "d8e4e8")
    horn = p.ridge("66,150 96,104 114,86 132,106 150,90 172,36 188,24 204,44 222,92 262,150", 2.5)
    horn.rock("38505c 50686c 788480 a8a898", 5, 16)
    horn.patches(9, 13, -0.05).leaves("284c50 38644c 54844c 80a458", 2)
    clouds(p, "50,132,1.2 268,126,-1.1", "a8c0d0 c8d8e0 e8f0f0 ffffff")
    for level in range(7):
        y, left, right = 122 + level * 7, 108 - level * 17, 212 + level * 14
        west = f"{left - 5},{y + 30} {left},{y} {left + 14},{y - 2}"
        east = f"{right - 10},{y - 1} {right},{y} {right + 5},{y + 30}"
        terrace = p.ridge(f"{west} 160,{y + 3} {east}", 0.6)
        meadow(terrace, "a0bc68 80a858 608c50")
        (terrace & terrace.moved(0, 4)).fill("88847c").bricks("383c48", 4, 2, 0.35)
        terrace.veil("284050", (p.x - 170) / 260)
    p.poly("150,128 155,128 140,172 130,172").fill("c8c0a4").grid(1, 2).fill("747070")
    for q in p.each(
        "128,124,0.7 150,126,-0.7 196,124,0.8 176,134,0.9 206,140,-1 "
        "108,139 232,147 122,143,-0.9 184,152,1.1 88,153,-1.1"
    ):
        _ruin(q)
    meadow(p.ridge("0,164 90,171 200,173 304,166", 1), "98b860 689450 406c48", "f8e080")
    hut = p.at(26, 170)
    walls(hut.box(-16, -16, 16, 0), "68646c b0a894 e0d8b8").bricks("484450", 5, 3, 0.35)
    hut.lathe("11,-32 20,-16").round("785c40 b08c50 dcbc70", 0.3).rim("584438", 0, 1)
    hut.lathe("2,-11 3,0").fill("383844")
    llama(p.at(276, 176, 1.15, -1))
    birds(p, "130,40,1.6", "384058")


def _redeemer(p: Pen) -> None:
    glow(p.at(0, -20), 30, "fff0d0", 0.45)
    figure = p.lathe("1,-33 2,-31 1,-28 15,-27 15,-26 4,-23 3,-16 4,-4")
    figure.fill("f0e4dc").rim("a898b8", 0, 1).rim("a898b8", -1, 0)
    p.line("1,-24 -1,-6").fill("c8bcc8")
    p.box(-4, -3, 4, 2).round("585070 9888a0")


def rio(p: Pen) -> None:
    p.canvas.sun_side = 1
    sky(p, "5060a8 a078b4 f098a0 ffd090", 125)
    sun(p.at(164, 96), 12)
    streaks(p, 6, 92, "a080b8 d890b0 ffd0a8", 0.4)
    p.ridge("80,128 120,114 150,122 190,116 304,120", 3).fade("b884a8 d098a8")
    loaf = p.ridge("176,132 194,108 210,108 224,120 234,76 250,58 266,72 280,120 304,130", 0.6)
    loaf.rock("504470 6c547c 946c84 c89088", 5, 26, 0.15)
    loaf.where(p.y > 116 + p.canvas.noise(9, 9) * 9).leaves("384060 485868 687470", 2)
    p.line("202,107 228,92 249,63", smooth=True).fill("403858", 0.7)
    p.box(222, 95, 226, 98).fill(LAMPLIGHT).rim("a04050")
    water(p, 131, "d8a0a8 6078a8 406898", 0.35)
    sun_path(p.at(164, 131), "ffe8b0")
    sailboats(p, "206,146,0.6 250,152,-0.8", "d8b0c0 fff0e0")
    hill = p.ridge("0,92 30,80 46,54 56,52 66,74 84,108 124,134 150,142", 1.5).where(p.y < 143)
    hill.rock("403c60 584c6c 846478 b08480", 5, 18)
    hill.patches(12, 10, -0.1).where(p.y > 66).leaves("283850 344c58 4c6860 78846c", 2.2)
    _redeemer(p.at(52, 53, 1.15))
    p.oval(40, 146, 116, 5).fade("f8d4a8 e0ac90").rim("fff4e8", 0, 1)
    skyline(p.at(0, 144), range(0, 132, 8), 20, "9880a4 dcc0c0 ffe4cc", "685080", 0.8)
    beach = p.ridge("0,158 120,163 304,166", 1)
    beach.moved(0, -2).ragged(1.5, 4).fill("fff4f0", 0.75)
    beach.fade("c8a098 f0cca0 e0b490", 0.15, 5)
    promenade = p.band(173).fill("d8c4bc")
    promenade.where((p.y + np.sin(p.x / 4) * 2.2) % 7 < 3).fill("786880")
    promenade.rim("fff0dc")
    dusk = "202c44 2c4450 406058 608060 98a068"
    palms(p, "296,176,-1.5 8,176,0.9", dusk)
    bushes(p, "298,178", dusk)
    for q in p.each("84,170 216,171,0.9"):
        q.line("0,0 0,-12").fill("685060")
        q.oval(0, -10, 10, 5).where(q.y < -10).fill("fff0dc").grid(6, 1, 3).fill("e88060")
