"""The title's backdrop and logo."""

from PIL.Image import Image

from ..palette import BLUE, GREEN, INK, RED, WHITE
from ..pen import Pen, blank
from ..scenery.land import meadow, mountains, sun_path, water
from ..scenery.plants import bushes, palms
from ..scenery.sky import clouds, glow, mist, sky, stars, streaks
from ..shape import Shape
from ..sprites.balls import glossy_ball, sparkle
from . import WINDOW_SIZE


def _balloon(p: Pen, tints: str) -> None:
    ground, stripe = tints.split()
    p.line("-4,12 -2,20 2,20 4,12").fill("40284c")
    p.box(-2, 19, 2, 22).round("583040 b07850")
    envelope = p.lathe("0,-16 10,-16 16,-4 10,7 4,13", True).fill(ground)
    gore = p.x / (260 - (p.y + 3) ** 2).clip(20) ** 0.5
    envelope.where((gore * 1.5 + 0.25) % 1 < 0.5).fill(stripe)
    envelope.veil("282058", 0.25 - envelope.relief(3) * 0.4)
    glow(p.at(0, 14), 9, "ffd070", 1)


def backdrop() -> Image:
    """Draw a dusk whose middle stays dark and plain, for text to stand on."""
    p = blank(*WINDOW_SIZE, "title")
    sky(p, "100c30 181848 24205c 382c70 684088 f09080", 196)
    stars(p, 170)
    streaks(p, 140, 190, "684088 905090 f0a090", 0.35)
    glow(p.at(157, 196), 80, "ffd090", 0.9, 2.4)
    clouds(p, "14,160,1.5 300,152,-1.4", "382c70 503880 784890 b06898")
    mountains(p, "84,180,0.45 236,178,0.5 30,166,0.8 290,168,0.8", "302860 483470 70487c")
    mist(p, 196, 6, "d88088", 0.5)
    water(p, 197, "a06088 201c50", 0.45, "ffd0a0")
    sun_path(p.at(157, 197), "ffd8a0")
    _balloon(p.at(22, 116, 0.75), "f8d8b0 e05060")
    _balloon(p.at(298, 92, 0.55), "f8d060 40a0b0")
    _balloon(p.at(282, 122, 0.35), "f8d8b0 9060c0")
    night = "100c28 181838 202848 30405c 486070"
    meadow(p.ridge("0,208 70,219 240,220 314,207", 1.5), "303058 201c40 141030")
    palms(p, "6,216,1.3 26,218,0.8 306,216,-1.2", night, "100c28 382c50")
    bushes(p, "8,220,1.3 302,220,1.4", night)
    return p.canvas.image()


def _stroke(p: Pen, path: str) -> Shape:
    """Return a thick line with round ends."""
    stroke = p.line(path, 15)
    for end in p.each(path):
        stroke |= end.oval(0, 0, 7.6)
    return stroke


def _letters(p: Pen) -> list[Shape]:
    first, second, third, last = p.each("18,22 66,18 126,18 184,22")
    bowl = first.oval(17, 12, 22, 20) - first.oval(16, 12, 7, 6)
    ring = last.oval(21, 23, 28, 31) - last.oval(22, 23, 12.5, 16) - last.box(22, 8, 56, 26)
    ring -= last.box(41, -9, 56, 8)
    return [
        _stroke(first, "0,0 0,48") | bowl,
        _stroke(second, "-4,48 17,0 38,48") | _stroke(second.at(0, 37, 0.75), "6,0 40,0"),
        _stroke(third, "0,48 0,0 32,48 32,0"),
        ring | _stroke(last.at(0, 31, 0.8), "35,0 52,0"),
    ]


def _embossed(letter: Shape) -> None:
    body = letter.grown()
    for depth in range(1, 6):
        body |= letter.grown().moved(depth // 2, depth)
    body.grown().outline(WHITE).fill(INK)
    body.fade("d83040 781848")
    letter.outline("601030").fade("fffcd0 ffe858 ffc020 ff8820 f05828", steps=9)
    letter.rim("c84020", 0, 2).rim("e06820", 1, 0).rim(WHITE).rim("fff8c0", -1, 0)
    inner = letter & letter.moved(3, 3) & letter.moved(-3, -2)
    (inner - inner.moved(1, 2)).where(letter.descent() < 0.35).fill(WHITE)


def logo() -> Image:
    p = blank(260, 100, "logo")
    for x, y, radius, ramp in ((236, 24, 21, RED), (17, 76, 14, BLUE), (222, 86, 9, GREEN)):
        p.oval(x + 0.5, y + 0.5, radius + 1).fill(WHITE)
        glossy_ball(p.at(x + 0.5, y + 0.5), radius, ramp)
    shaft = p.box(34, 88, 190, 90) | p.poly("188,83 206,89 188,95 191,89")
    shaft.grown().outline(WHITE).fill(INK)
    shaft.fade("ffffff c0d0e8 7080a8")
    p.box(34, 88, 178, 90).fill("f8c030").where((p.x + p.y) % 4 < 2).fill("b86c1c")
    for letter in reversed(_letters(p.at(8, 0))):
        _embossed(letter)
    for glint in p.each("24,18 168,14,0.8 108,52,0.6"):
        sparkle(glint, 8)
    return p.canvas.image()
