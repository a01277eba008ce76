"""Santorini, Athens and Venice."""

from ..pen import Pen
from ..scenery.land import boulders, meadow, paving, sun_path, water
from ..scenery.plants import bushes, cypresses, trees
from ..scenery.sky import DAY, clouds, sky, streaks, sun
from ..scenery.town import arcade, lamps, sailboats, skyline, walls

WHITEWASH = "98a4d0 c4cce4 f0ecec fffcf4"
MARBLE = "886c78 b89488 e0c098 fce4b4"
OLIVE = "384c4c 506858 748868 a0ac84"


def _island_house(p: Pen) -> None:
    half, height = p.between(8, 13), p.between(11, 16)
    block = p.box(-half, -height, half, 8)
    if p.between(0, 1) < 0.35:
        block |= p.oval(0, -height, half - 1, 5)
    block.moved(3, -1).fill("505888", 0.35)
    tint = p.between(0, 1)
    walls(block, WHITEWASH if tint < 0.75 else "c09098 f4c8a8 ffe8c8")
    block.veil("8890c8", (block.descent() - 0.25) * 0.8)
    p.arch(-half + 5, -8, 1.5, 0).fill("3860a8")
    p.box(1, -height + 4, 3, -height + 7).fill("384878")


def _blue_church(p: Pen) -> None:
    nave = walls(p.box(-19, -18, 19, 10).outline("7880b8", 0.6), WHITEWASH)
    nave.veil("8890c8", (nave.descent() - 0.3) * 0.6)
    p.box(-20, -18, 20, -16).fill("fffcf4").rim("98a4d0", 0, 1)
    arcade(p.at(0, -6), range(-13, 8, 20), 1, 5, "384878")
    p.oval(0, -31, 14.5, 15).where(p.y < -30).round("203c88 2c58b0 4880d0 80b0e8")
    p.box(-14, -30, 14, -18).round(WHITEWASH).rim("ffffff")
    arcade(p.at(0, -21), range(-9, 10, 6), 1, 6, "384878")
    (p.line("0,-53 0,-46") | p.line("-2,-51 2,-51")).fill("ffffff")
    p.arch(-3, -11, 3, 2).fill("2c58b0")


def santorini(p: Pen) -> None:
    sky(p, "5888cc 90b0e0 e0c8d8 ffdcb8", 112)
    sun(p.at(56, 84), 9)
    clouds(p, "120,44,0.9 24,28,-0.6", "b0acd4 d4c0dc f4dcdc fff4e4")
    p.ridge("70,113 100,102 130,106 160,98 210,113", 1.5).rock("8888b8 a098c0 c0a8c0", 6, 6, 0.15)
    water(p, 112, "88a8d8 3868b0 284c90", 0.2)
    sun_path(p.at(56, 112), "fff0d0")
    sailboats(p, "92,134,0.7 28,146,-0.9")
    cliff = p.ridge("96,184 122,146 170,122 220,92 304,66", 4, False)
    cliff.rock("504060 745468 a07070 c89880")
    mill = p.at(276, 68)
    mill.lathe("7,-22 8,4").round(WHITEWASH)
    mill.lathe("0,-31 8,-22").round("785850 c09868")
    for spoke in ("-18,-24 8,-20", "-7,-35 -3,-9", "-15,-13 5,-31", "-14,-32 4,-12"):
        mill.line(spoke).fill("685060")
    for row, left in enumerate((250, 216, 194, 168, 150, 146)):
        for x in range(left, 316, 22):
            _island_house(p.at(x + p.between(-3, 3), 82 + row * 16 + p.between(-4, 4)))
    _blue_church(p.at(204, 120, 0.8))
    _blue_church(p.at(256, 154, 1.25))
    bushes(p, "166,146,0.7 298,126,1 212,164,0.9 298,166,1.4", "60305c 983c78 cc5898 f090b8")
    p.box(0, 164, 304, 173).fade("f0ecec c4cce4").rim("ffffff")
    paving(p, 174, "b0accc 8888b0", "ffffff")
    for q in p.each("24,164 110,164,0.8"):
        q.lathe("4,-9 3,-8 5,-5 3,0").round("884848 d88860")
        bushes(q, "0,-10,0.5", "385850 588060 cc5898 f090b8")


