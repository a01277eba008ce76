"""`ecsarcade play`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ecsarcade.cli import options
from ecsarcade.cli.outputs import check_outputs
from ecsarcade.simulation.arguments import checked_variables

if TYPE_CHECKING:
    from ecsarcade.frontend.shell.add_on import AddOn


def standard_add_ons(record: Path | None = None) -> list["AddOn"]:
    """What every session has, whether `play` or the launcher opens it."""
    from ecsarcade.frontend.extras import extras
    from ecsarcade.frontend.recording import Recording
    from ecsarcade.tools.live.inspector import Inspector
    from ecsarcade.tools.profiler.live import LiveProfiler

    return [Recording(record), *extras(), Inspector(), LiveProfiler()]


def play(
    game: options.GameName,
    level: options.LevelName = None,
    seed: Annotated[
        int | None, typer.Option(help="The same seed gives the same run. By default, a new one.")
    ] = None,
    settings: options.Settings = None,
    mods: options.Mods = None,
    record: options.Record = None,
    fullscreen: Annotated[bool, typer.Option("--fullscreen", help="Fill the screen.")] = False,
    watch: Annotated[
        bool, typer.Option("--watch", help="Apply each saved change of the game's files at once.")
    ] = False,
    renderer: options.RendererChoice = None,
) -> None:
    """Play a game in a window. Escape pauses, F1 inspects, and F11 fills the screen.

    With `--level`, play starts at once, with no title or menus.

    Example: `ecsarcade play pang --level my_stage.txt`
    """
    from ecsarcade.frontend.shell.run import Start
    from ecsarcade.frontend.shell.session import Session
    from ecsarcade.frontend.shell.window import Window

    loaded = options.open_game(game, mods)
    variables = checked_variables(loaded, options.variables(loaded, settings))
    first = None if level is None else options.open_level(loaded, level)
    check_outputs({"--record": record}, loaded, first)
    file = first and first.file
    start, is_custom = Start(seed, level, variables), bool(file or variables)
    add_ons = standard_add_ons(record)
    if watch:
        from ecsarcade.tools.live.hot_reload import HotReload
        from ecsarcade.tools.live.rerun import Rerun

        add_ons += [Rerun(), HotReload()]
    with Window.open(loaded.size, loaded.title, fullscreen=fullscreen, renderer=renderer) as window:
        session = Session(window, loaded, start, add_ons, is_custom=is_custom, is_modded=bool(mods))
        window.push(session)
        window.run()
    if session.error:
        raise typer.Exit(1)
