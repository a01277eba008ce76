"""Blocks, their debris and the ladder."""

from PIL.Image import Image

from ..canvas import sheet
from ..palette import ICE, INK, WHITE, WOOD
from ..pen import blank

BREAKABLE = {
    "amber": "984418 e08828 f8b848 ffe8a0",
    "rose": "882860 d85890 f890b8 ffd8e8",
    "jade": "106058 20a890 58d8b0 c0ffe0",
    "violet": "482c90 8058d0 a888f0 e0d0ff",
}
BLOCKS = {"fixed": "485070 8490b0 a8b4d0 e8f0ff", "ice": ICE, **BREAKABLE}
BREAK_FRAMES = 5


def _block(kind: str, size: int) -> Image:
    """Draw a square block. Its pattern repeats every 4 pixels, so any grid length tiles."""
    p = blank(size, size)
    dark, middle, light, gleam = BLOCKS[kind].split()
    p.everything().fill("24488c" if kind == "ice" else INK)
    face = p.box(1, 1, size - 2, size - 2).fill(middle if kind == "fixed" else light)
    if kind == "fixed":
        p.box(3, 3, size - 4, size - 4).fill(light).grid(4, 4).fill(dark)
    elif kind == "ice":
        face.where((p.x + p.y) % 4 == 0).fill(WHITE)
        face.where(p.y >= size - 3).fill(middle)
    else:
        face.where((p.y % 4 == 0) | ((p.x + p.y // 4 * 2) % 4 == 0)).fill(middle)
    face.bevel(gleam, dark)
    return p.canvas.image()


def _debris(ramp: str, frame: int) -> Image:
    p = blank(16, 16, "debris").at(8, 6)
    dark, _, light, gleam = ramp.split()
    for dx, dy in ((-1, -1), (1, -1.2), (0, -0.2), (-1.1, 0.7), (1, 0.6)):
        spread = 2 + frame
        chip = p.at(dx * spread, dy * spread + frame**2 * 0.3, 1 - frame * 0.19)
        shard = chip.poly("-2,-2 1,-2 2,1 -1,2" if frame % 2 else "-2,-1 1,-2 2,2 -2,1")
        shard.outline(dark).fill(light if frame else WHITE).rim(gleam)
    return p.canvas.image()


def _ladder() -> Image:
    p = blank(20, 4)
    p.box(0, 0, 19, 1).fade(f"fff0c0 {INK}")
    for left in (0, 16):
        p.box(left, 0, left + 3, 3).fill(INK)
        p.box(left + 1, 0, left + 1, 3).fill(WOOD.split()[3])
        p.box(left + 2, 0, left + 2, 3).fill(WOOD.split()[2]).grid(1, 4).fill(WOOD.split()[0])
    return p.canvas.image()


def pictures() -> dict[str, Image]:
    debris = [_debris(ramp, n) for ramp in BREAKABLE.values() for n in range(BREAK_FRAMES)]
    return {
        **{f"block_{kind}": _block(kind, 12) for kind in BLOCKS},
        "block_tiles": sheet([_block(kind, 8) for kind in BLOCKS]),
        "block_break": sheet(debris, BREAK_FRAMES),
        "ladder": _ladder(),
    }
