"""`ecsarcade export`."""

import shlex
import sys
from pathlib import Path
from typing import Annotated

import typer
from rich.filesize import decimal

from ecsarcade.cli import options
from ecsarcade.cli.outputs import check_export_folders, check_outputs
from ecsarcade.core.game import Game
from ecsarcade.schema.errors import ArgumentError
from ecsarcade.storage.atomic import write_atomically

Web = Annotated[
    Path | None,
    typer.Option("--web", metavar="DIR", help="Write a static site that plays in a browser."),
]
Zip = Annotated[
    Path | None,
    typer.Option("--zip", metavar="FILE", help="Pack the game and its mods into one file."),
]
App = Annotated[
    Path | None,
    typer.Option("--app", metavar="DIR", help="Make a program that needs no Python."),
]


def export(
    games: options.GameNames,
    web: Web = None,
    zip_file: Zip = None,
    app: App = None,
    mods: options.Mods = None,
    runtime: options.RuntimeUrl = None,
) -> None:
    """Give a game away as a web page, one file or a program. A site may hold several games.

    It replaces an earlier export, and nothing else.

    Example: `ecsarcade export my_game --zip my_game.zip`
    """
    if not (web or zip_file or app):
        raise ArgumentError("say what to make: --web DIR, --zip FILE or --app DIR")
    if runtime and not web:
        raise ArgumentError("--runtime is for a site; add --web DIR")
    if len(games) > 1 and (zip_file or app):
        raise ArgumentError(f"{'--zip' if zip_file else '--app'} takes one game; name only one")
    if zip_file and zip_file.suffix.lower() != ".zip":
        raise ArgumentError(f"--zip takes a name that ends in .zip, not '{zip_file}'")
    loaded = options.open_games(games, mods)
    check_outputs({"--zip": zip_file}, loaded[0])
    check_export_folders({"--web": web, "--app": app}, loaded)
    if app:
        _export_program(loaded[0], app)
    if web:
        _export_site(loaded, web, runtime)
    if zip_file:
        _export_zip(loaded[0], zip_file)


def _export_zip(game: Game, file: Path) -> None:
    from ecsarcade.export.pack import pack

    write_atomically(file, pack(game))
    print(f"Made {file} ({_size_of(file)}). Play it with: ecsarcade play {shlex.quote(str(file))}")


def _export_program(game: Game, folder: Path) -> None:
    from ecsarcade.export.program import write_program

    program = write_program(game, folder, say=lambda text: print(text, file=sys.stderr))
    print(f"Made {program}. Give away the whole folder ({_size_of(folder)}).")


def _export_site(games: list[Game], folder: Path, runtime: str | None) -> None:
    from ecsarcade.export.site import write_site

    write_site(games, folder, runtime_url=runtime)
    print(f"Made {folder} ({_size_of(folder)}). Put it on any web host, or try it with:")
    print(f"  python -m http.server --bind 127.0.0.1 --directory {shlex.quote(str(folder))}")


def _size_of(path: Path) -> str:
    files = path.rglob("*") if path.is_dir() else [path]
    return decimal(sum(file.lstat().st_size for file in files))
