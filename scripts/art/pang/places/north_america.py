"""New York, the Golden Gate, Monument Valley and Chichen Itza."""

import numpy as np

from ..pen import Pen
from ..scenery.land import boulders, meadow, paving, sun_path, water
from ..scenery.plants import LEAF, bushes, forest, palms, pines
from ..scenery.sky import birds, clouds, glow, mist, moon, sky, stars, streaks, sun
from ..scenery.town import LAMPLIGHT, arcade, railing, sailboats, skyline, walls


def _liberty(p: Pen) -> None:
    copper, stone = "28586c 408484 70b4a0 b0e4c4", "585070 988c94 d0bcac"
    for half, top, bottom in ((22, -10, 0), (11, -34, -11), (13, -37, -34)):
        walls(p.box(-half, top, half, bottom), stone).bricks("383458", 6, 3)
    p.box(-6, -30, 6, -22).grid(5, 1, 3).fill("383458")
    q = p.at(0, -38)
    robe = q.poly("-9,0 -7,-20 -7,-40 -2,-43 6,-41 8,-24 10,0").round(copper)
    robe.where((q.x + np.sin(q.y / 11) * 5) % 4 < 1).fill("28586c", 0.5)
    q.poly("-8,-37 -12,-60 -10,-61 -3,-42").round(copper)
    q.poly("6,-38 12,-40 12,-28 6,-26").round(copper).rim("b0e4c4")
    for tip in ("-8,-52", "-5,-57", "0,-59", "5,-57", "8,-52"):
        q.line(f"0,-49 {tip}").fill("98d8b8")
    q.oval(0, -47, 3.6, 4.6).round(copper)
    q.box(-3, -50, 3, -50).fill("28586c")
    q.box(-13, -62, -9, -61).fill("70b4a0")
    glow(q.at(-11, -66), 18, LAMPLIGHT, 0.9)
    q.at(-11, -63).lathe("0,-7 2,-2 1,0").fade("fffce0 ffb848")


def new_york(p: Pen) -> None:
    sky(p, "181c4c 303470 604c90 b87098", 142)
    stars(p, 90)
    moon(p.at(266, 32), 11)
    streaks(p, 24, 100, "404080 585090 9880b0", 0.25)
    base = p.at(0, 142)
    skyline(base, range(70, 304, 9), 64, "50447c 5c5088 74609c", "c8a0b0", 0.25)
    towers = {
        168: "0,-122 0,-108 2,-106 2,-98 5,-97 5,-90 8,-89 8,-48 12,-47 12,0",
        222: "0,-104 1,-90 4,-84 7,-72 7,0",
        116: "0,-108 0,-90 5,-89 9,0",
    }
    for x, profile in towers.items():
        tower = walls(base.at(x, 0).lathe(profile), "34305c 504c80 9088b8")
        (tower & tower.moved(2, 0) & tower.moved(-1, 0)).grid(2, 3).specks(0.6).fill(LAMPLIGHT, 0.8)
        (tower - tower.moved(0, 22)).where(base.y < -76).fill("ffe8b8", 0.55)
    skyline(base, range(80, 304, 14), 50, "242448 383860 585488", LAMPLIGHT)
    skyline(base, range(-4, 304, 11), 18, "202040 303054 484470", LAMPLIGHT)
    mist(p, 142, 6, "f8b088", 0.4)
    water(p, 143, "504478 181c48", 0.55, LAMPLIGHT)
    bushes(p, "14,160,1.2 78,160", "182838 243c48 386058")
    p.oval(44, 161, 52, 3).fill("303050").rim("686888")
    _liberty(p.at(46, 159, 1.15))
    railing(p, 166, 174, "201c38 504c78")
    paving(p, 175, "686088 403c60", "201c38")


