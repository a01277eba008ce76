"""Finds games and their files."""

import os
from collections.abc import Container
from pathlib import Path

from ecsarcade.schema import limits
from ecsarcade.schema.errors import ArgumentError, ContentError, Place, nearest_word, suggest
from ecsarcade.schema.files import is_inside
from ecsarcade.schema.mounts import stored_at
from ecsarcade.schema.spelling import as_written, on_disk

_PACKAGE = Path(__file__).parent.parent
#: Inside the package in a wheel, and beside it in a checkout.
CONTENT = _PACKAGE / "content" if (_PACKAGE / "content").is_dir() else _PACKAGE.parent / "content"
LIBRARY = CONTENT / "library"
YAML_SUFFIXES = (".yaml", ".yml")


def main_file(folder: Path) -> Path | None:
    files = (folder / f"game{suffix}" for suffix in YAML_SUFFIXES)
    return next((file for file in files if os.path.isfile(file)), None)  # noqa: PTH113


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and os.path.isfile(path)  # noqa: PTH113


def games_in(folder: Path, taken: Container[str] = ()) -> dict[str, Path]:
    """The games in a folder, by name. A zip keeps its suffix if its name is taken."""
    try:
        entries = sorted(entry for entry in folder.iterdir() if not entry.name.startswith("."))
    except OSError:
        return {}
    games = {as_written(e.stem): e for e in entries if e.suffix.lower() in YAML_SUFFIXES}
    games |= {as_written(entry.name): entry for entry in entries if main_file(entry)}
    for entry in filter(is_zip, entries):
        name = as_written(entry.stem)
        games[as_written(entry.name) if name in games or name in taken else name] = entry
    return games


def bundled_games() -> dict[str, Path]:
    return games_in(CONTENT)


def example_games() -> dict[str, Path]:
    return games_in(CONTENT / "examples")


def locate(game: str | os.PathLike[str]) -> Path:
    """A game's file or folder. A game in the current folder hides a bundled one of that name."""
    path, bundled = on_disk(Path(game)), bundled_games()
    # Unlike Path's methods, these two never raise, whatever the name.
    if os.path.isfile(path) or main_file(path):  # noqa: PTH113
        return path
    if isinstance(game, str) and game in bundled:
        return bundled[game]
    if os.path.isdir(path):  # noqa: PTH112
        hint = suggest("game.yaml", (entry.name for entry in path.glob("*.[yY]*")))
        raise ContentError.at(Place(str(path)), f"a game's folder needs a game.yaml{hint}")
    nearby = [str(entry) for entry in games_in(path.parent).values()]
    near = nearest_word(str(game), [*bundled, *nearby])
    hint = f"; did you mean '{near}'?" if near else f"; the bundled games are {', '.join(bundled)}"
    raise ArgumentError(f"there is no game, file or folder '{game}'{hint}")


def locate_mod(mod: str | os.PathLike[str]) -> Path:
    path = on_disk(Path(mod))
    if not os.path.exists(path):  # noqa: PTH110 (never raises, whatever the name)
        raise ArgumentError(f"there is no mod '{path}'; name its folder, file or zip")
    return path


def folder_of(part: Path) -> Path:
    """The folder on the disk that a game or a mod is, or lies in."""
    stored = stored_at(part).absolute()
    return stored if stored.is_dir() else stored.parent


def content_files(path: Path) -> list[Path]:
    """A game's or a mod's YAML files: game.yaml, then the rest in order of path."""
    top = stored_at(path)
    if not top.is_dir():
        return [path]
    found = []
    for folder, folders, names in os.walk(top):
        skipped = {"tests"} if Path(folder) == top else set()
        folders[:] = [name for name in folders if not name.startswith(".") and name not in skipped]
        found += [
            Path(folder, n) for n in names if n.lower().endswith(YAML_SUFFIXES) and n[0] != "."
        ]
    main, total = main_file(top), 0
    found.sort(key=lambda file: (file != main, as_written(file.as_posix())))
    listed = [path / file.relative_to(top) for file in found]
    for file, place in zip(found, map(Place, map(str, listed)), strict=True):
        if not is_inside(file, [top]):
            raise ContentError.at(place, "this is a link to a file outside the game's folder")
        total += file.stat().st_size if file.exists() else 0
        if total > limits.GAME_BYTES:
            raise ContentError.at(
                place, f"past the size limit of {limits.GAME_BYTES:,} bytes of YAML in one game"
            )
    return listed


def library_files() -> list[Path]:
    return sorted(LIBRARY.glob("*.yaml"))
