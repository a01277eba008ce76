"""Draws a profiled game as a window would, with no display."""

import sys

from ecsarcade.core.game import Game
from ecsarcade.frontend.gpu import GpuError
from ecsarcade.frontend.shell.display import Offscreen
from ecsarcade.frontend.shell.stage import Stage
from ecsarcade.simulation import Simulation


class Drawing:
    def __init__(self, game: Game, renderer: str, window: tuple[int, int] | None) -> None:
        self.display = Offscreen(window or game.size, renderer)
        self._stage = Stage(game, self.display.rect)

    def draw(self, sim: Simulation) -> None:
        try:
            self._stage.draw(self.display.begin(), sim, None, 1.0)
            self.display.show(cursor=False)
        except GpuError as error:
            self.display.give_up_gpu(error)
            self.draw(sim)

    def close(self) -> None:
        if self.display.trouble:
            print(f"warning: {self.display.trouble}", file=sys.stderr)
        self.display.close()
