"""The player and the small enemies. Enemies face down the screen."""

from PIL import Image

from .hull import (
    BLUE,
    CYAN,
    FIRE,
    GOLD,
    GREEN,
    IRON,
    ORANGE,
    PEARL,
    PINK,
    RED,
    STEEL,
    TEAL,
    VIOLET,
    Hull,
)
from .paint import sheet

_COBALT = "0030b0 0050e8 0070ff 0890ff 30b0ff"
_FLAME = "b02000 e83800 ff5000 ff6800 ff8810"


def fighter(bank: float, trim: str = _COBALT) -> Image.Image:
    """A white body, with wings in its player's colour."""
    hull = Hull(36, 38, bank).tube(STEEL, 4, 8, 17, 2.5).tube(PEARL, 14, -5, 10, 1)
    hull.plate(trim, "0,-8 6,-4 16,5 16,13 6,11 0,11")
    hull.plate(PEARL, "3,6 5,8 8,16 3,13", 1).plate(PEARL, "0,-18 2,-15 4,-4 3,12 0,15", 3)
    return hull.plate(RED, "0,-18 2,-14 0,-12", 1).lamp(trim, 0, -3, 2.4, 5).floodlit()


def raider() -> Image.Image:
    hull = Hull(34, 34).tube(IRON, 5, -16, -8, 2.5).tube(STEEL, 13, 2, 16, 1.2)
    hull.plate(ORANGE, "0,-10 8,-9 15,-15 16,6 11,10 8,2 0,5", 3).vents(12, -7, 2, 3)
    return hull.plate(STEEL, "0,-14 4,-11 5,4 2,15 0,16", 4).lamp(FIRE, 0, 3, 2.5, 5).floodlit()


def dart() -> Image.Image:
    hull = Hull(28, 28).lamp(FIRE, 0, -10, 2.5, 3).plate(RED, "0,-6 6,-7 12,-12 12,-2 4,7 0,7", 2)
    return hull.plate(STEEL, "0,-9 3,-7 3.5,4 0,13", 3).lamp(GOLD, 0, 2, 1.8, 3).floodlit()


def wasp(beat: int) -> Image.Image:
    hull = Hull(34, 32).plate(TEAL, f"2,0 9,{-9 + beat} 16,{-11 + 2 * beat} 14,{-2 + beat} 4,5")
    hull.dome(GOLD, 0, -6, 5, 9).vents(0, -10, 4, 3).plate(IRON, "2,8 6,9 5,15 3,12", 1)
    return hull.dome(IRON, 0, 6, 5).lamp(RED, 3, 8, 2).floodlit()


def gunship() -> Image.Image:
    hull = Hull(48, 44).lamp(FIRE, 16, -17, 3, 4).plate(GREEN, "0,-10 20,-6 20,4 0,8")
    hull.tube(STEEL, 16, 6, 16, 1.5).dome(GREEN, 16, -3, 6, 13).vents(16, -8, 3, 3)
    hull.tube(STEEL, 0, 8, 21, 2).plate(GREEN, "0,-19 5,-17 9,-4 7,9 0,13", 5)
    return hull.plate(GOLD, "0,-15 3,-14 4,-8 0,-6", 1).lamp(FIRE, 0, 3, 4).floodlit()


def manta() -> Image.Image:
    hull = Hull(64, 44).plate(IRON, "0,-21 2,-8 0,0", 1).tube(STEEL, 13, 4, 15, 1.5)
    hull.tube(STEEL, 22, 0, 11, 1.5).plate(VIOLET, "0,-11 12,-9 30,-15 29,-1 16,9 0,13", 5)
    hull.plate(STEEL, "22,-10 30,-15 29,-1 22,4", 2).vents(15, -4, 3, 3)
    return hull.plate(VIOLET, "0,-14 6,-9 8,8 6,20 3,13 0,14", 5).lamp(PINK, 0, 3, 4, 6).floodlit()


