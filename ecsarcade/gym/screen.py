"""The game's picture as an array. pygame is imported only once a frame is wanted."""

from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from ecsarcade.core.game import Game
from ecsarcade.gym import checks
from ecsarcade.schema import limits
from ecsarcade.schema.errors import ArgumentError
from ecsarcade.simulation import Simulation

if TYPE_CHECKING:
    from ecsarcade.frontend.drawing import Renderer


class Screen:
    def __init__(self, game: Game, size: tuple[int, int] | None, grayscale: bool) -> None:
        self._game, self._grayscale = game, grayscale
        try:
            sides = game.size if size is None else size
            width, height = (checks.whole_number("size", n, limits.WINDOW_SIDE) for n in sides)
        except (TypeError, ValueError):
            raise ArgumentError(
                f"size takes (width, height), each from 1 to {limits.WINDOW_SIDE:,}, not {size!r}"
            ) from None
        self._size = width, height
        self.shape = height, width, 1 if grayscale else 3

    @cached_property
    def _renderer(self) -> "Renderer":
        from ecsarcade.frontend.drawing import Renderer

        return Renderer(self._game)

    def observe(self, sim: Simulation) -> NDArray[np.uint8]:
        return self._pixels(sim, self._size, self._grayscale)

    def whole(self, sim: Simulation) -> NDArray[np.uint8]:
        return self._pixels(sim, None, grayscale=False)

    def _pixels(
        self, sim: Simulation, size: tuple[int, int] | None, grayscale: bool
    ) -> NDArray[np.uint8]:
        from ecsarcade.frontend.pixels import pixels_of

        return pixels_of(self._renderer.draw(sim), size, grayscale)
