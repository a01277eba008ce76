"""Writes the pictures."""

from pathlib import Path

from ..command import save_pictures
from . import ground, heron, skylines

ART_FOLDER = Path(__file__).resolve().parents[3] / "content" / "hopper" / "art"


def main() -> None:
    save_pictures(
        "Pond Hopper",
        ART_FOLDER,
        lambda: (ground.pictures() | skylines.pictures() | heron.pictures()).items(),
    )


if __name__ == "__main__":
    main()
