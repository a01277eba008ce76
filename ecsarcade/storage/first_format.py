"""Finds the content of a replay of format 1, which names it and does not carry it.

Bundled games and the library are read as they were released, from an archive in the package.
A stranger's replay may name any path. Only what looks like a game, a mod or a level is opened,
and what is wrong with it is not shown, so that no other file is echoed.
"""

import contextlib
import gzip
import os
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from ecsarcade.core.game import Game, Level
from ecsarcade.loading import sources
from ecsarcade.loading.bundle import Bundle
from ecsarcade.loading.bundle_source import BundleSource
from ecsarcade.loading.file_log import LoadedFile
from ecsarcade.loading.level_files import MAP_SUFFIXES
from ecsarcade.loading.loader import load_from
from ecsarcade.schema.errors import ContentError, Fault
from ecsarcade.schema.files import decode, is_inside
from ecsarcade.schema.spelling import on_disk
from ecsarcade.simulation.bundle_format import BundleReader
from ecsarcade.simulation.replay import LevelText, Location, NamedOrigin
from ecsarcade.storage.content_hash import content_hash
from ecsarcade.storage.folders import games_folder, replays_folder
from ecsarcade.storage.replay_content import Content, named_level

#: Made by scripts/archive_released_content.py.
ARCHIVE = Path(__file__).with_name("released_content.gz")
#: Only these can name further files, so a file of words is always in the replay.
_LINKING_SUFFIXES = (*sources.YAML_SUFFIXES, *MAP_SUFFIXES)


@cache
def released_content() -> Bundle:
    """Its labels are paths within the folder of bundled content."""
    with gzip.open(ARCHIVE) as file:
        return BundleReader(file).read()


def find_content(origin: NamedOrigin, replay: Path, game: Path | None, mods: list[Path]) -> Content:
    """`game` and `mods` are the user's choice, in place of the replay's. Raises `Fault`."""
    loaded = _load(origin, replay, game, mods)
    level = _find_level(origin.level, replay, loaded)
    linked_level = level if isinstance(origin.level, Location) else None
    # A matching hash shows that whoever recorded it had those very files.
    has_changed = content_hash(loaded, linked_level) != origin.content_hash
    is_trusted = game or is_inside(replay, [replays_folder()])
    if has_changed and linked_level and not is_trusted and _reaches_out(loaded, linked_level):
        raise Fault(
            "its map names files outside the map's folder, and the content is not as it was "
            "recorded; if you trust this replay, name its game with --game"
        )
    return Content(loaded, level, has_changed)


def _load(origin: NamedOrigin, replay: Path, game: Path | None, mods: list[Path]) -> Game:
    is_trusted = bool(game or not origin.game.path) and bool(mods or not origin.mods)
    path = game or _find_game(origin.game, replay.parent)
    mod_paths = mods or [_find_mod(mod, replay.parent) for mod in origin.mods]
    if not (game and is_inside(game, [sources.CONTENT])):
        # A game or mod of the user's may since have come to need today's content.
        with contextlib.suppress(ContentError, OSError):
            return load_from(_source(origin, replay, released_content()), path, mod_paths)
    try:
        return load_from(_source(origin, replay, Bundle()), path, mod_paths)
    except (ContentError, OSError):
        if is_trusted:
            raise
    command = " --mod ".join(map(str, (path, *mod_paths)))
    raise Fault(f"its game does not load; to see why, run: ecsarcade check {command}")


def _source(origin: NamedOrigin, replay: Path, bundled: Bundle) -> BundleSource:
    source = BundleSource(lambda label, _: [sources.CONTENT / label])
    root = sources.CONTENT.resolve()
    source.mount(bundled, root)
    for name, labels in bundled.games.items():
        source.list_files(sources.CONTENT / name, root, labels)
    if bundled.library:
        source.list_files(sources.LIBRARY, root, bundled.library)
    if isinstance(origin.level, LevelText):
        name, text = origin.level
        bundle = Bundle({name: LoadedFile(decode(text.encode(errors="replace"), name))})
        bundle.check_limits()
        source.mount(bundle, replay)
    return source


def _find_level(wanted: str | LevelText | Location, replay: Path, game: Game) -> Level:
    if isinstance(wanted, str):
        return named_level(game, wanted)
    if isinstance(wanted, LevelText):
        try:
            return game.read_level(replay / wanted.name)
        except ContentError:
            if not wanted.name.lower().endswith(_LINKING_SUFFIXES):
                raise
        raise Fault(f"its level '{wanted.name}' does not load in {game.name}, or names other files")
    for path in _places(wanted, replay.parent):
        if _is_file(path, _LINKING_SUFFIXES):
            with contextlib.suppress(ContentError):
                return game.read_level(path)
            raise Fault(f"its level does not load; to see why, play it with --level {path}")
    raise Fault(f"cannot find its level file '{wanted.name}'; put it beside the replay")


def _reaches_out(game: Game, level: Level) -> bool:
    """Whether a level file names files outside its own folder and the game's."""
    own = [level.file.absolute().parent] if level.file else []
    return not all(is_inside(file, [*game.vocabulary.roots, *own]) for file in level.assets)


def _find_game(location: Location, folder: Path) -> Path:
    if not location.path and location.name in released_content().games:
        return sources.CONTENT / location.name
    if not location.path and location.name in sources.bundled_games():
        return sources.bundled_games()[location.name]
    for path in _places(location, folder):
        if sources.main_file(path) or _is_file(path, sources.YAML_SUFFIXES):
            return path
    raise Fault(f"cannot find its game '{location.name}'; say where it is with --game")


def _find_mod(location: Location, folder: Path) -> Path:
    for path in _places(location, folder):
        with contextlib.suppress(OSError, ValueError):
            files = path.iterdir() if path.is_dir() else [path]
            if any(_is_file(file, sources.YAML_SUFFIXES) for file in files):
                return path
    raise Fault(f"cannot find its mod '{location.name}'; say where it is with --mod")


def _places(location: Location, folder: Path) -> Iterator[Path]:
    for written in (location.relative, location.path, location.name):
        # On Windows, even looking at //host/share would sign in to that host.
        if written and not written.replace("\\", "/").startswith(("//", "/?")):
            is_home = written.startswith("~/")
            path = folder / (os.path.expanduser(written) if is_home else written)  # noqa: PTH111
            yield on_disk(Path(os.path.normpath(path)))
    yield on_disk(games_folder() / location.name)


def _is_file(path: Path, suffixes: tuple[str, ...]) -> bool:
    return path.suffix.lower() in suffixes and os.path.isfile(path)  # noqa: PTH113 (never raises)