def _parthenon(p: Pen) -> None:
    p.poly("-56,-44 40,-44 88,-36 88,0 -56,0").fade("48384c 786068")
    for index in range(8, 0, -1):
        p.at(42 + index * 6, 0).lathe(f"1.6,{index - 44} 2,0").round("685870 a88880")
    p.poly("44,-54 92,-43 92,-36 44,-44").fill("a0807c").bricks("584458", 4, 5).rim("e0c098")
    for x in range(-56, 43, 14):
        column = p.at(x, 0).lathe("3,-41 4,0").round(MARBLE)
        column.grid(2, 1).fill("886c78", 0.2)
        column.grid(1, 9).fill("886c78", 0.2)
        p.box(x - 5, -43, x + 5, -42).round(MARBLE)
    p.box(-61, -54, 47, -44).fade("f0d4a4 e0c098", 0.4).rim("886c78", 0, 1)
    p.box(-60, -53, 46, -50).grid(7, 1, 3).fill("a0807c")
    gable = p.poly("-64,-55 -7,-71 50,-55") - p.poly("4,-72 9,-63 20,-60 26,-66")
    gable.fill("f0d4a4").rim("fff4d0").rim("886c78", 0, 1)
    (p.poly("-48,-57 -7,-67 34,-57") & gable).fill("a0807c").patches(2, 4, 0.1).fill("e0c098")
    for step in range(3):
        y, reach = step * 3, step * 3
        p.box(-62 - reach, y, 92 + reach, y + 2).fill("d0b090").rim("fce4b4")
        p.box(48 + reach, y, 92 + reach, y + 2).fill("685870", 0.4)


def athens(p: Pen) -> None:
    sky(p, DAY)
    clouds(p, "50,64,1.4 250,40,-1 290,96,0.8")
    p.ridge("0,116 30,104 70,122 240,124 280,108 304,114", 2).rock(
        "8ca0c8 a0b4d4 b8c4dc", 8, 8, 0.15
    )
    city = p.band(128).fade("b8c0cc 98a49c")
    city.grid(5, 3, 3, 2).patches(3, 2, -0.1).fill("f4ece4").rim("d8a088", opacity=0.6)
    hill = p.ridge("10,176 42,146 54,124 250,124 266,146 300,176", 2, False)
    hill.rock("705c6c 947878 bc9c88 e0c4a0", 8, 9)
    p.poly("56,118 248,118 251,134 180,131 120,136 52,132").fade("dcbc98 b09080").bricks("685060")
    _parthenon(p.at(138, 110))
    bushes(p, "48,170,2 78,171,1.4 104,172 190,172,1.2 222,171,2 150,172,0.8", OLIVE)
    meadow(p.ridge("0,166 150,171 304,165", 1), "b8b078 8c9060 606c50", "e05848")
    cypresses(p, "264,170,1.6 280,174,2.2 296,172,1.5", "243c44 345448 50744c 7c945c")
    trees(p, "18,176,1.5", OLIVE)
    for q in p.each("56,178 240,179,0.7"):
        q.poly("-5,0 -5,-20 0,-17 5,-22 5,0").round(MARBLE).grid(2, 1).fill("886c78", 0.3)
        q.box(-7, -2, 7, 0).round(MARBLE)
    boulders(p, "74,180,0.6", MARBLE)


