"""Writes the pictures."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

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
    parser = argparse.ArgumentParser(description="Draw the art of Snake.")
    parser.add_argument("folder", nargs="?", type=Path, default=ART_FOLDER)
    folder = parser.parse_args().folder
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, picture in _pictures():
            picture.save(folder / f"{name}.png", optimize=True)
    except OSError as error:
        parser.error(f"cannot write to {folder}: {error.strerror}")


if __name__ == "__main__":
    main()
