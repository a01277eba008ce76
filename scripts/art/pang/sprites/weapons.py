"""Arrow and hook with their rope and chain, the gun's bullet and the muzzle flash."""

from PIL import Image

from ..canvas import sheet
from ..palette import INK
from ..pen import blank

PALETTE = {
    "k": INK,
    "w": "ffffff",
    "t": "c0d0e8",
    "T": "7080a8",
    "y": "fff0a0",
    "g": "f8c030",
    "G": "c06c1c",
    "o": "ff6020",
}
ARROW = "...kk... ..kwtk.. ..kwtk.. .kwwtTk. .kwwtTk. kwwwtTTk kwkwtkTk .kkgGkk."
HOOK_OPEN = "...kk... ..kwtk.. .kwwtTk. kwkwtkTk kwkwtkTk kwkgGkTk .kkgGkk. ..kgGk.."
HOOK_STUCK = "kwkwtkTk kwkwtkTk kwkwtkTk kwwwtTTk .kwttTk. ..kgGk.. .kggGGk. ..kgGk.."
ROPE = ".kyygk.. .kygGk.. ..kGGyk. ..kGygk."
CHAIN = "..kwtk.. .kwkkTk. .ktkkTk. ..ktTk.."
BULLETS = (
    ".kk. kwyk kwyk kygk kggk .oo. .o.. ....",
    ".kk. kwwk kwyk kyyk kggk .go. ..o. .o..",
)
FLASHES = (
    "........ ........ ........ ...yy... ..ywwy.. .gwwwwg. ..ywwy.. ...gg...",
    "...gg... o..yy..o .g.ww.g. .yywwyy. ..wwww.. gywwwwyg .gywwyg. ..oggo..",
    "o..gg..o ........ g..oo..g .o....o. ........ o......o ........ ........",
)
FULL_LENGTH = 184


def _picture(rows: list[str]) -> Image.Image:
    p = blank(len(rows[0]), len(rows))
    p.stamp(" ".join(rows), PALETTE)
    return p.canvas.image()


def _strip(*frames: str) -> Image.Image:
    return sheet([_picture(frame.split()) for frame in frames])


def _cord(pattern: str, phase: int, length: int) -> str:
    rows = pattern.split()
    return " ".join(rows[(index + phase) % len(rows)] for index in range(length))


def pictures() -> dict[str, Image.Image]:
    glowing_chain = CHAIN.translate(str.maketrans("wtT", "ygo"))
    tail = FULL_LENGTH - len(ARROW.split())
    hooks = ((HOOK_OPEN, CHAIN), (HOOK_STUCK, CHAIN), (HOOK_STUCK, glowing_chain))
    return {
        "arrow_head": _strip(ARROW),
        "hook_head": _strip(HOOK_OPEN, HOOK_STUCK),
        "rope": _strip(*(_cord(ROPE, phase, 8) for phase in range(4))),
        "chain": _strip(_cord(CHAIN, 0, 8), _cord(glowing_chain, 0, 8)),
        "arrow_full": _strip(*(f"{ARROW} {_cord(ROPE, phase, tail)}" for phase in range(4))),
        "hook_full": _strip(*(f"{head} {_cord(chain, 0, tail)}" for head, chain in hooks)),
        "bullet": _strip(*BULLETS),
        "muzzle_flash": _strip(*FLASHES),
    }
