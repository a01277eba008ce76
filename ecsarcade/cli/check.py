"""`ecsarcade check`."""

import typer

from ecsarcade.cli.options import GameName, Mods, open_game
from ecsarcade.schema.errors import ArgumentError, ContentError


def check(game: GameName, mods: Mods = None) -> None:
    """Report every mistake in a game, each with its file, line and column.

    Exits with 1 if there are errors.

    Example: `ecsarcade check my_game`
    """
    try:
        loaded = open_game(game, mods)
    except ArgumentError:
        raise
    except ContentError as error:
        print(error)
        raise typer.Exit(1) from None
    for warning in loaded.warnings:
        print(warning)
    print(f"{loaded.title}: ok")