def _bridge_tower(p: Pen) -> None:
    paint = "803844 b85044 e07850"
    for y in (-101, -84, -65, -44):
        p.box(-7, y, 7, y + 5).fill("a04440").rim("e07850").rim("683040", 0, 1)
    p.line("-7,-12 7,0 -7,0 7,-12", 1).fill("803844")
    for leg in p.each("-7,0 7,0"):
        leg.lathe("1.6,-104 1.6,-84 2.4,-83 2.4,-64 3.2,-63 3.6,0").round(paint)
    p.box(-14, 0, 14, 5).round("787088 c8b8b0")


def golden_gate(p: Pen) -> None:
    p.canvas.sun_side = 1
    sky(p, "6090c8 98b8d8 e8d4c8 ffe0b0", 130)
    sun(p.at(170, 62), 8)
    streaks(p, 4, 70, "b0c4dc e0dce0 fff0dc")
    p.ridge("0,112 60,104 140,122 220,108 304,92", 2).rock("8c98b4 a0a8b8 bcb8b8", 12, 10, 0.15)
    p.ridge("210,142 256,112 304,102", 2).rock("607480 7c8c84 a8a488 ccb890", 9, 9, 0.2)
    clouds(p, "30,134,1.3 120,136,-1 190,136,0.9", "b8bcd4 d4d0dc f0e4e0 fff4e8")
    water(p, 138, "88b0c4 38688c", 0.3)
    sun_path(p.at(170, 139), "fff0d0")
    deck = 126 - p.x * 0.035
    cable = np.select(
        [p.x < 76, p.x < 236],
        [24 + (76 - p.x) * 1.35 - (76 - p.x) ** 2 * 0.004, 110 - 0.0114 * (p.x - 163) ** 2],
        49 + (p.x - 236) * 1.3 - (p.x - 236) ** 2 * 0.005,
    )
    hanging = p.where((p.y > cable) & (p.y < deck))
    hanging.grid(5, 1).fill("a85048", 0.55)
    hanging.rim("b04c44", 0, -2).rim("f09060")
    road = p.where((p.y >= deck) & (p.y < deck + 5)).fill("803844")
    road.where((p.x + p.y) % 4 == 0).fill("d06848")
    road.rim("e88858").rim("b85044", 0, 1)
    _bridge_tower(p.at(76, 150, 1.22))
    _bridge_tower(p.at(236, 141, 0.9))
    mist(p, 138, 6, "f8ece4", 0.55)
    sailboats(p, "140,156,0.8 200,150,-0.55")
    meadow(p.ridge("0,160 60,170 180,175 260,168 304,156", 2), "a0a868 688054 405c4c", "f8a838")
    pines(p, "294,172,1.5 276,174", "243c48 345850 58785c")
    boulders(p, "18,176,1.3", "484858 70686c a09084 c8b498")
    birds(p, "140,40 152,34,-1", "ffffff")


def _butte(p: Pen, cap: str) -> None:
    stone = "643450 884450 b05c4c d88050 f0a868"
    cliff = p.poly(cap).ragged(1.2, 5).rock(stone, 3, 30, 0.25).rim("ffc888")
    cliff.patches(30, 1, 0.55).fill("643450", 0.3)
    slope = p.poly("-64,0 -42,-12 -27,-29 29,-29 44,-12 66,0").ragged(1.5)
    slope.round("784050 a05450 c87050 e09060", 0.18).patches(40, 1.2, 0.25).fill("643450", 0.3)


def _saguaro(p: Pen) -> None:
    green = "28403c 406048 688450 98a860"
    for limb in ("-8,-27 -8,-15 0,-14", "8,-33 8,-21 0,-20"):
        p.line(limb, 3.4, True).round(green)
    p.arch(0, -42, 2.4, 0).round(green).grid(2, 1).fill("28403c", 0.25)


