"""The two explorers, posed from a few shared parts. They face right."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PIL.Image import Image

from ..canvas import sheet
from ..palette import INK
from ..pen import Pen, blank

COMMON = {
    "k": INK,
    "w": "ffffff",
    "s": "ffd0a0",
    "S": "e89870",
    "r": "ff8878",
    "m": "a02838",
    "g": "f8c030",
    "G": "b86c1c",
    "l": "88e8ff",
    "t": "e0ecf8",
    "T": "7884a8",
    "b": "a8622c",
    "B": "60341c",
}
HELMET = """
    .....hhhhhh.....
    ...hhwwhhhggg...
    ..hhwhhhhglwgg..
    ..Hhhhhhhgllgl..
    ..CCCcccccgggg..
    HHhhhhhhhhhhhhhh
    .HHHHHHHHHHHHHH.
"""
HELMET_BACK = """
    .....hhhhhh.....
    ...hhwwhhhhhH...
    ..hhwhhhhhhhHH..
    ..hhhhhhhhhhHH..
    ..ccccccccCCCC..
    hhhhhhhhhhhhhHHH
    .HHHHHHHHHHHHHH.
"""
FACES = {
    "open": "aaaaSaaSSaSS aaasswksswks aSssskksskks aSsrrkksskks .aSssssmmsss ...SSsssssS.",
    "up": "aaaaSwkSSwkS aaasskksskks aSssswwsswws aSsrrsssssss .aSssssmmsss ...SSssmmsS.",
    "blink": "aaaaSaaSSaSS aaasssssssss aSssssssssss aSsrrkksskks .aSssssmmsss ...SSsssssS.",
    "glad": "aaSaaSSaaSaa asskssssksss askskssksksa Srrsmmmmsrrs .Sssmrrmsss. ...Ssmmss...",
    "hurt": "aaSaaSSaaSaa askssssssksa asskksskkssa SskssmmsskSs .SssmmmmssS. ...Ssmmss...",
    "back": "AAAAAAAAAAAA aaaaaaaaaaAA saaaaaaaaaAS SaaAaaAaaAAS .aAaaAaaAAA. ...SSSSSS...",
}
TORSO = ".nnnnnnn. ccnnnNccC cccnNccCC ccccccgCC cccccccCC BBBBBggBB ppppppppP"
PACK = ".tttttT. tttttTTT .bbbbbB. .bgbbgB. .bbbbbB. .BBBBBB."
GUN = "..w.. .wtT. wttTT ..T.. .ggG. .wgG. .tTT. gggGG .bbB. .bB.. .bB.."
SIDE_PACK = ".ttT ttTT bbbB bgbB bbbB .BBB"
RAISED_GUN = """
    wtttT .wtT. .wtT. .wgG. .wgG. .ggG. wtttT .wgG. wggGG gllgG gllgG gggGG .bbB. .bbB. .bB.. .bB..
"""
PONYTAIL = "..aag .aaag aaaA. aaA.. aaA.. .aA.. ..A.."


@dataclass(frozen=True)
class Explorer:
    """Palette letters: h helmet, a hair, c coat, n scarf, p trousers; capitals are shadows."""

    palette: dict[str, str]
    ponytail: bool


def _explorer(shades: str, ponytail: bool) -> Explorer:
    return Explorer(COMMON | dict(zip("hHaAcCnNpP", shades.split(), strict=True)), ponytail)


EXPLORERS = (
    _explorer("fff0c8 d0a868 8c4820 5c2c1c 28a8e8 1860b0 ff7028 c03820 f0d898 b89058", False),
    _explorer("ffe060 e09828 e85820 a02c20 ff60a8 b82878 f8fff8 90d8d0 7858d0 483890", True),
)


def _part(p: Pen, who: Explorer, x: float, y: float, rows: str) -> None:
    p.at(x, y).stamp(rows, who.palette).outline(INK)


def _head(p: Pen, who: Explorer, face: str, hat_lift: int = 0) -> None:
    """Draw the head with the top of the helmet at the pen's origin."""
    if who.ponytail and face != "back":
        _part(p, who, -11, 7, PONYTAIL)
    if hat_lift:
        _part(p, who, -6, 4, "..aaaaaaaa.. .aaaaaaaaaA. aaaaaaaaaaAA")
    _part(p, who, -6, 7, FACES[face])
    hat = p.at(-8, -hat_lift).stamp(HELMET_BACK if face == "back" else HELMET, who.palette)
    (hat.grown() - hat - p.box(-6, 7, 5, 7)).fill(INK)
    if who.ponytail and face == "back":
        _part(p, who, -2, 10, ".gg. aaaA aaaA .aA.")


def _leg(p: Pen, who: Explorer, hip: int, x: int, lift: int, shade: str = "p") -> None:
    p.line(f"{hip},-6 {x},{-3 - lift}", 3).outline(INK).fill(who.palette[shade])
    _part(p, who, x - 1, -3 - lift, "ttT. bbbb BBBB" if shade == "p" else "TTT. bbBB BBBB")


