"""Refuses, before any work, an output file that would replace something of the user's."""

import contextlib
import itertools
import json
import os
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path

from ecsarcade.core.game import Game, Level
from ecsarcade.loading import packs, sources
from ecsarcade.loading.file_log import MEDIA_KINDS, FileLog, logs
from ecsarcade.loading.loader import load_from
from ecsarcade.schema.errors import ArgumentError, ContentError
from ecsarcade.schema.files import is_inside

#: No output is of these kinds, but for a screenshot and a pack.
_CONTENT_SUFFIXES = {
    *sources.YAML_SUFFIXES,
    *MEDIA_KINDS,
    *(".tmx", ".tmj", ".tsx", ".tsj", ".tx", ".tj", ".sok", ".xsb", ".zip"),
}
Files = Mapping[str, Path | None]  # by option


def check_outputs(
    outputs: Files, game: Game, level: Level | None = None, inputs: Files | None = None
) -> None:
    """An earlier output may be replaced. Raises `ArgumentError`."""
    named = {option: path for option, path in (inputs or {}).items() if path}
    for option, path in outputs.items():
        if path is None:
            continue
        if os.path.isdir(path):  # noqa: PTH112 (never raises, whatever the name)
            raise ArgumentError(f"{option} takes a file, and '{path}' is a folder")
        for other, earlier in named.items():
            if _is_same(path, earlier):
                raise ArgumentError(f"{other} and {option} name the same file, '{path}'")
        named[option] = path
        if harm := _harm(_real(path), option, game, level):
            raise ArgumentError(f"{option} '{path}' would {harm}; choose another name")


def check_export_folders(folders: Files, games: list[Game]) -> None:
    """Each writer replaces only its own files; but one may be the zip in use, or join the game."""
    named = [(option, folder) for option, folder in folders.items() if folder]
    inputs = [path for game in games for path in (game.path, *game.mods)]
    for option, folder in named:
        if os.path.lexists(folder) and not folder.is_dir():
            raise ArgumentError(f"{option} takes a folder, and '{folder}' is a file")
        if held := next(
            (z for z in filter(sources.is_zip, inputs) if is_inside(z, [folder])), None
        ):
            raise ArgumentError(f"{option} '{folder}' holds '{held}'; choose another folder")
        if option == "--app" and (is_inside(folder, inputs) or _games_around(_real(folder))):
            raise ArgumentError(
                f"{option} '{folder}' would be read as a part of the game; choose another"
            )
    for (option, folder), (other, outer) in itertools.permutations(named, 2):
        if is_inside(folder, [outer]):
            raise ArgumentError(f"{option} and {other} each need a folder of their own")


def check_schema_output(path: Path) -> None:
    """With no game to go by, a schema replaces only a schema."""
    real = _real(path)
    if real.suffix.lower() in sources.YAML_SUFFIXES and _games_around(real):
        raise ArgumentError(f"'{path}' would be read as a part of the game; end its name in .json")
    if real.is_file() and real.stat().st_size and not _is_schema(real):
        raise ArgumentError(f"'{path}' exists and is no schema; choose another name")


def _is_schema(file: Path) -> bool:
    with contextlib.suppress(ValueError, RecursionError):
        data = json.loads(file.read_bytes())
        if isinstance(data, dict) and "json-schema.org" in str(data.get("$schema")):
            return True
    return file.name.endswith(".schema.json")


def _harm(target: Path, option: str, game: Game, level: Level | None) -> str | None:
    suffix, folders = target.suffix.lower(), _games_around(target)
    if not os.path.isfile(target):  # noqa: PTH113
        is_read = bool(folders) or is_inside(target, game.mods)
        is_yaml = suffix in sources.YAML_SUFFIXES
        return "be read as a part of the game" if is_read and is_yaml else None
    if any(_is_same(target, path) for path in (game.path, *game.mods)):
        return "replace a file of the game"
    files = [*_files_of(game), *(_logged(logs[level]) if level and level in logs else ())]
    for folder in folders:
        if not _is_same(folder, game.path):
            files += _files_in(folder)
    if any(_is_same(target, file) for file in files):
        return "replace a file of the game"
    # A stage or a picture that the game does not name yet lies among those that it does.
    tops = [*folders, *game.mods, sources.LIBRARY]
    is_among_them = any((f.parent, f.suffix.lower()) == (target.parent, suffix) for f in files)
    may_be_output = suffix != ".txt" and any(_is_same(target.parent, top) for top in tops)
    if is_among_them and is_inside(target, tops) and not may_be_output:
        return f"replace one of the game's {suffix} files"
    if option == "--zip":
        return None if _is_pack(target) else "replace a file that is not an earlier export"
    is_content = suffix in _CONTENT_SUFFIXES and (option, suffix) != ("--screenshot", ".png")
    return f"replace a {suffix} file" if is_content else None


def _is_pack(file: Path) -> bool:
    try:
        with zipfile.ZipFile(file) as archive:
            return packs.MANIFEST in archive.namelist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return not file.stat().st_size


def _games_around(target: Path) -> list[Path]:
    return [folder for folder in target.parents if sources.main_file(folder)]


def _files_in(folder: Path) -> list[Path]:
    """Of a game that the command did not load, as far as it loads."""
    log = FileLog()
    try:
        return list(_files_of(load_from(log, folder, [])))
    except (ContentError, OSError):
        return _logged(log)


def _files_of(game: Game) -> Iterator[Path]:
    from ecsarcade.tools.scenarios.reading import read_scenarios, scenario_files

    yield from _logged(logs[game])
    # Reading scenarios adds to a game's names, and so is done on a copy of it.
    with contextlib.suppress(ContentError, OSError):
        if files := [file for path in game.parts for file in scenario_files(path)]:
            yield from files
            twin = load_from(FileLog(), game.path, list(game.mods))
            yield from (file for each in read_scenarios(twin) for file in each.level.assets)


def _logged(log: FileLog) -> list[Path]:
    return [_real(Path(key)) for key in log.files]


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _is_same(one: Path, other: Path) -> bool:
    """Also by a hard link, or in another case where that does not count."""
    try:
        return _real(one).samefile(_real(other))
    except OSError:
        return _real(one) == _real(other)
