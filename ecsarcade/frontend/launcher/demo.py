"""A game that plays itself, and stops for good if it fails or would hold up the window."""

import time

import pygame

from ecsarcade.core.clock import TICKS_PER_SECOND
from ecsarcade.core.game import Game
from ecsarcade.frontend.drawing import Renderer
from ecsarcade.simulation import Simulation
from ecsarcade.simulation.bots import Bot

_LONGEST_TICKS = 120 * TICKS_PER_SECOND
_TICKS_AFTER_THE_END = TICKS_PER_SECOND
#: Work beyond this much in one step runs up a debt, which quicker steps pay off.
_FAIR_SECONDS = 0.02
_MOST_DEBT_SECONDS = 1.0


class TooSlowError(Exception):
    def __init__(self) -> None:
        super().__init__("It runs too slowly to show a demo here.")


class Demo:
    """`step` and `picture` raise `ContentError` and `TooSlowError`."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.renderer = Renderer(game)
        self._seed = 0
        self._debt = 0.0
        self._start()

    def _start(self) -> None:
        self._seed += 1
        strategy = self.game.about["bot"]
        self.sim = Simulation(self.game, self._seed, strategy and strategy.level)
        self._bot = Bot(self.game, self._seed)
        self._ticks_left = _LONGEST_TICKS

    def step(self) -> None:
        began, world = time.thread_time(), self.sim.world
        self._ticks_left -= 1
        if self._ticks_left < 0:
            self.sim.close()
            self._start()
        elif world.status == "playing":
            self.sim.advance(self._bot.decide(world))
        else:
            self._ticks_left = min(self._ticks_left, _TICKS_AFTER_THE_END)
        self._account(began)

    def picture(self, blend: float = 1.0) -> pygame.Surface:
        began = time.thread_time()
        picture = self.renderer.draw(self.sim, blend)
        self._account(began)
        return picture

    def close(self) -> None:
        self.sim.close()

    def _account(self, began: float) -> None:
        self._debt = max(0.0, self._debt + time.thread_time() - began - _FAIR_SECONDS)
        if self._debt > _MOST_DEBT_SECONDS:
            raise TooSlowError
