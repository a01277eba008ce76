"""`ecsarcade check`."""

import json

import typer

from ecsarcade.cli.options import AsJson, GameName, Mods, open_game
from ecsarcade.core.game import Game
from ecsarcade.schema.errors import ArgumentError, ContentError, Problem
from ecsarcade.tools.lint import problems_of


def check(game: GameName, mods: Mods = None, as_json: AsJson = False) -> None:
    """Report every mistake in a game, each with its file, line and column.

    It also decodes every picture, font and sound.
    Exits with 1 if there are errors. Warnings alone leave it at 0.

    Example: `ecsarcade check my_game`
    """
    try:
        loaded = open_game(game, mods)
        problems = sorted([*problems_of(loaded), *_damaged_files(loaded)])
    except ArgumentError:
        raise
    except ContentError as error:
        problems = error.problems
    is_sound = all(problem.severity == "warning" for problem in problems)
    if as_json:
        print(json.dumps({"ok": is_sound, "problems": [_plain(problem) for problem in problems]}))
    else:
        print(*problems, *[f"{game}: ok"] * is_sound, sep="\n")
    if not is_sound:
        raise typer.Exit(1)


def _damaged_files(game: Game) -> list[Problem]:
    uses = game.vocabulary.uses.items()
    files = {(kind, path): place for (kind, path), place in uses if kind.endswith(" file")}
    if not files:
        return []
    from ecsarcade.frontend.damaged_files import damaged_files

    return damaged_files(files)


def _plain(problem: Problem) -> dict[str, object]:
    return {**problem.place._asdict(), "severity": problem.severity, "message": problem.message}
