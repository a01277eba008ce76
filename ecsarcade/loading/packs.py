"""Finds the game or the mod in a zip: one that `export --zip` wrote, or any zipped folder."""

import atexit
import hashlib
import json
import os
import re
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ecsarcade.loading import sources, zips
from ecsarcade.loading.bundle import MOST_FILES, MOST_MODS, check_limit
from ecsarcade.schema import limits, mounts
from ecsarcade.schema.errors import ContentError, Fault, Place
from ecsarcade.schema.files import read_bytes
from ecsarcade.schema.spelling import as_written

FORMAT = 1
MANIFEST = "ecsarcade-pack.json"
#: The names of files that are for people: a README, a licence, credits.
NOTE = re.compile(
    r"(?i)(read_?me|licen[cs]e|copying|credits|notice|ofl)([-_][\w-]+)?(\.(txt|md|rst))?"
)
_WORKPLACE = "ECSARCADE_UNPACKED"
_GAME_NAME = re.compile(r"(?!\.\.?$)[^\0-\x1f/\ud800-\udfff]{1,255}")


class Parts(NamedTuple):
    """A game's name, and the folder or file of the game and then of each mod that it includes."""

    name: str
    paths: list[Path]


def game_parts(path: Path) -> Parts:
    """Of any game. Those in a zip have paths such as `my.zip/pang`; see `schema.mounts`."""
    if not sources.is_zip(path):
        return Parts(as_written(path.resolve().name if path.is_dir() else path.stem), [path])
    top = _open(path)
    folder = mounts.stored_at(top)
    if (folder / MANIFEST).is_file():
        return _listed_parts(top)
    if sources.main_file(folder):
        return Parts(as_written(path.stem if top == path else top.name), [top])
    files = [file for file in _entries(folder) if file.suffix.lower() in sources.YAML_SUFFIXES]
    if len(files) != 1 or not files[0].is_file():
        message = "there is no game in this zip; it needs a game.yaml, at its top or in one folder"
        raise ContentError.at(Place(str(path)), message)
    return Parts(files[0].stem, [top / files[0].name])


def mod_parts(path: Path) -> list[Path]:
    if not sources.is_zip(path):
        return [path]
    top = _open(path)
    return _listed_parts(top).paths if mounts.stored_at(top / MANIFEST).is_file() else [top]


def check_parts(paths: Sequence[Path]) -> None:
    """Raises `Fault`. A file that is in several mods is parsed, and so counted, for each."""
    check_limit(len(paths) - 1, MOST_MODS, "mods")
    sizes: list[int] = []
    for path in paths:
        sizes += [mounts.stored_at(file).stat().st_size for file in sources.content_files(path)]
        check_limit(len(sizes), MOST_FILES, "files")
        check_limit(sum(sizes), limits.GAME_BYTES, "bytes of YAML")


def workplace() -> Path:
    """The temporary folder for zips. Child processes share it, since they may be killed."""
    if not os.path.isdir(os.environ.get(_WORKPLACE, "")):  # noqa: PTH112
        os.environ[_WORKPLACE] = os.path.realpath(tempfile.mkdtemp(prefix="ecsarcade-"))
        atexit.register(shutil.rmtree, os.environ[_WORKPLACE], ignore_errors=True)
    return Path(os.environ[_WORKPLACE])


def _open(path: Path) -> Path:
    """Unpacks and mounts the zip. Gives its top, within any folders that only wrap it."""
    try:
        folder = _unpacked(path)
    except Fault as fault:
        raise ContentError.at(Place(str(path)), str(fault)) from None
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        raise ContentError.at(Place(str(path)), f"cannot unpack this zip: {cause}") from None
    mounts.mount(path, folder)
    while len(entries := _entries(folder)) == 1 and entries[0].is_dir():
        path, folder = path / entries[0].name, entries[0]
    return path


def _unpacked(path: Path) -> Path:
    zips.check_amounts(0, path.stat().st_size)
    start = hashlib.sha256(os.fsencode(path.absolute()))
    with path.open("rb") as file:
        folder = workplace() / hashlib.file_digest(file, lambda: start).hexdigest()[:20]
    if not folder.is_dir():
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            draft = Path(scratch, "zip")
            draft.mkdir()
            zips.unpack(path, draft)
            try:
                draft.rename(folder)
            except OSError:
                if not folder.is_dir():  # otherwise another process was first
                    raise
    return folder


def _entries(folder: Path) -> list[Path]:
    """Those that may be a part of a game."""
    entries = folder.glob("[!.]*")
    return [entry for entry in entries if entry.is_dir() or not NOTE.fullmatch(entry.name)]


def _listed_parts(top: Path) -> Parts:
    file, folder = top / MANIFEST, mounts.stored_at(top)
    known = {entry.relative_to(folder).as_posix(): entry for entry in folder.rglob("*")}
    files = {label: entry for label, entry in known.items() if entry.is_file()}
    try:
        manifest = json.loads(read_bytes(file, limits.FILE_BYTES))
        _check_format(manifest["format"])
        name, labels = manifest["name"], [manifest["game"], *manifest["mods"]]
        is_game = labels[0] in files or sources.main_file(known[labels[0]]) is not None
        is_sound = is_game and bool(_GAME_NAME.fullmatch(name))
        paths = [top / known[label].relative_to(folder) for label in labels]
        check_parts(paths)
        links = {
            (files[label], written): files[target]
            for label, names in manifest["links"].items()
            for written, target in names.items()
        }
    except Fault as fault:
        raise ContentError.at(Place(str(file)), str(fault)) from None
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        is_sound = False
    if not is_sound:
        message = "this is damaged, or names a file that the zip lacks; export the game again"
        raise ContentError.at(Place(str(file)), message)
    mounts.links.update(links)
    return Parts(as_written(name), paths)


def _check_format(version: Any) -> None:
    if type(version) is not int or version < 1:
        raise ValueError(version)
    if version > FORMAT:
        raise Fault(
            f"this pack is from a later version of ecsarcade (format {version}; this one reads "
            f"{FORMAT}); upgrade ecsarcade"
        )