def monument_valley(p: Pen) -> None:
    sky(p, "487cb8 80a8cc d8c8c0 ffd0a0", 135)
    clouds(p, "150,50,1.3 276,30,-0.8 20,30,0.7", "a8a4c4 ccb8c8 f0d4c8 fff0d8")
    mesas = "0,126 20,126 24,134 110,134 116,120 140,120 144,132 184,133 188,124 194,134 304,130"
    p.ridge(mesas, 0.6, False).rock("a888a8 b894a8 d0a4a8", 3, 12, 0.2)
    p.band(138).fade("e0a078 c87858 985048", 0.2, 7)
    _butte(p.at(166, 140, 0.5), "-24,-26 -20,-62 8,-66 14,-54 22,-54 26,-26")
    mist(p, 136, 22, "f0c0a8", 0.35)
    _butte(p.at(66, 146, 1.1), "-26,-26 -24,-72 -14,-78 10,-76 14,-44 19,-42 20,-72 24,-72 28,-26")
    _butte(
        p.at(248, 144, 0.95), "-27,-26 -25,-64 -21,-64 -19,-42 -14,-44 -12,-72 20,-74 26,-64 29,-26"
    )
    road = p.at(156, 0)
    road.lathe("1,141 30,184").outline("e8b488").fade("988088 605468", 0.1)
    road.lathe("0,145 0.7,184").where(np.sqrt(p.y.clip(140) - 140) % 1.2 < 0.7).fill("f8d878")
    sage = "484c4c 687060 98987c"
    p.band(146).where(np.abs(road.x) > p.y - 136).specks(0.005).leaves(sage, 1.8)
    bushes(p, "70,176,0.6 222,172,0.5 250,182,0.8", sage)
    for q in p.each("22,178,1.3 284,172,-0.9"):
        _saguaro(q)
    boulders(p, "44,181 300,182,1.2", "643450 884450 b05c4c f0a868")


def _step_pyramid(p: Pen) -> None:
    for tier in range(9):
        half, q = 92 - tier * 8, p.at(0, -tier * 8)
        step = q.lathe(f"{half - 3},-7 {half},0").fade("d8c8a0 b8a484", 0.4)
        q.box(5 - half, -4, half - 5, -1).grid(8, 1, 5).fill("786c68", 0.4)
        step.patches(8, 4, 0.45).fill("607058", 0.4)
        step.rim("f8ecc4").rim("585060", 0, 1, 0.7).where(q.x > 0).fill("484868", 0.25)
        step.rim("484868", 9, 0, 0.35)
    p.poly("11,-72 16,-72 28,0 19,0").fill("383850", 0.4)
    p.lathe("11,-72 20,1").fill("e8d8b0").rim("fff4d0", -1, 0)
    p.lathe("8,-72 16,1").fill("c8b490").grid(1, 2).fill("84746c")
    walls(p.box(-18, -91, 18, -72), "908478 d0c098 f8ecc4").bricks("585060")
    p.box(-20, -87, 20, -86).fill("e8d8b0").rim("585060", 0, 1)
    arcade(p.at(0, -73), range(-9, 10, 9), 2, 9, "383444")
    for side in p.both_sides():
        side.box(16, -4, 22, 2).puffy("686060 b8a484 f8ecc4", 1)


def chichen_itza(p: Pen) -> None:
    sky(p, "4898c8 78c0dc b8e0e0 f0f4d8", 135)
    clouds(p, "56,78,1.7 256,58,-1.4 140,24,0.6")
    forest(p, "0,112 80,122 220,122 304,110", "68989c 80b0a0 a0c8a8")
    forest(p, "0,124 60,138 240,138 304,122", "386460 4c8464 74a46c a0c47c", 4)
    meadow(p.band(152), "a8c070 78a058 4c7848", "f8e890")
    p.poly("70,155 244,152 280,160 110,161").fill("305048", 0.35)
    _step_pyramid(p.at(152, 154))
    p.at(152, 0).lathe("15,157 36,184").ragged(2).fade("d8c898 a89070", 0.3)
    palms(p, "8,178,1.7 298,178,-1.45")
    bushes(p, "10,184,1.6 40,186 292,184,1.5", LEAF)
    boulders(p, "74,178,0.7 236,176,0.8", "585060 84746c b8a484 e8d8b0")
    birds(p, "214,80 226,74,-1", "c84848")
