"""`ecsarcade new`, `show` and `schema`."""

import json
import shlex
from pathlib import Path
from typing import Annotated

import typer

from ecsarcade.cli.options import GameName, Mods, open_game
from ecsarcade.cli.outputs import check_schema_output
from ecsarcade.loading.registry import installed
from ecsarcade.loading.sources import example_games
from ecsarcade.schema.errors import ArgumentError
from ecsarcade.schema.mounts import stored_at
from ecsarcade.tools.manual.json_schema import game_schema, scenario_schema
from ecsarcade.tools.origins import describe_type
from ecsarcade.tools.scaffold import STARTER, new_game


def new(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    model: Annotated[
        str | None,
        typer.Option("--from", metavar="GAME", help="Copy this game or example instead."),
    ] = None,
) -> None:
    """Make a small playable game with a scenario, or a copy of a game or an example.

    Example: `ecsarcade new my_pang --from pang`
    """
    new_game(folder, _locate_model(model) if model else STARTER)
    name = shlex.quote(str(folder))
    print(f"Made {folder / 'game.yaml'}. Next:")
    print(f"  ecsarcade play {name} --watch\n  ecsarcade check {name}\n  ecsarcade test {name}")


def _locate_model(name: str) -> Path:
    """A game of that name hides an example."""
    try:
        game = open_game(name)
    except ArgumentError as error:
        examples = example_games()
        if name in examples:
            return examples[name]
        raise ArgumentError(f"{error}\nThe examples are {', '.join(examples)}.") from None
    if len(game.parts) > 1:
        raise ArgumentError(f"'{name}' is a game with mods; unzip it to get each one's folder")
    return stored_at(game.parts[0])


def show(
    game: GameName,
    entity_type: Annotated[str, typer.Argument(metavar="TYPE", help="An entity type.")],
    mods: Mods = None,
) -> None:
    """Print an entity type as merged, with the file and line that each value came from.

    Example: `ecsarcade show breakout ball`
    """
    print(describe_type(open_game(game, mods), entity_type))


def schema(
    file: Annotated[
        Path | None, typer.Argument(help="Where to write it. By default it is printed.")
    ] = None,
    scenarios: Annotated[
        bool, typer.Option("--scenarios", help="That of scenario files instead.")
    ] = False,
) -> None:
    """Write the JSON Schema of content, for completion and hints in an editor.

    It covers the installed plugins too.

    Example: `ecsarcade schema my_game/ecsarcade.schema.json`
    """
    text = json.dumps((scenario_schema if scenarios else game_schema)(installed()), indent=1)
    if file is None:
        print(text)
    else:
        check_schema_output(file)
        file.write_text(text + "\n", encoding="utf-8")
