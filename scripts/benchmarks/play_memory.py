"""The peak memory of a game in a window with sound: its title, then five minutes of play."""

import json
import sys

import pygame

import ecsarcade
from ecsarcade.cli.play import standard_add_ons
from ecsarcade.core.clock import DT
from ecsarcade.core.controls import Input
from ecsarcade.frontend.shell.run import Run, Start
from ecsarcade.frontend.shell.session import Session
from ecsarcade.frontend.shell.window import Window
from ecsarcade.simulation.bots import Bot

from .memory import peak_bytes

_TITLE_FRAMES, _PLAY_FRAMES = 30, 4500
_TICKS_IN_A_FRAME = 4  # to be done sooner


class BotSession(Session):
    bot: Bot

    def _input(self, run: Run) -> Input:
        return self.bot.decide(run.sim.world)


def _frame(window: Window) -> None:
    window.update(_TICKS_IN_A_FRAME * DT, pygame.event.get())
    window.draw()


def main(name: str) -> None:
    game = ecsarcade.load(name)
    strategy = game.about["bot"]
    level = (strategy and strategy.level) or next(iter(game.levels))
    with Window.open(game.size, game.title) as window:
        window.push(Session(window, game, Start(0), standard_add_ons()))
        for _ in range(_TITLE_FRAMES):
            _frame(window)
        window.pop()
        session = BotSession(window, game, Start(0, level), standard_add_ons())
        session.bot, session.pauses_when_interrupted = Bot(game, 0), False
        window.push(session)
        for _ in range(_PLAY_FRAMES):
            _frame(window)
            if session.error:
                sys.exit(1)
            if not session.is_playing:
                session.restart()
        print(json.dumps({"peak_bytes": peak_bytes(), "driver": pygame.display.get_driver()}))


if __name__ == "__main__":
    main(sys.argv[1])
