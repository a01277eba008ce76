"""Where a replay's pictures and sounds may come from.

A replay holds no path. Besides bundled and installed games, only files that the user's own
recordings have used are shown, and the data folder remembers where those are.
"""

import contextlib
import json
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path

from ecsarcade.loading import packs, sources
from ecsarcade.loading.file_log import LoadedFile
from ecsarcade.schema.errors import ContentError
from ecsarcade.schema.files import is_inside, read_bytes
from ecsarcade.schema.mounts import stored_at
from ecsarcade.schema.spelling import on_disk
from ecsarcade.simulation.replay_fields import parse_object
from ecsarcade.storage.atomic import StorageError, write_atomically
from ecsarcade.storage.folders import data_folder, games_folder

#: How the labels of bundled files start, and those of another game's own files.
BUNDLED, GAME = "content", "game"
_FORMAT = 1
_MOST_REMEMBERED = 10_000
_MOST_BYTES = 16_000_000


class MediaPlaces:
    def __init__(self, game_name: str) -> None:
        self._game_name = game_name
        self._opened: set[Path] = set()

    def find(self, label: str, file: LoadedFile) -> Iterator[Path]:
        if remembered := self._remembered.get(file.digest):
            yield self._stored(Path(remembered))
        top, _, rest = label.partition("/")
        if folder := sources.CONTENT if top == BUNDLED else self._installed.get(top):
            path = on_disk(folder / rest)
            if is_inside(path, [folder]):
                yield path

    def _stored(self, path: Path) -> Path:
        for zip_file in {*filter(sources.is_zip, path.parents)} - self._opened:
            self._opened.add(zip_file)
            with contextlib.suppress(ContentError):
                packs.mod_parts(zip_file)
        return stored_at(path)

    @cached_property
    def _installed(self) -> dict[str, Path]:
        """The folders of the game of that name that the user has, by how their labels start."""
        folder = on_disk(games_folder() / self._game_name)
        if sources.main_file(folder):
            return {GAME: folder}
        for zip_file in filter(sources.is_zip, sources.games_in(games_folder()).values()):
            with contextlib.suppress(ContentError):
                name, parts = packs.game_parts(zip_file)
                if name == self._game_name:
                    return dict(zip(top_labels(parts), map(sources.folder_of, parts), strict=True))
        bundled = sources.bundled_games().get(self._game_name)  # as a web page packed it
        return {GAME: bundled} if bundled else {}

    @cached_property
    def _remembered(self) -> dict[str, str]:
        return _read_index()


def top_labels(parts: Sequence[Path]) -> list[str]:
    """Of a game and each of its mods."""
    return [GAME, *(f"mod{number}" for number in range(1, len(parts)))]


def remember_media(paths: dict[str, str]) -> None:
    """`paths` are by digest. A failure is passed over, since it costs only placeholders."""
    known = _read_index() if paths else {}
    if paths.items() <= known.items():
        return
    older = [entry for entry in known.items() if entry[0] not in paths]
    latest = dict([*older, *paths.items()][-_MOST_REMEMBERED:])
    with contextlib.suppress(StorageError):
        index = {"format": _FORMAT, "files": latest}
        write_atomically(_index_file(), json.dumps(index, indent=0).encode())


def _index_file() -> Path:
    return data_folder() / "replay_media.json"


def _read_index() -> dict[str, str]:
    try:
        index = parse_object(read_bytes(_index_file(), _MOST_BYTES))
    except ContentError:
        return {}
    entries = index.get("files")
    if index.get("format") != _FORMAT or not isinstance(entries, dict):
        return {}
    return {digest: path for digest, path in entries.items() if isinstance(path, str)}