def hornet() -> Image.Image:
    hull = Hull(52, 46).lamp(FIRE, 5, -18, 3, 4).plate(IRON, "0,-9 22,-5 22,3 0,5")
    for x in (14, 21):
        hull.dome(RED, x, 11, 2.5, 6)
    hull.plate(STEEL, "10,-10 22,-13 25,-8 25,9 10,9", 3).vents(17.5, -6, 4, 4)
    return hull.plate(RED, "0,-16 8,-16 8,2 4,18 0,21", 5).lamp(TEAL, 0, 6, 3, 6).floodlit()


def pinwheel(turn: float) -> Image.Image:
    hull = Hull(46, 46).around(STEEL, "0,-5 10,-10 21,-4 16,-3 12,4 0,5", 6, turn)
    return hull.dome(TEAL, 0, 0, 11).dome(IRON, 0, 0, 7).lamp(GREEN, 0, 0, 5).floodlit()


def mine(lit: bool) -> Image.Image:
    hull = Hull(28, 28).around(STEEL, "5,-3 13,0 5,3", 8, bevel=1).dome(ORANGE, 0, 0, 8.5)
    return hull.lamp(FIRE if lit else RED, 0, 0, 4).floodlit()


def lancer() -> Image.Image:
    hull = Hull(26, 38).lamp(CYAN, 0, -14, 3, 4).plate(GOLD, "0,-8 11,-17 9,-3 3,5 0,5")
    return hull.plate(STEEL, "0,-12 4,-9 4,4 0,18", 3).lamp(RED, 0, 0, 2.2, 5).floodlit()


def courier() -> Image.Image:
    hull = Hull(44, 38).lamp(CYAN, 16, -13, 3, 4).plate(IRON, "0,-4 16,-4 16,4 0,4")
    hull.dome(STEEL, 16, 0, 4.5, 12).plate(GOLD, "0,-15 7,-15 11,-9 11,9 6,17 0,17", 4)
    return hull.dome(IRON, 0, 0, 7).lamp(CYAN, 0, 0, 5).vents(0, -12, 4, 1).floodlit()


def cruiser() -> Image.Image:
    hull = Hull(92, 92).lamp(FIRE, 10, -39, 5, 6).lamp(FIRE, 33, -26, 4, 6)
    hull.plate(IRON, "0,-22 36,-14 36,6 0,16", 3).tube(STEEL, 33, 14, 32, 2.5)
    hull.plate(BLUE, "26,-24 39,-24 44,-10 42,14 33,22 25,14", 5).vents(34, -17, 4, 4)
    hull.tube(STEEL, 6, 26, 44, 2).plate(STEEL, "0,-37 16,-37 21,-16 18,16 10,34 0,37", 6)
    hull.plate(BLUE, "0,-32 9,-32 12,-16 9,-8 0,-8", 3).vents(0, -27, 6, 5).lamp(GOLD, 34, 6, 3)
    return hull.dome(IRON, 0, 10, 12).lamp(PINK, 0, 10, 8).vents(0, 26, 5, 2).floodlit()


def turret() -> Image.Image:
    """Its barrels point down, and the game turns it about its middle."""
    hull = Hull(44, 44).tube(STEEL, 4, 4, 20, 2).dome(STEEL, 0, 0, 13).dome(RED, 0, 0, 10)
    return hull.lamp(GOLD, 0, 1, 4).floodlit()


def pictures() -> dict[str, Image.Image]:
    stills = (raider, dart, gunship, manta, hornet, lancer, courier, cruiser, turret)
    return {draw.__name__: draw() for draw in stills} | {
        "fighter": sheet([fighter(bank) for bank in (-1, 0, 1)]),
        "spare": fighter(0).resize((16, 16), Image.Resampling.BOX),
        "wingman": sheet([fighter(bank, _FLAME) for bank in (-1, 0, 1)]),
        "spare_wingman": fighter(0, _FLAME).resize((16, 16), Image.Resampling.BOX),
        "wasp": sheet([wasp(0), wasp(4)]),
        "pinwheel": sheet([pinwheel(turn) for turn in range(0, 60, 10)]),
        "mine": sheet([mine(lit=False), mine(lit=True)]),
    }
