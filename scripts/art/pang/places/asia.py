"""Fuji, Seoul, Guilin, Angkor and Agra."""

from ..pen import Pen
from ..scenery.land import boulders, flood, meadow, paving, peak, sun_path, water
from ..scenery.plants import bushes, cypresses, forest, palms, pines, trees
from ..scenery.sky import birds, clouds, glow, mist, sky, streaks, sun
from ..scenery.town import LAMPLIGHT, arcade, swept_roof, walls

BLOSSOM = "985880 c87ca0 e8a4bc f8ccd8 fff0f0"
MARBLE = "a890b4 c8b0c4 e8d4d4 fcf0e4 fffcf4"


def _pagoda(p: Pen) -> None:
    p.box(0, -112, 0, -88).fill("d8b060")
    p.box(-1, -107, 1, -92).grid(1, 2).fill("a07838")
    for storey in range(5):
        q, half = p.at(0, -storey * 17), 15 - storey * 1.5
        q.box(-half, -15, half, 0).fill("e8d4c4").grid(6, 1, 2).fill("b04840")
        q.box(-2, -9, 2, 0).fill("582c38")
        q.box(-half, -15, half, -9).fill("702c38")
        q.box(half - 5, -15, half, 0).fill("482848", 0.35)
        q.box(-half - 3, -3, half + 3, 0).fill("c85848").grid(2, 4, 1, 3).rim("582c38", 0, 1)
        swept_roof(q.at(0, -13), half + 14, 8, "303850 44586c 608088 98b8b0")


def fuji(p: Pen) -> None:
    sky(p, "6890d4 90b4e8 c8d0f0 f8dce0", 125)
    clouds(p, "40,44,0.9 205,30,-0.7 290,84,1")
    cone = p.ridge(
        "-20,130 40,114 84,76 108,43 110,42 118,44 128,42 130,43 156,78 200,114 270,130", 0.7
    )
    peak(p.at(119, 36), cone, "6074b0 687cb8 748cc4 8098cc", "a0acdc c4ccec f0ecf8 ffffff", 36)
    mist(p, 131, 11, "dcd8f0", 0.7)
    clouds(p, "36,108,0.8 186,104,-0.7", "b8bce0 d8d4ec f0e8f4 fff8f8")
    forest(p, "0,122 40,128 110,134 190,129 304,116", "5c7ca0 6c90a8 84a8b0", 2)
    water(p, 137, "98b8dc 5880b8", 0.5)
    forest(p, "170,182 205,158 250,148 304,136", "284858 386460 548468 7ca474")
    pines(p, "292,160,1.5 278,158,1", "203c50 305860 487868")
    _pagoda(p.at(246, 160))
    meadow(p.ridge("0,170 100,174 200,173 304,168", 1), "84a474 5c8868 406860", "f8ccd8")
    trees(p, "16,178,1.9 58,178,-1.1 212,178,0.9 290,182,-1.2", BLOSSOM)
    bushes(p, "246,172,1.2", BLOSSOM)
    p.band(110).specks(0.003).fill("ffe0e8")


