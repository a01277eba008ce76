"""Sydney, Uluru, Easter Island and Antarctica."""

import numpy as np

from ..pen import Pen
from ..scenery.animals import kangaroo, penguin
from ..scenery.land import boulders, meadow, mountains, paving, sun_path, water
from ..scenery.plants import acacias, bushes, forest
from ..scenery.sky import DAY, birds, clouds, glow, mist, sky, stars, streaks, sun
from ..scenery.town import railing, sailboats, skyline, walls


def _harbour_bridge(p: Pen) -> None:
    steel, span = "586888", np.abs(p.x) < 62
    upper, lower = -58 + p.x**2 * 0.0075, -50 + p.x**2 * 0.0115
    truss = p.where(span & (p.y > upper) & (p.y < lower))
    truss.where((np.abs(p.x) + p.y).round() % 6 == 0).fill(steel)
    truss.rim(steel, 0, -2).rim(steel, 0, 2)
    p.where(span & (p.y > upper) & (p.y < -17)).grid(6, 1).fill(steel, 0.8)
    p.box(-100, -18, 100, -16).fill(steel).rim("98a8c0")
    for q in p.each("-67,0 67,0"):
        walls(q.lathe("4,-38 5,-34 7,0"), "9890a0 c8bcb0 e8dcc8").bricks("686078", 4, 3, 0.15)
        q.arch(0, -29, 1, -23).fill(steel)


def _opera_house(p: Pen) -> None:
    for q in p.each("62,-10,-0.62 42,-10,-0.95 16,-10,1.25 -12,-10,1 -36,-10,0.72"):
        q.poly("-20,-38 -12,-20 -15,0 4,0").fade("484868 987868").grid(2, 1).fill("383450", 0.5)
        shell = q.poly("-22,-40 2,-37 20,-18 25,0 25,0 0,0 0,0 -7,-22 -22,-40", True)
        shell.outline("8890b0", 0.6).round("a8b0d0 d0d4e4 f4f0e8 fffff8")
        shell.where(np.arctan2(q.x - 2, 6 - q.y) * 7 % 1 < 0.2).fill("9098b8", 0.25)
    p.poly("-62,-10 78,-10 86,0 -66,0").fade("d8ac90 a87c74").rim("f0d4b0")
    p.box(-56, -6, 72, -5).grid(9, 1, 7).fill("584860")


def sydney(p: Pen) -> None:
    sky(p, DAY)
    clouds(p, "52,50,1.2 176,28,-0.7 268,62,1.1")
    skyline(p.at(0, 134), range(214, 304, 9), 52, "8ca4c8 a8c0dc c8dcec", "e8f4ff")
    forest(p, "0,126 90,130 200,128", "7098a8 84acb0 a0c0b8", 2)
    _harbour_bridge(p.at(72, 135))
    water(p, 136, "70b0d8 3070b0", 0.25)
    _opera_house(p.at(206, 141))
    water(p, 142, "60a4d0 2c68a8", 0.33)
    sailboats(p, "40,152,0.9 100,148,0.6 132,158,-1")
    railing(p, 163, 173, "384860 607890")
    paving(p, 174, "d8c4ac a89088", "685868")
    birds(p, "140,58 152,52,-1 128,50", "ffffff")


def uluru(p: Pen) -> None:
    sky(p, "3c4484 7c68a8 d890a0 fcc090", 130)
    stars(p, 44)
    streaks(p, 22, 100, "9878b0 d090a8 ffc8a0", 0.35)
    (p.oval(252, 30, 8) - p.oval(255, 28, 7.5)).fill("fff0d8")
    forest(p, "0,131 304,131", "786080 907080", 1.6)
    rock = p.ridge("34,138 50,122 58,88 84,75 140,71 200,74 240,82 254,112 276,138", 1)
    folds = p.canvas.noise_at((p.x - 150) / (p.y * 0.085 + 1).clip(1), p.y / 60)
    light = 0.95 - rock.descent() * 0.42 - (p.x - 40) / 800 - np.exp(-np.abs(folds) * 6) * 0.3
    rock.shade("582c48 803840 a84c3c c8643c e48448 f8a860", light + folds * 0.17, dither=0.5)
    rock.rim("ffc078").patches(6, 2.5, 0.85).fill("582c48", 0.5)
    p.band(136).fade("b86c50 a85444 783c40", 0.25, 6)
    scrub = "403c48 585850 807858 b09c60"
    p.band(135, 141).patches(9, 3, 0.05).leaves(scrub, 1.8)
    meadow(p.band(144).patches(20, 3, 0.3), "e0b068 b88450 886044")
    bushes(p, "76,150,0.5 190,148,0.4 232,156,0.6 120,166,0.6 290,176,1.1", scrub)
    acacias(p, "24,170,1.5 286,148,-0.6", scrub, "48283c")
    boulders(p, "60,180,0.8 176,178,0.5", "582c48 803840 c8643c e48448")
    for q in p.each("250,168,-1.1 226,170,-0.65"):
        kangaroo(q)


