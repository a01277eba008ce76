"""Paris, London, Kinderdijk, Moscow and Iceland."""

import numpy as np

from ..pen import Pen
from ..scenery.land import boulders, meadow, mountains, paving, peak, water
from ..scenery.plants import bushes, forest, pines, trees
from ..scenery.sky import birds, clouds, glow, mist, moon, sky, stars, streaks
from ..scenery.town import LAMPLIGHT, arcade, lamps, railing, skyline, walls


def _eiffel_tower(p: Pen) -> None:
    iron = "684048 a86848 e8a050 ffdc88"
    frame = p.lathe("1.5,-128 3,-96 8,-58 17,-28 34,0", True)
    frame = frame - p.oval(0, 2, 21, 22) - p.lathe("2,-54 8,-32")
    lattice = ((np.abs(p.x) + p.y) % 4 == 0) | ((np.abs(p.x) - p.y) % 4 == 0)
    frame.fill("684048", 0.6).where(lattice).fill("f0b058")
    frame.rim("ffdc88", -1, 0).rim("a86848", 1, 0).rim("e8a050", 0, 1)
    for y, half in ((-30, 20), (-59, 11), (-128, 3)):
        p.box(-half, y, half, y + 3).round(iron).rim("ffe8a8").rim("583848", 0, 1)
    p.lathe("0,-141 0,-134 2,-129").fill("ffdc88")
    glow(p.at(0, -132), 12, "fff0c0", 1)


def _mansion(p: Pen, width: int) -> None:
    walls(p.box(0, -36, width, 0), "685c88 a08ca0 c8acb0")
    p.poly(f"-1,-37 4,-47 {width - 4},-47 {width + 1},-37").fade("505884 383c68").rim("8088b0")
    p.box(6, -51, width - 5, -48).grid(17, 1, 3).fill("885c70")
    for y in (-43, -33, -23, -13):
        for x in range(4, width - 3, 6):
            p.box(x, y, x + 1, y + 4).fill(LAMPLIGHT if p.between(0, 1) < 0.45 else "484068")
        p.box(0, y + 6, width, y + 6).fill("484068", 0.5)


def paris(p: Pen) -> None:
    sky(p, "303870 605c9c b880ac f8b0a0", 140)
    stars(p, 60)
    streaks(p, 40, 126, "8870a8 b080b0 f8b8b0", 0.35)
    skyline(p.at(0, 150), range(0, 304, 10), 22, "886c9c 9878a4 b088a8", LAMPLIGHT, 0.15)
    glow(p.at(152, 120), 80, "ffc890", 0.4)
    _eiffel_tower(p.at(152, 148))
    for q in p.each("60,148,0.75 214,148,0.75 26,148 250,148 -8,148,1.2 282,148,1.2"):
        _mansion(q, 34)
    bushes(
        p,
        "10,149 44,149,0.8 78,149 104,149,1.1 200,149,1.1 228,149 262,149,0.8 296,149",
        "303050 404860 586868 88886c",
    )
    p.band(148, 153).fill("988090").bricks("484068").rim("d8b4a8")
    water(p, 153, "8870a0 383c70", 0.55, LAMPLIGHT)
    railing(p, 165, 174, "484068 887898")
    paving(p, 175, "887898 585078", "302c50")
    lamps(p, "69,178,1.1 234,178,1.1")


def _clock_tower(p: Pen) -> None:
    stone, slate = "786068 c09c74 ecc890", "384058 586480 8890a4"
    walls(p.box(-10, -76, 10, 0), stone).grid(4, 1).fill("685060", 0.45)
    p.box(-10, -72, 10, 0).grid(1, 14).fill("ecc890")
    walls(p.box(-12, -98, 12, -75), stone).rim("685060", 0, 1)
    p.oval(0, -86, 8.5).outline("584858").fill("fff4c8")
    (p.oval(0, -86, 7) - p.oval(0, -86, 6)).grid(2, 2).fill("887060")
    p.line("-3,-89 0,-86 4,-91").fill("383048")
    walls(p.box(-10, -104, 10, -99), stone)
    arcade(p.at(0, -100), range(-8, 9, 4), 0.4, 3, "383048")
    p.lathe("5,-115 11,-105").round(slate)
    p.box(-5, -120, 5, -115).fill("e0b868").grid(2, 1).fill("584858")
    p.lathe("0,-138 1,-130 6,-121").round(slate)


