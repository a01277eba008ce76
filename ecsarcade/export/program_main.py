"""What a stand-alone program runs: its one game, with no launcher and no tools."""

import argparse
import sys
from pathlib import Path

from ecsarcade.core.game import Game
from ecsarcade.frontend.extras import extras
from ecsarcade.frontend.recording import Recording
from ecsarcade.frontend.screenshot import save_screenshot
from ecsarcade.frontend.shell.sdl_display import NoDisplayError
from ecsarcade.frontend.shell.session import Session
from ecsarcade.frontend.shell.window import Window
from ecsarcade.loading.loader import load
from ecsarcade.schema.errors import ContentError
from ecsarcade.simulation import Simulation
from ecsarcade.simulation.bots import Bot


def main(pack: Path) -> None:
    parser = argparse.ArgumentParser(description="Escape pauses, and F11 fills the screen.")
    parser.add_argument("--fullscreen", action="store_true", help="fill the screen")
    parser.add_argument("--renderer", choices=["auto", "gpu", "software"])
    parser.add_argument("--ticks", type=int, help="let a bot play for so long, with no window")
    parser.add_argument("--screenshot", type=Path, help="with --ticks, save the last frame as PNG")
    asked = parser.parse_args()
    if asked.screenshot and (asked.ticks is None or asked.screenshot.suffix.lower() != ".png"):
        parser.error("--screenshot takes a name that ends in .png, and needs --ticks")
    try:
        if asked.ticks is None:
            _play(load(pack), asked.fullscreen, asked.renderer)
        else:
            _run_bot(load(pack), asked.ticks, asked.screenshot)
    except NoDisplayError:
        sys.exit("A window cannot be opened. To test the game without one, add --ticks 600")
    except (ContentError, OSError) as error:
        sys.exit(str(error))


def _play(game: Game, fullscreen: bool, renderer: str | None) -> None:
    with Window.open(game.size, game.title, fullscreen=fullscreen, renderer=renderer) as window:
        session = Session(window, game, None, [Recording(None), *extras()])
        window.push(session)
        window.run()
    if session.error:
        sys.exit(1)


def _run_bot(game: Game, ticks: int, screenshot: Path | None) -> None:
    """The same run as `ecsarcade run GAME --bot --ticks N`."""
    with Simulation(game, seed=0) as sim:
        bot = Bot(game, 0)
        while sim.world.tick < ticks and sim.world.status == "playing":
            sim.advance(bot.decide(sim.world))
        if screenshot:
            save_screenshot(sim, screenshot)
        print(f"{game.title}: tick {sim.world.tick}, {sim.world.status}, hash {sim.hash()}")
