"""Arguments that several commands share."""

import functools
import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from ecsarcade.core.game import Game, Level
from ecsarcade.loading import sources
from ecsarcade.loading.loader import load
from ecsarcade.schema.errors import ArgumentError
from ecsarcade.schema.spelling import as_written
from ecsarcade.schema.types import NAME
from ecsarcade.simulation.arguments import find_level, variable_types
from ecsarcade.storage import games_folder


def all_games() -> dict[str, Path]:
    """The bundled games, then those in the user's games folder."""
    bundled = sources.bundled_games()
    own = sources.games_in(games_folder(), taken=bundled)
    return bundled | {name: path for name, path in own.items() if name not in bundled}


def _complete_game(incomplete: str) -> list[str]:
    return [name for name in all_games() if name.startswith(incomplete)]


GameName = Annotated[
    str,
    typer.Argument(
        metavar="GAME",
        help="A name from `ecsarcade list`, a folder, a file or a zip.",
        autocompletion=_complete_game,
    ),
]
GameNames = Annotated[
    list[str],
    typer.Argument(
        metavar="GAME",
        help="Names from `ecsarcade list`, folders, files or zips.",
        autocompletion=_complete_game,
    ),
]
Mods = Annotated[
    list[Path] | None,
    typer.Option("--mod", metavar="MOD", help="A folder, file or zip to lay over it. Repeatable."),
]
RuntimeUrl = Annotated[
    str | None,
    typer.Option("--runtime", metavar="URL", help="Another copy of Pyodide's distribution."),
]
Seed = Annotated[int, typer.Option(help="The same seed and input give the same run.")]
LevelName = Annotated[
    str | None,
    typer.Option(
        "--level",
        metavar="LEVEL",
        help="A level's name, a level file, or FILE:3 for the third level in one.",
    ),
]
Settings = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="VAR=VALUE", help="Sets a game variable. Repeatable."),
]
Record = Annotated[
    Path | None,
    typer.Option(metavar="FILE", dir_okay=False, help="Saves a replay, for `ecsarcade replay`."),
]
RendererChoice = Annotated[
    Literal["auto", "gpu", "software"] | None,
    typer.Option(
        "--renderer",
        help="What draws the window, whatever the setting. `auto` takes a GPU if there is one.",
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def with_composed_names(command: Callable[..., None]) -> Callable[..., None]:
    """A name that is pasted from a file's name on macOS is decomposed, and content's are not."""

    def composed(value: Any) -> Any:
        if isinstance(value, list):
            return [composed(item) for item in value]
        return as_written(value) if type(value) is str else value

    @functools.wraps(command)
    def run(**arguments: Any) -> None:
        command(**{name: composed(value) for name, value in arguments.items()})

    return run


def locate_game(name: str) -> Path:
    try:
        return sources.locate(name)
    except ArgumentError:
        if name not in all_games():
            raise
        return all_games()[name]


def open_game(name: str, mods: list[Path] | None = None) -> Game:
    return load(locate_game(name), mods or ())


def open_games(names: list[str], mods: list[Path] | None = None) -> list[Game]:
    """For a site, where a game goes by its name."""
    if mods and len(names) > 1:
        raise ArgumentError(
            "--mod goes with one game; pack that with --zip first, and name the zip"
        )
    games: dict[str, Game] = {}
    for game in (open_game(name, mods) for name in names):
        if (other := games.setdefault(game.name.casefold(), game)) is not game:
            raise ArgumentError(f"'{other.path}' and '{game.path}' are both named '{game.name}'")
    return list(games.values())


def open_level(game: Game, name: str | None) -> Level:
    """The level to start in. What is wrong but playable in a level file is printed."""
    level = find_level(game, name)
    for warning in level.warnings:
        print(warning, file=sys.stderr)
    return level


def variables(game: Game, settings: list[str] | None) -> dict[str, Any]:
    values = {}
    for setting in settings or ():
        name, equals, text = setting.partition("=")
        if not equals:
            raise ArgumentError(f"--set takes VAR=VALUE, as in --set score=100, not '{setting}'")
        name = name.strip().removeprefix("game.")
        is_name = variable_types(game).get(name) == NAME
        values[name] = text if is_name else _literal(text.strip())
    return values


def _literal(text: str) -> Any:
    try:
        return None if text == "none" else json.loads(text)
    except (ValueError, RecursionError):
        if text.startswith("[") and text.endswith("]") and "[" not in text[1:]:
            return [_literal(item.strip()) for item in text[1:-1].split(",")]
        return text