def _parliament(p: Pen) -> None:
    stone = "786068 b08c70 dcb888"
    p.box(0, -42, 176, -34).fade("687088 485068")
    for left, right, top in ((0, 176, -34), (14, 40, -78), (84, 96, -52), (140, 154, -48)):
        walls(p.box(left, top, right, 0), stone).grid(5, 1).fill("685060", 0.35)
        panes = p.box(left + 2, top + 5, right - 2, -3).grid(5, 10, 2, 6).fill("584860")
        panes.patches(5, 10, 0.15).fill(LAMPLIGHT)
        p.box(left, top - 4, right, top).grid(5 if left == 0 else (right - left) // 2, 1).fill(
            "c8a478"
        )
    p.at(90, -53).lathe("0,-22 5,0").round(stone)
    p.line("27,-78 27,-94").fill("484058")
    p.box(28, -94, 35, -90).fill("b84858")


def _double_decker(p: Pen) -> None:
    p.box(-15, -17, 15, -2).fade("d85050 a03040").rim("f09080")
    p.box(-13, -15, 14, -6).grid(5, 7, 4, 3).fill(LAMPLIGHT)
    (p.oval(-9, -1, 2.5) | p.oval(9, -1, 2.5)).fill("282438")


def london(p: Pen) -> None:
    sky(p, "586c94 8898b0 c4bcbc f0d4b0", 135)
    streaks(p, 0, 70, "7884a4 98a0b8 d8ccc4", 0.55)
    clouds(p, "120,66,1.3 276,44,-1.1", "8890ac a4a4b8 c8bcc0 f0dcc8")
    skyline(p.at(0, 146), range(200, 304, 11), 36, "9898b0 a8a4b8 c0b8c0", "f0e0c0", 0.2)
    wheel = p.at(268, 100)
    radius, turn = np.hypot(wheel.x, wheel.y), np.arctan2(wheel.y, wheel.x) * 10 / np.pi
    p.where((radius < 34) & (np.abs(turn % 1 - 0.5) * radius < 1.4)).fill("e8e4e8", 0.45)
    (p.where(np.abs(radius - 34) < 0.7) | wheel.line("-12,46 0,0 10,46", 2)).fill("e8e4e8")
    p.where((np.abs(radius - 36.5) < 1.5) & (np.abs(turn % 1 - 0.5) < 0.18)).fill("7884a4")
    _parliament(p.at(0, 146))
    _clock_tower(p.at(188, 146))
    bridge = p.box(200, 134, 304, 148)
    for x in (220, 254, 288):
        bridge -= p.oval(x, 149, 14, 11)
    bridge.fade("689078 406058").rim("a8c0a0")
    _double_decker(p.at(244, 133, 0.9))
    p.box(0, 144, 200, 148).fill("787078").bricks("383048")
    water(p, 149, "8c949c 405068", 0.5)
    railing(p, 165, 173, "303848 586878")
    paving(p, 174, "9890a0 686480", "383850")
    lamps(p, "14,178,1.1")
    booth = p.at(286, 179)
    walls(booth.arch(0, -30, 6, 0), "802c38 b84048 e07060")
    booth.box(-4, -21, 3, -6).grid(3, 4, 2, 3).fill(LAMPLIGHT)


def _windmill(p: Pen, turn: float) -> None:
    p.lathe("8,-46 11,-22 17,-8", True).round("403848 605050 8c7460 b89c74", 0.15)
    p.box(-16, -8, 16, 0).round("683c40 b06850").bricks("402c38", 4, 2)
    p.oval(0, -46, 9.5, 8).where(p.y < -44).round("383444 787070")
    for window in (p.arch(0, -9, 2, 0), p.box(-1, -26, 1, -22)):
        window.outline("f0ece0").fill("305050")
    for angle in turn + np.arange(4) * np.pi / 2:
        along = p.x * np.cos(angle) + (p.y + 46) * np.sin(angle)
        aside = (p.y + 46) * np.cos(angle) - p.x * np.sin(angle)
        sail = p.where((along > 9) & (along < 41) & (aside > 0) & (aside < 8)).fill("f8f0dc", 0.85)
        sail.where((along % 4 < 1) | (np.abs(aside - 4) < 0.4)).fill("806858", 0.6)
        p.line(f"0,-46 {np.cos(angle) * 42},{np.sin(angle) * 42 - 46}", 1.2).fill("483840")
    p.oval(0, -46, 2).fill("c85048")


