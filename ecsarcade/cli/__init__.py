"""The `ecsarcade` command. Each command is a function in a module of its own."""

import gc
import io
import os
import sys
from collections.abc import Callable
from importlib.metadata import version
from typing import Annotated

import typer

from ecsarcade.cli import (
    arcade,
    authoring,
    check,
    doctor,
    export,
    listing,
    options,
    play,
    playtest,
    profile,
    replay,
    run,
    score_server,
    serve,
    test,
)
from ecsarcade.cli.help import Command, Group
from ecsarcade.schema.errors import ArgumentError, ContentError
from ecsarcade.storage import StorageError

app = typer.Typer(
    cls=Group,
    help="Play, check and profile arcade games that are written in YAML. "
    "With no command, open the arcade.",
    epilog="Examples:\n\necsarcade play breakout\n\necsarcade check my_game",
    pretty_exceptions_enable=False,
    rich_markup_mode="markdown",
    context_settings={"help_option_names": ["-h", "--help"]},
)
COMMANDS: dict[str, Callable[..., None]] = {
    "play": play.play,
    "list": listing.list_games,
    "check": check.check,
    "run": run.run,
    "new": authoring.new,
    "show": authoring.show,
    "schema": authoring.schema,
    "doctor": doctor.doctor,
    "score-server": score_server.score_server,
    "replay": replay.replay,
    "profile": profile.profile,
    "test": test.run_scenarios,
    "playtest": playtest.playtest,
    "export": export.export,
    "serve": serve.serve,
    "scores": serve.scores,
}
for _name, _command in COMMANDS.items():
    app.command(_name, cls=Command)(options.with_composed_names(_command))


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"ecsarcade {version('ecsarcade')}")
        raise typer.Exit


@app.callback(invoke_without_command=True)
def _arcade(
    context: typer.Context,
    show_version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version."
        ),
    ] = False,
    renderer: options.RendererChoice = None,
) -> None:
    if context.invoked_subcommand is None:
        arcade.arcade(renderer)
    elif renderer:
        raise ArgumentError("--renderer goes after the command, as in: play GAME --renderer gpu")


def main(arguments: list[str] | None = None) -> None:
    """Exits with 1 for a mistake in content or a failed check, and 2 for wrong usage."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a pipe on Windows has a code page
    if arguments is None:
        # The process is ours: spare play the collector's walks over every module and entity.
        gc.freeze()
        gc.set_threshold(2_000, 10, 5)
    try:
        app(arguments, prog_name="ecsarcade")
    except ArgumentError as error:
        _fail(f"error: {error}", 2)
    except ContentError as error:
        _fail(str(error), 1)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        _fail(f"error: {error.filename or 'cannot go on'}: {error.strerror or error}", 1)
    except (ImportError, StorageError) as error:
        _fail(f"error: {error}", 1)


def _fail(message: str, code: int) -> None:
    print(message, file=sys.stderr)
    sys.exit(code)
