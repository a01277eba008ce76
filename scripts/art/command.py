"""The command line of a generator whose pictures are saved as they are."""

import argparse
from collections.abc import Callable, Iterable
from pathlib import Path

from PIL import Image


def save_pictures(
    title: str, default_folder: Path, pictures: Callable[[], Iterable[tuple[str, Image.Image]]]
) -> None:
    parser = argparse.ArgumentParser(description=f"Draw the art of {title}.")
    parser.add_argument("folder", nargs="?", type=Path, default=default_folder)
    folder = parser.parse_args().folder
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, picture in pictures():
            picture.save(folder / f"{name}.png", optimize=True)
    except OSError as error:
        parser.error(f"cannot write to {folder}: {error.strerror}")
