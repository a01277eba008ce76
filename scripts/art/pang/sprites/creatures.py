"""The crab, the monkey and the bird. They face right."""

import math

from PIL.Image import Image

from ..canvas import sheet
from ..palette import GOLD, INK, WHITE
from ..pen import blank
from .items import PALETTE as ITEM_PALETTE

PALETTE = ITEM_PALETTE | {"s": "ffd8a8", "O": "d04818"}

_CLAWS = {
    "open": """
        .o..o........o..o. oy..oO......oy..oO oyooOO.w..w.oyooOO .oOOO.wkwwkw.oOOO.""",
    "shut": """
        ..oo..........oo.. .oyOO........oyOO. .oyOOO.w..w.oyoOO. .oOOO.wkwwkw.oOOO.""",
}
_SHELL = """
    ..OO...O..O...OO.. ...OOoyyyyooOOO... ...ooyyoooooooO... ..ooyoooooooooOO..
    ..OooookoookooOO.. ...OOoookkkoOOO..."""
_CRAB_LEGS = (
    "..O.OOOOOOOOOO.O.. .O..O..O..O..O..O.",
    "...OOOOOOOOOOOO... ...O.O......O.O...",
)
CRAB = [_CLAWS[claws] + _SHELL + " " + legs for claws in _CLAWS for legs in _CRAB_LEGS]

_FACE = """
    .......bbbbb.... ......bbbbbbb... ....ssbbssbssb.. ....sBbsskskss.. ....ssbsskskss..
    ......bssssssss. .......ssssRRs.. """
_DAZED = """
    .....g.....y.... ........y....g.. .......bbbbb.... ......bbbbbbb... ....ssbbssbssb..
    ....sBbskksskk.. ....ssbsssssss.. ......bsssskkss. .bb....sssskks.. b..b.bbbbbbb....
    b...bbbssssbb... .b..bsbssssbsb.. ..bbbbbbssbbbss. ....BBBBBBBBBss."""
_BACK = """
    .ss...bbbb...... .bb..bbbbbb..... .bbssbbbbbbss... .bbsBbbbbbbBs... ..bb.BbbbbB..ss.
    ..bbbbBBBBbbbbb. ....bbbbbbbbbb.. .....bbbbbb..... .....bbbbbb..... .....bbBBbbbb...
    ....bbbBb.bbb... ....bb.Bb..ss... ....bb..Bb...... ....ss...BBb...."""
MONKEY = [
    _FACE
    + """.bb...bbbbb..... b..b.bbbssbbb... b...bbbsssb.bb.. .b..bbbsssb..ss. ..bbbbbbbbb.....
    ....bbB..Bbb.... ...ss......sss..""",
    _FACE
    + """..bb..bbbbb..... .b...bbbssbb.... .b..bbbssbbb.... .b..bbbssbss.... ..bbbbbbbbb.....
    ......bbBB...... ......sssss.....""",
    _BACK,
    " ".join(row[::-1] for row in _BACK.split()),
    _DAZED,
]

BIRD = [
    """
    ....pv............ ....vpv........... ....Vvpv....vvv... .....Vvpv..vpvvv.. .....VVvvv.vvwkgg.
    pv....VVvvvvvwwggg .vvvvvvVVvvvvvGG.. VVVvvvvvvvvwwv.... ...VVvvvvwwwt..... .....VVVwwtt......
    .......g.g........ ..................""",
    """
    .................. .................. ............vvv... ...........vpvvv.. ...........vvwkgg.
    pv...pppppvvvwwggg .vvppvvvvvVvvvGG.. VVVVVVVVVVvwwv.... ...VVvvvvwwwt..... .....VVVwwtt......
    .......g.g........ ..................""",
    """
    .................. .................. ............vvv... ...........vpvvv.. ...........vvwkgg.
    pv....vvvvvvvwwggg .vvvvvVpppvvvvGG.. VVVvvVpvvvVwwv.... ...VVpvvvVwwt..... ....pvvvVwtt......
    ....vvVV.g........ ....VV............""",
]


def _creature(rows: str) -> Image:
    """White around ink, as with the balls, but not underfoot."""
    lines = rows.split()
    p = blank(len(lines[0]) + 4, len(lines) + (4 if rows in BIRD else 3))
    p.at(2, 2).stamp(rows, PALETTE).outline(INK).grown().outline(WHITE)
    return p.canvas.image()


def _daze(frame: int) -> Image:
    """Stars that circle over the head of a player who cannot shoot."""
    p = blank(24, 9)
    for star in range(3):
        turn = (star + frame / 3) * math.tau / 3
        x, y = round(11.5 + 9 * math.cos(turn)), round(4 + 2 * math.sin(turn))
        (p.box(x - 1, y, x + 1, y) | p.box(x, y - 1, x, y + 1)).fill(GOLD.split()[3]).outline(INK)
    return p.canvas.image()


def pictures() -> dict[str, Image]:
    creatures = {"crab": CRAB, "monkey": MONKEY, "bird": BIRD}
    sheets = {name: sheet(list(map(_creature, frames))) for name, frames in creatures.items()}
    return sheets | {"daze": sheet([_daze(frame) for frame in range(3)])}
