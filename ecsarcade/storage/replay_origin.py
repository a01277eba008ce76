"""Describes the content of a run, and finds it again for a replay.

A stranger's replay may name any path. Only what looks like a game, a mod or a level is opened,
and what is wrong with it is not shown, so that no other file is echoed.
"""

import contextlib
import hashlib
import os
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from ecsarcade.core.game import Game, Level
from ecsarcade.loading import sources
from ecsarcade.loading.level_files import MAP_SUFFIXES
from ecsarcade.loading.loader import load
from ecsarcade.loading.outside_levels import MAP_REACH
from ecsarcade.schema.errors import ContentError, Fault, suggest
from ecsarcade.schema.files import is_inside, read_text
from ecsarcade.schema.nodes import Map, Node, Scalar, Seq
from ecsarcade.schema.spelling import as_written, native, on_disk
from ecsarcade.simulation.replay import LevelText, Location, Origin
from ecsarcade.storage.folders import games_folder

#: Only these can name further files, so a file of words is always carried in the replay.
_LINKING_SUFFIXES = (*sources.YAML_SUFFIXES, *MAP_SUFFIXES)
_TEXT_SUFFIXES = (*_LINKING_SUFFIXES, ".txt", ".tsx", ".tsj", ".tx", ".tj")


def origin_of(game: Game, level: Level) -> Origin:
    is_bundled = game.path.resolve().parent == sources.CONTENT.resolve()
    start: str | LevelText | Location = level.name
    if level.file is not None:
        start = _location(level.file) if level.assets else _level_file(game, level.file)
    return Origin(
        Location(game.name) if is_bundled else _location(game.path),
        tuple(map(_location, game.mods)),
        start,
        content_hash(game, level if isinstance(start, Location) else None),
    )


def content_hash(game: Game, linked_level: Level | None = None) -> str:
    """Of the merged YAML and the files that it names; not of comments, encodings or folders."""
    files = set(game.vocabulary.assets)
    if linked_level and linked_level.file:
        files |= {linked_level.file.resolve(), *linked_level.assets}
    digest = hashlib.blake2b(ascii(_outline(game.document)).encode(), digest_size=8)
    digest.update(b"".join(sorted(map(_file_hash, files))))
    return digest.hexdigest()


def _outline(node: Node) -> object:
    if isinstance(node, Map):
        return {key: _outline(value) for key, value in node.values.items()}
    if isinstance(node, Seq):
        return [_outline(item) for item in node.items]
    return node.text if isinstance(node, Scalar) else None


def _file_hash(path: Path) -> bytes:
    try:
        is_text = path.suffix.lower() in _TEXT_SUFFIXES
        content = read_text(path).encode() if is_text else path.read_bytes()
    except (OSError, ContentError):
        content = b""
    name = as_written(path.name).encode(errors="replace")
    return hashlib.blake2b(name + b"\0" + content).digest()


def _location(path: Path) -> Location:
    path = Path(os.path.abspath(path))  # noqa: PTH100 (a link keeps its own name)
    with contextlib.suppress(ValueError, RuntimeError):  # the user's name stays out of the file
        return Location(path.name, f"~/{path.relative_to(Path.home()).as_posix()}")
    return Location(path.name, path.as_posix())


def _level_file(game: Game, file: Path) -> LevelText | Location:
    with contextlib.suppress(ContentError, Fault):
        carried = LevelText(file.name, read_text(file))
        if file.suffix.lower() in _LINKING_SUFFIXES:
            _read_carried(game, carried)  # fails if it needs the files beside it
        return carried
    return _location(file)


def seen_from(folder: Path, origin: Origin) -> Origin:
    """With paths from a replay's folder too, which hold when it is moved along with the game."""

    def related(location: Location) -> Location:
        with contextlib.suppress(ValueError):  # bundled, or on another drive
            way = os.path.relpath(os.path.expanduser(location.path), folder)  # noqa: PTH111
            return location._replace(relative=Path(way).as_posix())
        return location

    return replace(
        origin,
        game=related(origin.game),
        mods=tuple(map(related, origin.mods)),
        level=related(origin.level) if isinstance(origin.level, Location) else origin.level,
    )


def find_game(origin: Origin, folder: Path, game: Path | None, mods: list[Path] | None) -> Game:
    """`game` and `mods` are the user's choice, in place of the replay's. Raises `Fault`."""
    is_trusted = bool(game or not origin.game.path) and bool(mods or not origin.mods)
    path = game or _find_game(origin.game, folder)
    mod_paths = mods or [_find_mod(mod, folder) for mod in origin.mods]
    try:
        return load(path, mod_paths)
    except (ContentError, OSError):
        if is_trusted:
            raise
    command = " --mod ".join(map(str, (path, *mod_paths)))
    raise Fault(f"its game does not load; to see why, run: ecsarcade check {command}")


def find_level(origin: Origin, folder: Path, game: Game) -> Level:
    wanted = origin.level
    if isinstance(wanted, LevelText):
        return _read_carried(game, wanted)
    if isinstance(wanted, str):
        if wanted not in game.levels:
            raise Fault(f"{game.name} has no level '{wanted}' now{suggest(wanted, game.levels)}")
        return game.levels[wanted]
    for path in _places(wanted, folder):
        if _is_file(path, _LINKING_SUFFIXES):
            with contextlib.suppress(ContentError):
                return game.read_level(path)
            raise Fault(f"its level does not load; to see why, play it with --level {path}")
    raise Fault(f"cannot find its level file '{wanted.name}'; put it beside the replay")


def reaches_out(game: Game, level: Level) -> bool:
    """Whether a level file names files outside its own folder and the game's."""
    own = [level.file.absolute().parent] if level.file else []
    return not all(is_inside(file, [*game.vocabulary.roots, *own]) for file in level.assets)


def _read_carried(game: Game, level: LevelText) -> Level:
    """From an empty folder. It may name no file, since the replay also chose the game's folders."""
    try:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, *["level"] * MAP_REACH, native(level.name))
            path.parent.mkdir(parents=True)
            path.write_bytes(level.text.encode(errors="replace"))
            unpacked = game.read_level(path)
    except (OSError, UnicodeError):
        raise Fault(f"cannot unpack its level file '{level.name}'") from None
    except ContentError:
        if not level.name.lower().endswith(_LINKING_SUFFIXES):
            raise
        unpacked = None
    if unpacked is None or unpacked.assets:
        raise Fault(f"its level '{level.name}' does not load in {game.name}, or names other files")
    return unpacked


def _find_game(location: Location, folder: Path) -> Path:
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
