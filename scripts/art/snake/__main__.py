"""Writes the pictures."""

from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from ..command import save_pictures
from . import cast, previews, scenery

ART_FOLDER = Path(__file__).resolve().parents[3] / "content" / "snake" / "art"


def _pictures() -> Iterator[tuple[str, Image.Image]]:
    for cell in (16, 24, 48):
        yield f"cast_{cell}", cast.sheet(cell)
    yield "wall", cast.wall(24)
    yield "lawn_fine", scenery.lawn("meadow", 16)
    for name in scenery.LAWNS:
        yield f"lawn_{name}", scenery.lawn(name, 24)
    yield "hedge", scenery.hedge(is_open=False)
    yield "hedge_open", scenery.hedge(is_open=True)
    yield "logo", scenery.logo()
    yield "hedge_plain", scenery.hedge(is_open=False, plates=())
    yield "modes", previews.sheet(previews.MODES, (492, 252))
    yield "mazes", previews.sheet(previews.MAZES, (164, 84))


def main() -> None:
    save_pictures("Snake", ART_FOLDER, _pictures)


if __name__ == "__main__":
    main()
