"""The three bosses."""

from PIL import Image

from .hull import (
    CYAN,
    FIRE,
    GOLD,
    GREEN,
    IRON,
    ORANGE,
    PINK,
    RED,
    STEEL,
    TEAL,
    VIOLET,
    Hull,
)
from .paint import sheet


def albatross(flame: int) -> Image.Image:
    hull = Hull(240, 132)
    for x, y in ((34, -42), (60, -36), (86, -30)):
        hull.lamp(FIRE, x, y - 6, 4, 8 + flame).tube(IRON, x, y - 4, y + 14, 6)
    for x, y in ((47, 38), (73, 27), (104, 18)):
        hull.tube(STEEL, x, y - 24, y, 2).tube(IRON, x, y - 5, y - 1, 3)
    hull.plate(IRON, "0,-36 40,-33 112,-20 116,0 44,26 0,40", 3)
    hull.plate(STEEL, "10,-28 46,-27 46,20 10,34", 4).plate(STEEL, "48,-27 76,-22 76,9 48,19", 4)
    hull.plate(STEEL, "78,-21 104,-17 104,0 78,8", 4).plate(RED, "102,-24 116,-40 118,2 102,8", 4)
    hull.plate(RED, "20,18 100,-7 100,0 20,28", 2)
    for x, y in ((34, -42), (60, -36), (86, -30)):
        hull.dome(GREEN, x, y + 24, 8, 18).vents(x, y + 14, 4, 4).lamp(GOLD, x, y + 33, 2.5)
    hull.plate(RED, "4,-44 28,-63 30,-52 12,-28", 3).tube(STEEL, 8, 40, 62, 2.5)
    hull.plate(GREEN, "0,-56 10,-52 21,-16 21,22 12,48 0,58", 12)
    hull.plate(STEEL, "0,-48 5,-46 10,-20 0,-16", 3).vents(0, -38, 4, 6).vents(14, -12, 2, 3)
    hull.dome(IRON, 0, 8, 15).lamp(FIRE, 0, 8, 10 + flame / 3)
    return hull.lamp(CYAN, 4, 37, 3, 7).floodlit()


def anvil(flame: int) -> Image.Image:
    hull = Hull(220, 160).lamp(CYAN, 20, -66, 7, 9 + flame).lamp(CYAN, 48, -56, 5, 8 + flame)
    hull.tube(IRON, 20, -66, -40, 10).tube(IRON, 48, -56, -30, 8)
    hull.plate(IRON, "30,-26 84,-18 84,8 30,16", 4)
    for y in (-16, -4):
        hull.plate(STEEL, f"40,{y} 76,{y} 76,{y + 6} 40,{y + 6}", 3)
    hull.plate(STEEL, "92,20 106,16 104,52 86,77 92,48", 5).plate(
        STEEL, "66,20 80,22 76,46 80,68 64,46", 5
    )
    hull.plate(ORANGE, "70,-38 92,-44 107,-24 107,20 96,32 72,32 62,18 62,-24", 8)
    hull.vents(85, -32, 9, 5).dome(IRON, 85, 6, 16).tube(STEEL, 26, 30, 62, 4).tube(
        IRON, 26, 54, 60, 5
    )
    hull.plate(IRON, "0,-54 40,-52 56,-28 54,18 36,44 0,50", 6)
    hull.plate(ORANGE, "14,-48 38,-47 51,-27 49,-6 26,-10 14,-24", 6).vents(33, -38, 7, 6)
    hull.plate(ORANGE, "28,-5 49,-1 48,16 34,38 18,38 28,18", 5).lamp(CYAN, 39, 11, 4)
    hull.plate(STEEL, "0,-60 10,-56 11,-26 0,-20", 5).vents(0, -50, 5, 7)
    hull.plate(STEEL, "0,24 15,22 14,48 6,68 0,70", 6).vents(0, 36, 6, 6)
    hull.around(GOLD, "16,-6 26,-4 26,4 16,6", 8, 22.5).dome(IRON, 0, 0, 20)
    return hull.lamp(TEAL, 0, 0, 14 + flame / 3).floodlit()


def corolla(turn: float) -> Image.Image:
    """The last boss's petals. Twelve frames turn it by one petal."""
    hull = Hull(176, 176).around(VIOLET, "30,-6 58,-15 86,0 58,15 30,6", 10, 18 - turn, 7)
    hull.around(PINK, "58,-4 76,0 58,4 52,0", 10, 18 - turn)
    hull.around(STEEL, "22,-6 44,-13 68,0 44,13 22,6", 10, turn, 6)
    hull.around(GOLD, "30,-2 44,-5 58,0 44,5 30,2", 10, turn, 3).dome(IRON, 0, 0, 34)
    hull.around(GOLD, "22,-5 32,-6 37,0 32,6 22,5", 10, -turn, 3).dome(IRON, 0, 0, 24)
    hull.lamp(PINK, 0, 0, 19).dome(IRON, 0, 0, 4.5, 13)
    return hull.lamp(STEEL, 0, -5, 1.6, 3).floodlit()


def pictures() -> dict[str, Image.Image]:
    return {
        "albatross": sheet([albatross(0), albatross(3)]),
        "anvil": sheet([anvil(0), anvil(3)]),
        "corolla": sheet([corolla(turn) for turn in range(0, 36, 3)]),
    }