def _palace_gate(p: Pen) -> None:
    stone = "98888c b8a8a0 dcccb4 f0e4cc"
    p.box(-152, -20, 152, 0).fade("c8b4a4 a8948c").bricks("584858", 5, 3)
    p.box(-152, -24, 152, -20).fill("404860").grid(2, 1).fill("647084").rim("b8c0c8")
    p.lathe("64,-34 68,0").fade("ecdcc4 c8b4a4").bricks("685868", 9, 4).bevel("fff0d8", "98888c")
    for x, top in ((-34, -21), (0, -26), (34, -21)):
        p.arch(x, top, 9, 0).outline(stone.split()[3]).fill("34283c")
        p.box(x - 8, top + 9, x + 8, 0).fill("743438").grid(3, 3).fill("b88850")
        p.box(x - 2, top + 9, x + 2, 0).fill(LAMPLIGHT, 0.8)
    for y, half in ((-35, 50), (-60, 44)):
        q = p.at(0, y)
        q.box(-half, -13, half, 0).fill("402838").grid(2, 2).fill("38706c")
        q.box(-half, -13, half, 0).grid((half * 2 - 2) // 6, 1, 3).round("782c34 c05444")
        brackets = q.lathe(f"{half + 12},-16 {half},-9").fill("28605c")
        brackets.grid(4, 3, 2, 1).fill("78c0a0").moved(2, 1).fill("d87858")
        swept_roof(q.at(0, -16), half + 22, 10 if half == 50 else 15, "303450 484e68 687088 d8d8d8")
    p.box(-7, -71, 7, -65).outline("d8b060").fill("201c30")
    p.box(-5, -69, 5, -67).grid(4, 1, 3).fill("f0d080")
    p.box(-63, -38, 63, -35).fill("d8c4ac").rim("505870").grid(6, 4, 2, 3).rim("685868", 0, 1)


def seoul(p: Pen) -> None:
    sky(p, "5c94cc 90bcdc d0dcdc f8e4c0", 120)
    streaks(p, 4, 60, "c8dcec e8f0f0 fff8e8")
    hills = p.ridge("0,92 30,66 62,44 84,66 130,84 190,90 250,70 304,92", 4)
    hills.rock("788cb0 8c9cb8 a8b0c4 d0c8c8", 7, 12).patches(12, 7, 0).fill("6c8c9c", 0.6)
    tower = p.at(250, 76).lathe("0,-54 0,-42 1,-41 1,-34 4,-33 4,-28 1,-26 2,0")
    tower.round("8c9cbc e8ecf0").where((p.y > 44) & (p.y < 47)).fill("60749c")
    mist(p, 116, 22, "e8dcc8")
    forest(p, "0,112 60,122 240,122 304,108", "986c70 c08870 d8ac78 e8cc90")
    _palace_gate(p.at(152, 160))
    paving(p, 161, "d8c8b4 b09c94 887884", "584858")
    p.band(161, 164).fill("584858", 0.25)
    trees(p, "16,172,2.1", "8c5c30 c08834 e0b040 f4d460 fff098")
    trees(p, "290,172,-1.9", "602c40 903c40 bc5844 dc8050 f0ac68")
    p.band(166).patches(30, 8, 0.1).specks(0.09).fill("f0c050")
    birds(p, "120,36 132,30 110,28,-1", "506088")


def _karsts(p: Pen, places: str, ramp: str, scrub: str = "") -> None:
    for q in p.each(places):
        tower = q.poly("-34,0 -21,-14 -18,-48 -8,-72 4,-70 12,-50 18,-44 21,-14 36,0", True)
        tower = tower.ragged(2.2, 7).rock(ramp, 4, 16, 0.2)
        if scrub:
            (tower.patches(7, 9, 0.22) | (tower - tower.moved(0, 3))).leaves(scrub, 1.8)


def guilin(p: Pen) -> None:
    p.canvas.sun_side = 1
    sky(p, "88b0c0 b8d0c8 ece4c0 fce4b0", 115)
    sun(p.at(178, 52), 10)
    streaks(p, 8, 66, "d0dcd0 e8e8d0 fff4d0", 0.2)
    _karsts(
        p,
        "10,134,0.9 84,134,-1 128,134,0.75 164,134,-0.6 204,134,0.85 280,134,1",
        "a0b8b8 acc4bc c0d0c0",
    )
    mist(p, 126, 22, "f0e8c8")
    _karsts(p, "100,136,0.8 226,136,-1.05 190,138,0.45", "6c9498 7ca4a0 98b8a8", "6c9890 84ac98")
    mist(p, 134, 14, "e8e8cc")
    rock, scrub = "446470 587c7c 80988c b0b8a0", "305860 407060 5c8c68 84a870"
    _karsts(p, "40,140,1.6 2,140,-1.1 278,140,-1.4", rock, scrub)
    mist(p, 138, 11, "d0dcc4", 0.55)
    bushes(p, "8,139,1.3 34,139 60,139,0.8 80,139,0.5 244,139,0.7 268,139 296,139,1.4", scrub)
    water(p, 139, "b8d0b8 4c8888", 0.62)
    sun_path(p.at(178, 141), "fff4c8")
    raft = p.at(140, 159)
    raft.line("-22,-2 -16,0 18,0 24,-3", 2).fill("584c40").rim("b89860")
    (raft.poly("-2,-1 -1,-12 2,-12 4,-1") | raft.line("-10,-22 14,5")).fill("34404c")
    raft.poly("-5,-12 0,-16 6,-12").round("987848 e8c880")
    raft.poly("-17,-2 -15,-6 -15,-9 -12,-8 -14,-7 -13,-2").fill("283440")
    glow(raft.at(17, -6), 9, "ffd070", 1.2)
    meadow(p.ridge("0,168 70,175 220,176 304,167", 1.5), "84a470 54805c 386054")
    boulders(p, "22,178,1.2 44,180,0.7 276,179,-1.1", rock)


def _lotus_tower(p: Pen, ramp: str) -> None:
    p.box(-10, -16, 10, 0).round(ramp, 0.2)
    for tier, half in enumerate((11, 11, 10.5, 9.5, 8, 6, 4, 2)):
        ring = p.at(0, -16 - tier * 4.5).lathe(f"{half - 1},-4 {half},-2 {half - 1},0")
        ring.round(ramp, 0.25).rim("302038", 0, 1, 0.55).grid(3, 1).fill("302038", 0.25)
    p.box(0, -56, 0, -50).fill(ramp.split()[1])
    p.lathe("0,-19 5,-13 5,0").round(ramp)
    p.arch(0, -11, 2, 0).fill("302038")


def angkor(p: Pen) -> None:
    p.canvas.sun_side = 1
    stone = "443450 5c4458 80585c b07c68"
    sky(p, "585090 9c6ca4 e89098 ffc890 ffe4a0", 130)
    sun(p.at(232, 92), 12)
    streaks(p, 6, 90, "9870a8 c080a4 ffc0a0", 0.45)
    forest(p, "0,112 60,120 240,122 304,110", "84608c 987090 b48490")
    for q in p.each("118,112,0.95 186,112,0.95 152,104,1.3 90,122,1 214,122,1"):
        _lotus_tower(q, stone)
    for half, top, bottom in ((46, 102, 114), (76, 114, 126), (124, 126, 138)):
        q = p.at(152, 0)
        q.box(-half, top, half, bottom).fill("6c4c58").bricks("302038", 5, 2)
        q.lathe(f"{half - 2},{top} {half + 1},{top + 3}").fill("50384c").rim("c08868")
        q.box(3 - half, top + 6, half - 2, bottom - 3).grid(4, 1, 2).fill("302038")
    for q in p.each("152,138,1.2 34,138,0.8 270,138,0.8"):
        q.lathe("0,-24 5,-18 5,-16 10,-13 10,0").round(stone, 0.3).rim("c08868")
        q.arch(0, -11, 2.5, 0).fill("281c30")
    dusk = "28243c 343448 484850 68604c 907850"
    palms(p, "14,140,1.35 48,140,0.85 292,140,-1.25", dusk, "28243c 604448")
    meadow(p.band(138), "787050 48484c")
    water(p, 142, "e8a890 585088", 0.68)
    for q in p.each("30,164 56,158,0.7 74,168 236,160,0.8 262,167,1.1 286,159,0.7"):
        (q.oval(0, 0, 8, 2) | q.oval(11, 3, 5, 1.5)).fill("406058").rim("789068")
        q.poly("-3,-5 -1,-3 0,-7 1,-3 3,-5 2,-1 -2,-1").fade("ffe0e8 e870a0")
    meadow(p.ridge("0,174 150,176 304,173", 1), "687050 404c48 303840")


def _onion_dome(p: Pen) -> None:
    p.box(-15, -8, 15, 0).round(MARBLE)
    p.lathe("0,-46 3,-41 16,-35 22,-22 18,-11 15,-8", True).round(MARBLE)
    p.box(-15, -8, 15, -7).fill("a890b4", 0.5)
    (p.box(0, -55, 0, -46) | p.oval(0, -49, 1.6)).fill("d0a050")


def _minaret(p: Pen) -> None:
    p.lathe("2,-62 4,0").round(MARBLE)
    for y in (-20, -41, -61):
        p.box(-4.6, y, 4.6, y + 1).round(MARBLE).rim("9078a0", 0, 1)
    p.box(-2, -66, 2, -62).fill("786090").grid(2, 1).fill("fcf0e4")
    _onion_dome(p.at(0, -66, 0.17))


def _mausoleum(p: Pen) -> None:
    _onion_dome(p.at(0, -44))
    for side in p.both_sides():
        _onion_dome(side.at(27, -44, 0.36))
        side.box(21, -44, 33, -37).fill("e8d4d4")
        arcade(side.at(0, -38), range(23, 32, 4), 1, 5, "8870a0")
        side.box(0, -37, 43, 0).fill("f4e4dc").rim("fffcf4")
        side.box(33, -37, 43, 0).fill("d0b8c8" if side.facing > 0 else "fff8ec")
        for y in (-3, -20):
            side.arch(24, y - 13, 4, y).outline("d8c0c8").fade("9880a8 c0a8c0")
            side.arch(38, y - 13, 2, y).fade("9880a8 c0a8c0")
            side.arch(24, y - 5, 1, y).fill("705c88")
        side.box(0, -45, 15, 0).fill("fcf0e4").rim("c8b0c4", side.facing, 0)
        for x, top in ((15, -51), (33, -42), (43, -42)):
            side.box(x, top, x, -36).fill("e8d4d4")
        _minaret(side.at(54, 0, 0.82))
        _minaret(side.at(76, 0, 1.05))
    p.box(-12, -41, 12, 0).outline("c8b0c4")
    p.lathe("0,-37 9,-31 9,-24 9,0", True).fade("806898 a890b4 c8b0c4")
    arcade(p, range(1), 3, 12, "584470")
    walls(p.box(-82, 0, 82, 7), "d8c0c8 f4e4dc fffcf4")
    arcade(p.at(0, 6), range(-78, 80, 6), 1, 3, "c8b0c4")


def agra(p: Pen) -> None:
    sky(p, "7c88c8 b0a0d4 ecb8c8 ffdcb8", 125)
    sun(p.at(40, 74), 8)
    clouds(p, "262,52,1.1 70,32,-0.7", "b8a0cc d8b4d0 f4ccd0 ffe8d8")
    forest(p, "0,116 70,124 230,124 304,114", "8888a8 98a0ac b0b4b0")
    _mausoleum(p.at(152, 120))
    meadow(p.band(128), "a0b07c 709468 487058")
    axis = p.at(152, 0)
    axis.lathe("20,128 92,184").fade("e0b8a0 b88478").bricks("784c58", 8, 4, 0.15)
    flood(axis.lathe("12,130 58,174").outline("fcf0e4"), 128, "b8c0e0 6888c0", 0.62, "ffffff")
    garden = "284050 345858 487460 70946c"
    for side in axis.both_sides():
        trees(side, "112,138,0.8 142,146,1.25", garden)
        cypresses(side, "32,134,0.45 46,143,0.6 64,154,0.8 86,168,1.1 116,183,1.4", garden)
    birds(p, "250,84 262,78 272,86,-1", "786898")
