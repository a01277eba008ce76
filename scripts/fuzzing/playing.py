"""Does with a game what its players would."""

import json
from pathlib import Path
from random import Random
from typing import Any

from ecsarcade import Renderer, Simulation
from ecsarcade.core.game import Game
from ecsarcade.frontend.audio.render import render
from ecsarcade.frontend.shell.driver import Driver
from ecsarcade.frontend.shell.preview import save_screen
from ecsarcade.presentation.sound.arrangement import Piece
from ecsarcade.simulation.arguments import LevelChoice
from ecsarcade.simulation.bots import Bot
from ecsarcade.tools.scenarios import read_scenarios

_KEYS = ["enter", "enter", "down", "down", "up", "left", "right", "escape", "space", "a"]
_LONGEST_PIECE = 5  # seconds; longer ones only cost time


def play(game: Game, level: LevelChoice = None, ticks: int = 24, **variables: Any) -> None:
    renderer, bot = Renderer(game), Bot(game, 0)
    with Simulation(game, 0, level, variables) as sim:
        for tick in range(ticks):
            sim.advance(bot.decide(sim.world))
            if tick % 8 == (ticks - 1) % 8:
                renderer.draw(sim, 0.5)
        json.dumps(sim.state(), allow_nan=False)


def browse(game: Game, home: Path, dice: Random) -> None:
    """Presses keys in the game's window, from its title on."""
    driver = Driver(home, game.size).play(game)
    for _ in range(10):
        driver.press(dice.choice(_KEYS)).screenshot()
    driver.session.close()


def show(game: Game, screen: str, picture: Path) -> None:
    play(game, ticks=2)
    with Simulation(game) as sim:
        save_screen(sim, screen, 3, picture)


def listen(game: Game) -> None:
    for section in ("sounds", "music"):
        for entry in game.sections[section].values():
            piece = entry.fixed
            if isinstance(piece, Piece) and piece.parts and piece.seconds < _LONGEST_PIECE:
                render(piece)


def run_scenarios(game: Game) -> None:
    for scenario in read_scenarios(game)[:2]:
        scenario.run()
