"""Adds a zip that was dropped on the launcher to the games folder."""

import filecmp
import itertools
from pathlib import Path

from ecsarcade.loading import packs, sources
from ecsarcade.schema.errors import ArgumentError
from ecsarcade.storage.atomic import write_atomically


def add_zip(dropped: Path, folder: Path) -> Path:
    """Gives its copy there. Raises `ContentError` if it holds no game, or `StorageError`."""
    if not sources.is_zip(dropped):
        raise ArgumentError(f"'{dropped.name}' is not a zip. Drop a game's .zip file here")
    packs.game_parts(dropped)
    games = sources.games_in(folder)
    for other in filter(sources.is_zip, games.values()):
        if filecmp.cmp(dropped, other, shallow=False):
            return other
    taken = {entry.stem.casefold() for entry in folder.glob("*")}
    stem = dropped.stem.lstrip(".") or "game"
    stems = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    copy = folder / f"{next(each for each in stems if each.casefold() not in taken)}.zip"
    write_atomically(copy, dropped.read_bytes())
    return copy
