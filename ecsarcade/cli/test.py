"""`ecsarcade test`."""

import textwrap
from pathlib import Path
from typing import Annotated

import typer

from ecsarcade.cli.options import GameName, Mods, open_game
from ecsarcade.loading.sources import is_zip
from ecsarcade.schema.errors import ArgumentError, ContentError, suggest
from ecsarcade.schema.spelling import as_written

Words = Annotated[
    str,
    typer.Option(
        "-k", "--only", metavar="TEXT", help="Only scenarios with this in their name or file name."
    ),
]


def run_scenarios(game: GameName, mods: Mods = None, only: Words = "") -> None:
    """Run the scenarios in a game's tests folder, with no display.

    Exits with 1 if one fails or has a mistake, or if there are none.

    Example: `ecsarcade test my_game -k ladder`
    """
    from ecsarcade.tools.scenarios import read_scenarios

    try:
        loaded = open_game(game, mods)
        every = read_scenarios(loaded)
    except ArgumentError:
        raise
    except ContentError as error:
        print(error)
        raise typer.Exit(1) from None
    if not every:
        path = loaded.path
        if is_zip(path):
            print(f"{loaded.title} has no scenarios in {path}")
            raise typer.Exit(1)
        wanted = (
            path / "tests" / "rules.yaml" if path.is_dir() else path.parent / "tests" / path.name
        )
        print(f"{loaded.title} has no scenarios; write some in {wanted}")
        raise typer.Exit(1)
    labels = [f"{as_written(Path(each.place.file).stem)}: {each.name}" for each in every]
    chosen = [pair for pair in zip(labels, every, strict=True) if only.lower() in pair[0].lower()]
    if not chosen:
        hint = suggest(only, (scenario.name for scenario in every))
        raise ArgumentError(f"no scenario has '{only}' in its name{hint}")
    failed = 0
    for label, scenario in chosen:
        problems = scenario.run().problems
        failed += bool(problems)
        print(f"{'FAIL' if problems else 'ok':4} {label}", flush=True)
        for problem in problems:
            print(textwrap.indent(str(problem), "     "))
    print(f"{loaded.title}: {len(chosen) - failed} passed, {failed} failed")
    raise typer.Exit(1 if failed else 0)
