"""Writes the pictures."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageEnhance

from .canvas import save, sheet
from .places import TOUR
from .screens import frame, title, world_map
from .sprites import balls, creatures, hexagons, items, players, terrain, weapons

ART_FOLDER = Path(__file__).resolve().parents[3] / "content" / "pang" / "art"
THUMBNAIL_SIZE = (52, 32)


def _thumbnail(background: Image.Image) -> Image.Image:
    small = background.resize(THUMBNAIL_SIZE, Image.Resampling.LANCZOS)
    return ImageEnhance.Contrast(small).enhance(1.1)


def _pictures(backgrounds: list[Image.Image]) -> Iterator[tuple[str, Image.Image]]:
    for module in (balls, creatures, hexagons, items, players, terrain, weapons):
        yield from module.pictures().items()
    for number, background in enumerate(backgrounds, 1):
        yield f"background_{number}", background
    yield "frame", frame.frame()
    yield "title", title.backdrop()
    yield "logo", title.logo()
    yield "world_map", world_map.world_map()
    yield "map_marker", sheet([world_map.marker(lit) for lit in (False, True)])


def main() -> None:
    parser = argparse.ArgumentParser(description="Draw the art of Pang.")
    parser.add_argument("folder", nargs="?", type=Path, default=ART_FOLDER)
    folder = parser.parse_args().folder
    backgrounds = [place.picture() for place in TOUR]
    try:
        for name, picture in _pictures(backgrounds):
            save(picture, folder / f"{name}.png")
        for name, picture in (balls.fine_pictures() | hexagons.fine_pictures()).items():
            save(picture, folder / f"{name}.png", pixel=1)
        # At half this size a landmark is too coarse to recognise, so these pixels stay single.
        thumbnails = sheet([_thumbnail(background) for background in backgrounds], 5)
        save(thumbnails, folder / "thumbnails.png", pixel=1)
    except OSError as error:
        parser.error(f"cannot write to {folder}: {error.strerror}")


if __name__ == "__main__":
    main()