def kinderdijk(p: Pen) -> None:
    sky(p, "588cd0 84b4e4 b8d8ec f0f0dc", 125)
    clouds(p, "60,52,1.6 168,32,-0.7 276,84,1.3 130,98,0.9 10,106,0.7")
    forest(p, "0,124 150,126 304,123", "709898 88aca0 a4c0a8", 2)
    meadow(p.band(128), "a8c478 78a060")
    _windmill(p.at(150, 130, 0.42), 0.2)
    _windmill(p.at(72, 132, 0.75), 1.0)
    water(p, 133, "a8cce4 6898c8", 0.55)
    meadow(p.ridge("0,147 140,146 200,138 304,134", 1), "90b468 588850 406c48")
    trees(p, "290,144,1.1 186,144,0.5")
    _windmill(p.at(236, 146, 1.4), 0.6)
    field, row = p.band(151), (p.x - 130) / (p.y - 118).clip(1) * 1.5
    meadow(field, "689458 386048")
    for index, ramp in enumerate(
        ("985c68 c07c80 e0a098", "a89450 ccb868 e8d890", "786894 9c84ac c0a8c8")
    ):
        bed = field.where((np.floor(row) % 3 == index) & (row % 1 < 0.72))
        bed.specks(0.8).leaves(ramp, 1.5)
    birds(p, "150,62 162,56,-1", "506890")


def _cathedral_tower(p: Pen, height: float, swirl: float, tints: str) -> None:
    p.box(-8, -height, 8, 0).round("582c44 904448 c06858 e09070")
    p.box(-9, -height, 9, -4).grid(1, 13).fill("f0dcd0", 0.85)
    for y in range(int(-height) + 11, -4, 13):
        arcade(p.at(0, y), range(-5, 6, 5), 1, 7, "f0dcd0")
        arcade(p.at(0, y), range(-5, 6, 5), 0.3, 5, "402840")
    q = p.at(0, -height)
    dome = q.lathe("0,-28 2,-21 12,-15 13,-5 6,0", True)
    ground, stripe = tints.split()
    dome.fill(ground).where((q.x + np.sin(q.y / 5) * swirl + q.y * swirl * 0.3) % 7 < 3.5).fill(
        stripe
    )
    dome.veil("282050", 0.12 - dome.relief(3) * 0.5)
    (q.line("0,-35 0,-28") | q.line("-2,-33 2,-33")).fill("f8d070")


