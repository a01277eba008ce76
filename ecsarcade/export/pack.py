"""Packs a game with its mods into a zip, which `load` takes as it takes a folder."""

import contextlib
import io
import json
import os
import posixpath
import stat
import zipfile
from pathlib import Path

from ecsarcade.core.game import Game
from ecsarcade.loading import packs, sources, zips
from ecsarcade.loading.file_log import FileLog, key_of, logs
from ecsarcade.loading.loader import load_from
from ecsarcade.schema.errors import ContentError, Fault, Place
from ecsarcade.schema.files import is_inside, read_bytes, reading_from
from ecsarcade.schema.mounts import stored_at
from ecsarcade.schema.spelling import as_written
from ecsarcade.tools.scenarios.reading import read_scenarios, scenario_files

_MODS, _LIBRARY = "mods", "library"
_UNIX = 3


def pack(game: Game, *, with_scenarios: bool = True) -> bytes:
    """The same game gives the same bytes. Raises `ContentError` if `load` would refuse them."""
    layout = _Layout(game, _log_with_scenarios(game) if with_scenarios else logs[game])
    if with_scenarios:
        layout.add_scenarios()
    layout.add_named_files()
    layout.add_notes()
    try:
        zips.check_names([packs.MANIFEST, *(label for label, _ in layout.files)])
        packs.check_parts(game.parts)
        manifest = json.dumps(layout.manifest(), indent=1, sort_keys=True).encode()
        size = len(manifest) + sum(path.stat().st_size for _, path in layout.files)
        zips.check_amounts(1 + len(layout.files), size)
        files = {label: read_bytes(path, zips.MOST_BYTES) for label, path in sorted(layout.files)}
        packed = _zipped({packs.MANIFEST: manifest} | files)
        zips.check_amounts(0, len(packed))
    except Fault as fault:
        raise ContentError.at(Place(str(game.path)), f"cannot be packed: {fault}") from None
    return packed


def _zipped(files: dict[str, bytes]) -> bytes:
    """With no date, owner or system of its own."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for label, content in files.items():
            entry = zipfile.ZipInfo(label)
            entry.create_system, entry.external_attr = _UNIX, (stat.S_IFREG | 0o644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


class _WholeLog(FileLog):
    """Also notes what later levels read, such as those of scenarios."""

    def fresh(self) -> FileLog:
        return self


def _log_with_scenarios(game: Game) -> FileLog:
    """Reading scenarios adds to a game's names, and so is done on a copy of it."""
    log = _WholeLog()
    twin = load_from(log, game.path, list(game.mods))
    with reading_from(log), contextlib.suppress(ContentError):  # `test` reports their mistakes
        read_scenarios(twin)
    return log


class _Layout:
    """Gives each file its label in the zip: `NAME/…` for the game's, `mods/NAME/…` for a mod's."""

    def __init__(self, game: Game, log: FileLog) -> None:
        self._game, self._log = game, log
        self._parts = [Path(key_of(part)) for part in game.parts]
        self._homes = [part if part.is_dir() else part.parent for part in self._parts]
        self._tops = _top_folders(game)
        #: Two files with one label stay two, for `check_names` to refuse.
        self.files: set[tuple[str, Path]] = set()
        self._labels: dict[str, list[str]] = {}  # by key
        for part, home, top in zip(game.parts, self._homes, self._tops, strict=True):
            for key in log.listings[part]:
                self._add(Path(key), home, top)

    def add_scenarios(self) -> None:
        for part, home, top in zip(self._game.parts, self._homes, self._tops, strict=True):
            for file in map(Path, map(key_of, scenario_files(part))):
                if file.is_file() and is_inside(file, [home]):
                    self._add(file, home, top)

    def add_named_files(self) -> None:
        """Each goes once, into the nearest of the folders that hold it."""
        homes = [home.resolve() for home in (*self._homes, sources.LIBRARY)]
        places = list(zip(homes, [*self._tops, _LIBRARY], strict=True))
        for key in {key for file in self._log.files.values() for key in file.links.values()}:
            holders = [(home, top) for home, top in places if Path(key).is_relative_to(home)]
            self._add(Path(key), *max(holders, key=lambda holder: len(holder[0].parts)))

    def add_notes(self) -> None:
        """Those that lie beside a packed file. A one-file game's folder may be anyone's."""
        for part, top in zip(self._parts, self._tops, strict=True):
            own = [path for label, path in self.files if label.startswith(f"{top}/")]
            home = part.resolve()
            for folder in {home, *(path.parent.resolve() for path in own)} if part.is_dir() else ():
                for file in folder.iterdir():
                    is_note = packs.NOTE.fullmatch(file.name) and file.is_file()
                    if is_note and folder.is_relative_to(home) and is_inside(file, [home]):
                        self._add(file, home, top)

    def manifest(self) -> dict[str, object]:
        game, *mods = (
            top if part.is_dir() else f"{top}/{as_written(part.name)}"
            for part, top in zip(self._parts, self._tops, strict=True)
        )
        links: dict[str, dict[str, str]] = {}
        for key, file in self._log.files.items():
            for label in self._labels.get(key, ()):
                for name, target in file.links.items():
                    if not self._leads_to(name, label, self._labels[target][-1]):
                        links.setdefault(label, {})[name] = self._labels[target][-1]
        name = self._game.name
        return {"format": packs.FORMAT, "name": name, "game": game, "mods": mods, "links": links}

    def _add(self, file: Path, home: Path, top: str) -> None:
        label = as_written(f"{top}/{file.relative_to(home).as_posix()}")
        self.files.add((label, file.resolve()))
        self._labels.setdefault(str(file), []).append(label)

    def _leads_to(self, name: str, label: str, target: str) -> bool:
        """Not by a link on the disk, nor from one of the folders to another."""
        top = next((top for top in self._tops if label.startswith(f"{top}/")), None)
        if top is None:
            return False
        name, folder = name.replace("\\", "/"), posixpath.dirname(label.removeprefix(f"{top}/"))
        return any(
            f"{top}/{posixpath.normpath(way)}" == target
            for way in (posixpath.join(folder, name), name)
        )


def _top_folders(game: Game) -> list[str]:
    is_taken = game.name.casefold() in (_MODS, _LIBRARY, packs.MANIFEST)
    tops = ["game" if is_taken else portable(game.name, "game")]
    for number, mod in enumerate(game.parts[1:], 1):
        path = Path(os.path.abspath(mod))  # noqa: PTH100
        is_folder = stored_at(path).is_dir() and not sources.is_zip(path)
        top = f"{_MODS}/{portable(as_written(path.name if is_folder else path.stem), 'mod')}"
        while top.casefold() in map(str.casefold, tops):
            top += f"-{number}"
        tops.append(top)
    return tops


def portable(name: str, otherwise: str) -> str:
    """A name that a file can have on every system."""
    try:
        zips.check_names([name])
    except Fault:
        return otherwise
    return name.lstrip(".") or otherwise
