"""Writes the pictures."""

import argparse
from pathlib import Path

from . import ground, heron, skylines

ART_FOLDER = Path(__file__).resolve().parents[3] / "content" / "hopper" / "art"


def main() -> None:
    parser = argparse.ArgumentParser(description="Draw the art of Pond Hopper.")
    parser.add_argument("folder", nargs="?", type=Path, default=ART_FOLDER)
    folder = parser.parse_args().folder
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, picture in (ground.pictures() | skylines.pictures() | heron.pictures()).items():
            picture.save(folder / f"{name}.png", optimize=True)
    except OSError as error:
        parser.error(f"cannot write to {folder}: {error.strerror}")


if __name__ == "__main__":
    main()
