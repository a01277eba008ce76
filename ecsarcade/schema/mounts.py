"""A file in a zip has two paths: `my.zip/rules.yaml` for people, and the one it is unpacked to."""

import os
from pathlib import Path

_folders: dict[Path, Path] = {}  # by zip, as it was last opened
_zips: dict[Path, Path] = {}  # by folder
#: By an unpacked file and a name in its text: where that leads, if not where it says.
links: dict[tuple[Path, str], Path] = {}


def mount(zip_file: Path, folder: Path) -> None:
    _folders[_absolute(zip_file)], _zips[folder] = folder, _absolute(zip_file)


def stored_at(path: Path) -> Path:
    """Where the system can open it. A path that is in no zip stays as it is."""
    return _moved(path, _folders)


def known_as(path: Path) -> Path:
    """The reverse of `stored_at`."""
    return _moved(path, _zips)


def _moved(path: Path, moves: dict[Path, Path]) -> Path:
    if not moves:
        return path
    # As text, since `Path.parents` would take an eighth of the time to load a game.
    whole = os.path.abspath(path) + os.sep  # noqa: PTH100
    tops = [
        top for top in moves if os.path.normcase(whole).startswith(os.path.normcase(top) + os.sep)
    ]
    top = max(tops, key=lambda top: len(str(top)), default=None)
    return moves[top] / whole[len(str(top)) + 1 :] if top else path


def _absolute(path: Path) -> Path:
    return Path(os.path.abspath(path))  # noqa: PTH100 (a link keeps its own name)