def _moai(p: Pen, topknot: bool) -> None:
    stone, shadow = "403c50 585060 7c6c6c a48c7c ccac88", "302c44"
    p.lathe("8,-28 14,-24 15,-8 14,0").round(stone, 0.18)
    p.lathe("11,-53 12,-36").round(stone, 0.1)
    head = p.lathe("7,-63 9,-60 9,-44 10,-31 8,-26")
    head.moved(1, 2).fill(shadow, 0.6)
    head.round(stone, 0.16).specks(0.04).fill(shadow, 0.4)
    p.box(-8, -53, 8, -49).veil(shadow, (-47 - p.y) / 6)
    p.box(-8, -54, 8, -54).fill("ccac88", 0.7)
    p.poly("2,-50 6,-39 -3,-38").fill(shadow, 0.55)
    p.lathe("1,-54 2,-45 4,-40").round(stone)
    p.box(-5, -35, 5, -35).fill("ccac88", 0.7)
    p.line("-5,-33 -3,-34 3,-34 5,-33", 1).fill(shadow)
    for side in p.both_sides():
        side.line("11,-21 11,-7 3,-4").fill(shadow, 0.6)
    if topknot:
        p.lathe("5,-74 5,-72 10,-71 10,-63").round("582c40 884448 b86850 d89068", 0.2)


def easter_island(p: Pen) -> None:
    sky(p, "44689c 78a0b8 d8c8a8 ffd090", 126)
    sun(p.at(40, 106), 10)
    clouds(p, "70,48,1.2 262,36,-0.9 150,34,0.55", "8890b0 b0a8b8 e0c4b0 ffe4b8")
    p.ridge("170,128 220,112 256,92 284,96 304,104", 1.5).rock("687888 7c8c8c 9ca490", 9, 9, 0.15)
    water(p, 126, "88acb8 386c90", 0.25)
    sun_path(p.at(40, 126), "ffe8b0")
    shore = p.ridge("0,156 60,150 140,142 304,130", 2)
    shore.moved(-2, -2).ragged(2, 3).fill("f0f0e8", 0.7)
    meadow(shore, "b0b068 789058 44644c", "f0e0a0")
    p.poly("70,160 290,160 304,174 96,170").fill("304048", 0.3)
    p.box(68, 152, 290, 161).fade("887870 504858").bricks("282438", 9, 4, 0.4).rim("ccac88")
    for index, q in enumerate(
        p.each("88,152,0.85 124,152,1.05 166,152,1.3 212,152,1.15 260,152,1.5")
    ):
        _moai(q, index in (1, 3))
    boulders(p, "24,176,1.3 48,180,0.7 280,181", "403c50 585060 7c6c6c a48c7c")
    birds(p, "30,74 44,68,-1 56,78", "585878")


def antarctica(p: Pen) -> None:
    p.canvas.sun_side = 1
    ice = "5888c0 78acd8 a8d4ec d8f0f8 fff8f4"
    sky(p, "5068b0 88a0d4 d0c4e0 ffe0d0", 125)
    halo = p.at(196, 62)
    p.everything().veil("fff0e0", np.exp(-((np.hypot(halo.x, halo.y) - 42) ** 2) / 8) * 0.25)
    sun(halo, 6, "ffffff fff4e0")
    for dog in halo.each("-42,0 42,0"):
        glow(dog, 12, "fff8e8", 0.9, 0.6)
    streaks(p, 60, 112, "c8c0e0 e8d0e0 fff0e0", 0.25)
    mountains(p, "130,92,0.7 290,82,0.9 60,70,1", "7880b4 909cc8 b8b8d8", "a0acd8 c8ccec fff0f0")
    mist(p, 128, 12, "f0dce4")
    shelf = p.poly("0,98 40,100 72,104 78,118 92,122 96,136 0,136").ragged(1.5)
    shelf.rock(ice, 3, 22).rim("ffffff", 0, -2)
    berg = p.poly("204,136 214,108 228,100 238,78 252,90 266,88 280,112 290,136") - p.oval(
        246, 136, 13, 24
    )
    berg.ragged(1.5).rock(ice, 6, 14).rim("ffffff")
    water(p, 135, "7098c8 284c88", 0.45)
    sun_path(p.at(196, 136), "fff0e0")
    for q in p.each("40,148 116,143,0.6 150,154,-0.9 226,150,0.7 284,146,-0.8"):
        q.poly("-16,0 -8,-2 12,-2 17,1 6,3 -10,3").fill("f0f4fc").rim("78acd8", 0, 2)
    tail = p.at(140, 139).lathe("0,-8 3,-11 9,-13 7,-8 2,-5 2,0").fill("384468")
    tail.rim("90a8d0")
    p.ridge("0,158 70,162 160,169 240,164 304,158", 2).fade("f8f4fc d0dcf4 a0b4e0", 0.3, 5)
    for q in p.each("20,172,1.15 38,176,-1.2 50,177,-0.65 262,170,1 284,175,-1.2"):
        penguin(q)
    p.everything().specks(0.003).fill("ffffff", 0.7)