def moscow(p: Pen) -> None:
    sky(p, "283468 4c589c 9088bc e0b4c0", 150)
    stars(p, 70)
    moon(p.at(48, 36), 10)
    streaks(p, 50, 130, "7874b0 9888b8 e0bcd0")
    wall = p.box(0, 132, 304, 160) | p.box(0, 128, 304, 132).grid(6, 1, 4)
    wall.fade("885068 684060").bricks("382848").rim("e8e4f8")
    tower = p.at(264, 160)
    for half, top, bottom in ((13, -52, 0), (9, -74, -52)):
        walls(tower.box(-half, top, half, bottom), "603858 985464 e0c8d8").bricks("382848")
    tower.lathe("0,-108 7,-75").round("284858 508080")
    tower.oval(0, -64, 5).outline("f8d070").fill("282848")
    tower.line("0,-68 0,-64 3,-63").fill("f8d070")
    tower.arch(0, -18, 5, 0).fill("302848")
    glow(p.at(146, 120), 90, "ffc8a0", 0.4)
    church = p.at(146, 160)
    church.lathe("2,-116 11,-76").round("584058 a87868 e8c8a0").bricks("305858", 3, 4, 0.4)
    church.lathe("0,-134 1,-127 6,-123 5,-117 2,-115", True).round("a06830 f8d070 fff0b0")
    church.box(-12, -76, 12, 0).round("582c44 904448 c06858 e09070").grid(5, 8, 2, 4).fill("f0dcd0")
    _cathedral_tower(church.at(-24, 0), 62, 2, "f0c858 388868")
    _cathedral_tower(church.at(24, 0), 58, -2, "f0f0f8 4078c8")
    _cathedral_tower(church.at(-48, 0), 38, -3, "f0e0d8 c84850")
    _cathedral_tower(church.at(48, 0), 36, 3, "d86050 489878")
    _cathedral_tower(church.at(0, 0, 0.9), 38, 0, "f8d070 d08838")
    church.box(-60, -14, 60, 0).fill("a05050").bricks("402840").rim("f0ecfc", 0, -2)
    arcade(church, range(-54, 55, 12), 3, 9, LAMPLIGHT)
    p.ridge("0,158 150,161 304,158", 1).fade("e0dcf4 b0b0e0 8088c0", 0.25, 6)
    pines(p, "14,174,1.8 42,168,1.1 296,176,1.4", "203050 305068 588090 d8e0f8")
    lamps(p, "70,176,0.9 226,176,0.9")
    p.everything().specks(0.005).fill("ffffff", 0.65)


def _aurora(p: Pen, y: float, strength: float) -> None:
    c = p.canvas
    height = y + np.sin(p.x / 38 + y) * 14 + c.noise(34, 1e9, 2) * 7 - p.x * 0.08 - p.y
    rays = (0.8 + c.noise_at((p.x + p.y * 0.2) / 4, p.y / 90, 2) * 0.3) * strength
    p.everything().veil("a060c8", np.exp(-(((height - 30) / 16) ** 2)) * rays * 0.4, 12)
    p.everything().veil("68f0b8", np.exp(np.minimum(height / 2.5, -height / 15)) * rays, 12)


def iceland(p: Pen) -> None:
    sky(p, "141c44 1c305c 28547c 487c90")
    stars(p, 130)
    _aurora(p, 56, 0.6)
    _aurora(p, 92, 0.85)
    mountains(
        p, "20,100,0.7 280,96,0.8 220,110,0.6", "283c64 345078 486888", "5878a4 80a8c0 b0d8d8"
    )
    horn = p.ridge("50,140 92,122 116,88 128,62 138,64 150,92 176,122 226,140", 1.5)
    peak(p.at(134, 52), horn, "101830 1c2848 2c4060 405c78", "486898 78a0c0 a8d4dc d8f8ec", 44)
    horn.where(p.y > 84).patches(22, 2.2, 0.5).fill("88b0c8", 0.4)
    mist(p, 138, 7, "588c9c", 0.5)
    p.ridge("0,137 304,137", 1.5).fade("88b0c8 88b0c8 486888")
    water(p, 140, "387890 182c54", 0.5, "a8f0d8")
    p.ridge("0,164 70,172 170,171 230,158 304,152", 2).fade("a8ccdc 7898c0 506898", 0.3, 6)
    chapel = p.at(262, 162)
    glow(chapel.at(0, -2), 36, LAMPLIGHT, 0.4, 2)
    chapel.box(-4, -13, 22, 0).fill("8898b8")
    chapel.poly("-6,-24 18,-24 25,-13 2,-13").fade("d8ecf4 a8c0dc 904050")
    chapel.poly("-15,0 -15,-13 -6,-24 3,-13 3,0").fill("d0dce8").rim("904050", 0, -2)
    chapel.at(-6, 0).lathe("0,-40 3,-31 3,-23").fade("904050 904050 d0dce8")
    arcade(chapel.at(0, -3), range(8, 21, 5), 1, 6, LAMPLIGHT)
    chapel.arch(-6, -9, 2, 0).fill(LAMPLIGHT)
    boulders(p, "20,176,1.4 46,180,0.8 204,178,0.7", "182040 283454 405070 a8ccdc")