def _palazzo(p: Pen, width: int, height: int, ramp: str) -> None:
    front = walls(p.box(0, -height, width, 0), ramp)
    front.patches(7, 5, 0.4).fill(ramp.split()[0], 0.3)
    front.where(p.y > -5).fill("404858", 0.35)
    p.poly(f"-2,{-height} 3,{-height - 5} {width - 3},{-height - 5} {width + 2},{-height}").fade(
        "c87858 884848"
    )
    p.box(6, -height - 10, 8, -height - 4).fill(ramp.split()[0])
    for y in range(-18, 8 - height, -15):
        p.box(0, y + 2, width, y + 2).fill("f8e4cc", 0.7)
        for x in range(5, width - 3, 7):
            pane = "ffd488" if p.between(0, 1) < 0.25 else "483c58"
            p.arch(x, y - 8, 1, y).outline("f8e4cc", 0.8).fill(pane)
    p.arch(width // 2, -12, 3, 0).outline("f8e4cc").fill("302c44")


def _rialto(p: Pen) -> None:
    opening = p.oval(0, 4, 43, 25)
    deck = p.lathe("0,-31 10,-31 72,-14 72,0") - opening
    for side in p.both_sides():
        side.poly("8,-46 66,-29 66,-14 8,-30").fill("ecd4bc").rim("a86058", 0, -3)
        for x in range(15, 64, 9):
            side.arch(x, -43 + x * 0.29, 2, -33 + x * 0.28).fill("60506c")
    p.lathe("0,-56 12,-49 10,-48 10,-30").fill("fce8cc").rim("a86058", 0, -2)
    p.arch(0, -46, 5, -31).fill("60506c")
    deck.fade("fce8cc c8a8a0").bricks("886c78", 7, 4, 0.15)
    (deck - deck.moved(0, 4)).grid(2, 1).fill("886c78", 0.6)
    deck.rim("fff8e4")
    (opening.moved(0, -3) & deck).fill("fff0d8")
    (opening - opening.moved(3, 4)).where(p.y <= 0).fill("585068")


def venice(p: Pen) -> None:
    sky(p, "6878b8 a898c8 f0b8b0 ffdca0", 120)
    streaks(p, 4, 76, "b0a0cc e0b0c0 ffdcc0", 0.4)
    far = "a884a0 c89ca4 e8bcac"
    dome = p.at(118, 100)
    (
        dome.oval(0, -16, 15, 17) | dome.lathe("0,-46 3,-38 3,-30") | dome.box(-18, -12, 18, 40)
    ).round(far)
    arcade(dome.at(0, -3), range(-12, 13, 6), 1, 6, "907090")
    tower = p.at(196, 140)
    walls(tower.box(-7, -88, 7, 0), "a06878 cc8878 e8ac90").grid(4, 1).fill("885868", 0.3)
    walls(tower.box(-8, -92, 8, -80), "b89ca8 f0d8c4 fff0d8")
    arcade(tower.at(0, -82), range(-5, 6, 5), 1, 6, "786080")
    tower.lathe("0,-116 7,-93").round("688890 98b8a8")
    skyline(p.at(0, 134), range(84, 220, 11), 12, "987898 b890a0 d8b0b0", "786088")
    water(p, 134, "f0c8a8 88a8a8", 0.3)
    _rialto(p.at(152, 142))
    _palazzo(p.at(46, 142), 38, 60, "a87868 e0b078 f8d8a0")
    _palazzo(p.at(0, 142), 45, 88, "884c58 c07468 e8a080")
    _palazzo(p.at(220, 142), 38, 58, "987084 d8a4a0 f8d0b8")
    _palazzo(p.at(259, 142), 45, 78, "986058 d09060 f0c080")
    water(p, 143, "78b4b0 28708c", 0.36)
    boat = p.at(146, 162)
    boat.poly("-32,-9 -22,-2 20,-2 30,-11 30,-6 22,2 -22,2").fill("242038").rim("a08868")
    boat.box(0, -5, 9, -3).fill("a83848")
    (boat.line("-19,-3 -18,-9 -16,-3") | boat.line("-13,-15 -30,7")).fill("242038")
    boat.box(-19, -15, -16, -9).fill("ffffff").grid(1, 2).fill("a83848")
    boat.lathe("1,-19 3,-18 1,-17 1,-16").moved(-18, 0).fill("f0c888")
    for x in (40, 52, 254):
        p.box(x, 140, x + 2, 172).round("b0a8c0 fff0e0").where((p.x + p.y) % 8 < 4).fill("486098")
    paving(p, 173, "d0b4a4 907c88", "584860")
    lamps(p, "14,178 290,178")