def _arm(p: Pen, who: Explorer, path: str) -> None:
    x, y = map(int, path.split()[-1].split(","))
    hand = p.box(x - 1, y - 1, x, y)
    (p.line(path, 2) | hand).outline(INK).fill(who.palette["c"]).rim(who.palette["C"], 0, 1)
    hand.fill(who.palette["s"])


def _side(p: Pen, who: Explorer, feet: tuple[int, ...], bob: int = 0, face: str = "open") -> None:
    near_x, near_lift, far_x, far_lift = feet
    body = p.at(0, bob)
    _leg(p, who, 1, far_x, far_lift, "P")
    _leg(p, who, -2, near_x, near_lift)
    _part(body, who, -9, -15, SIDE_PACK)
    _part(body, who, -5, -14, TORSO)
    _head(body.at(0, -27), who, face)
    _part(body, who, 7, -18, GUN)
    _arm(body, who, "-1,-10 9,-9")


def _back(p: Pen, who: Explorer, lifts: tuple[int, int], hands: tuple[int, int], bob: int) -> None:
    body = p.at(0, bob)
    _leg(p, who, -3, -4, lifts[0])
    _leg(p, who, 2, 2, lifts[1])
    _arm(body, who, f"-4,-12 -9,-14 -9,{hands[0]}")
    _arm(body, who, f"3,-12 8,-14 9,{hands[1]}")
    _part(body, who, -5, -14, " ".join(["cccccccccC"] * 5 + ["BBBBBBBBBB", "pppppppppP"]))
    _head(body.at(0, -27), who, "back")
    _part(body, who, -4, -13, PACK)


def _shoot(p: Pen, who: Explorer, recoil: int) -> None:
    """Lean back and hold the gun up, its muzzle at the top of the frame."""
    body = p.at(-2, 1 + recoil)
    _leg(p, who, 0, 3, 0, "P")
    _leg(p, who, -4, -6, 0)
    _part(body, who, -9, -15, SIDE_PACK)
    _part(body, who, -5, -14, TORSO)
    _head(body.at(-1 + who.ponytail * 2, -26), who, "blink" if recoil else "up")
    _part(p, who, 4, -30 + recoil * 2, RAISED_GUN)
    _arm(body, who, f"0,-11 5,-11 8,{recoil - 15}")


def _front(p: Pen, who: Explorer, face: str, hand_y: int, kick: int, hat_lift: int) -> None:
    _leg(p, who, 2, 3 + kick, kick)
    _leg(p.at(-1, 0, facing=-1), who, 2, 3 + kick // 2, kick // 2)
    _part(p, who, -5, -14, TORSO)
    _head(p.at(0, -27), who, face, hat_lift)
    _arm(p, who, f"-5,-12 -8,-13 -10,{hand_y}")
    _arm(p, who, f"4,-12 8,-13 10,{hand_y}")


STANDING = (-3, 0, 2, 0)
STRIDE = ((4, 0, -6, 1), (1, 0, -4, 3), (-2, 0, 1, 2), (-6, 1, 4, 0), (-4, 3, 1, 0), (1, 2, -2, 0))
POSES: tuple[Callable[[Pen, Explorer], None], ...] = (
    partial(_side, feet=STANDING),
    partial(_side, feet=STANDING, bob=1),
    partial(_side, feet=STANDING, bob=1, face="blink"),
    *(partial(_side, feet=feet, bob=(1, 0, -1)[n % 3]) for n, feet in enumerate(STRIDE)),
    partial(_back, lifts=(0, 3), hands=(-25, -16), bob=0),
    partial(_back, lifts=(1, 0), hands=(-19, -19), bob=-1),
    partial(_back, lifts=(3, 0), hands=(-16, -25), bob=0),
    partial(_back, lifts=(0, 1), hands=(-19, -19), bob=-1),
    partial(_shoot, recoil=1),
    partial(_shoot, recoil=0),
    partial(_front, face="hurt", hand_y=-17, kick=4, hat_lift=3),
    partial(_front, face="hurt", hand_y=-10, kick=2, hat_lift=2),
    partial(_front, face="glad", hand_y=-13, kick=0, hat_lift=0),
    partial(_front, face="glad", hand_y=-19, kick=1, hat_lift=3),
    partial(_side, feet=(-5, 2, 4, 3), bob=-1),
)


def _frame(who: Explorer, pose: Callable[[Pen, Explorer], None]) -> Image:
    p = blank(26, 32)
    pose(p.at(13, 31), who)
    return p.canvas.image()


def _life(who: Explorer) -> Image:
    p = blank(12, 12)
    icon = "...hhhh... ..hwhhhH.. ..cccggC.. hhhhhhhhHH .aaSSSSaa. .askssksa. .sskssksS."
    _part(p, who, 1, 1, f"{icon} .rssssssr. ..ssmmsS.. ...nnnN...")
    return p.canvas.image()


def pictures() -> dict[str, Image]:
    result = {"lives": sheet([_life(who) for who in EXPLORERS])}
    for number, who in enumerate(EXPLORERS, 1):
        result[f"player{number}"] = sheet([_frame(who, pose) for pose in POSES])
    return result
