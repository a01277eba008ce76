"""`ecsarcade run`."""

import json
import sys
from collections import Counter
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from ecsarcade.cli import options
from ecsarcade.cli.outputs import check_outputs
from ecsarcade.core.controls import Input
from ecsarcade.schema.errors import ArgumentError
from ecsarcade.simulation import Simulation
from ecsarcade.simulation.arguments import checked_input
from ecsarcade.simulation.bots import Bot
from ecsarcade.storage.replays import recording
from ecsarcade.tools.tracing import traced


def run(
    game: options.GameName,
    ticks: Annotated[int, typer.Option(min=0, help="How long to run; 60 ticks are a second.")] = 60,
    seed: options.Seed = 0,
    level: options.LevelName = None,
    settings: options.Settings = None,
    hold: Annotated[
        list[str] | None, typer.Option(metavar="CONTROL", help="Held all the while. Repeatable.")
    ] = None,
    bot: Annotated[
        bool, typer.Option("--bot", help="The game's bot plays, or a random one.")
    ] = False,
    as_json: options.AsJson = False,
    screenshot: Annotated[
        Path | None, typer.Option(metavar="FILE.png", help="Saves the last frame.")
    ] = None,
    screen: Annotated[
        str | None, typer.Option(metavar="NAME", help="The screenshot shows this screen.")
    ] = None,
    mods: options.Mods = None,
    record: options.Record = None,
    trace: Annotated[
        list[str] | None,
        typer.Option(
            metavar="KIND",
            help="Tell which rule spawns, changes or destroys each. Also takes `saved`.",
        ),
    ] = None,
) -> None:
    """Run a game with no window and no menus, and print how it stands.

    Example: `ecsarcade run breakout --ticks 600 --hold left --screenshot shot.png`
    """
    loaded = options.open_game(game, mods)
    held = checked_input(loaded, hold, None)
    if screenshot and screenshot.suffix.lower() != ".png":
        raise ArgumentError(f"--screenshot takes a name that ends in .png, not '{screenshot}'")
    if screen and not screenshot:
        raise ArgumentError("--screen needs --screenshot FILE.png, to save the picture in")
    start, values = options.open_level(loaded, level), options.variables(loaded, settings)
    check_outputs({"--record": record, "--screenshot": screenshot}, loaded, start)
    say = partial(print, file=sys.stderr if as_json else sys.stdout)
    begin = traced(trace, say) if trace else Simulation
    with begin(loaded, seed, start, values) as sim, recording(sim, record) as advance:
        player = Bot(loaded, seed) if bot else None
        while sim.world.tick < ticks and sim.world.status == "playing":
            wish = player.decide(sim.world) if player else held
            advance(Input(wish.held | held.held, wish.pointer))
        if screenshot and screen:
            from ecsarcade.frontend.shell.preview import save_screen

            save_screen(sim, screen, ticks, screenshot)
        elif screenshot:
            from ecsarcade.frontend.screenshot import save_screenshot

            save_screenshot(sim, screenshot)
        print(json.dumps(sim.state()) if as_json else _summary(sim.state()))


def _summary(state: dict[str, Any]) -> str:
    counts = Counter(entity["type"] for entity in state["entities"])
    lines = [
        f"tick {state['tick']}, level {state['level']}, {state['status']}, hash {state['hash']}",
        *(
            f"  {owner}.{name} = {json.dumps(value, ensure_ascii=False)[:200]}"
            for owner, key in (("game", "vars"), ("saved", "saved"))
            for name, value in state.get(key, {}).items()
        ),
        *(f"  {count} {name}" for name, count in counts.items()),
    ]
    return "\n".join(lines)
