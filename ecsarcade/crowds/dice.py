"""A batch's random numbers: those that each entity would get in its own turn.

That can be known if the same entities take part in every draw. With three draws, the first entity
gets the stream's first three numbers, and so on. How many draws there are is guessed from the
last batch that began with the same one; a wrong guess undoes the batch.
"""

from collections.abc import Hashable

import numpy as np

from ecsarcade.core.columns import Floats, Rows
from ecsarcade.core.roles import keeps
from ecsarcade.core.world import World
from ecsarcade.crowds.values import OneByOne

_UNEVEN = "some entities draw more random numbers than others"
_MOST_DRAWS = 64


@keeps()
class _Guesses(dict[Hashable, int]):
    """A resource of the world."""

    def __init__(self, _world: World) -> None:
        pass

    def learn_content(self) -> None:
        self.clear()


class Dice:
    def __init__(self, world: World, ranks: Rows, first_draw: Hashable) -> None:
        self._random, self._state = world.random, world.random.getstate()
        self._guesses, self._first_draw = world.resource(_Guesses), first_draw
        self._ranks, self._draws = ranks, 0
        size = len(ranks) * self._guesses.get(first_draw, 1)
        stream = np.fromiter(iter(world.random.random, None), np.float64, size)
        self._numbers = stream.reshape(len(ranks), -1).T

    def draw(self, ranks: Rows) -> Floats:
        """A number from 0 up to 1 for each."""
        if ranks is not self._ranks and not np.array_equal(ranks, self._ranks):
            self._guesses[self._first_draw] = self._draws
            raise OneByOne(_UNEVEN, np.concatenate([self._ranks, ranks]))
        self._draws += 1
        if self._draws > _MOST_DRAWS:
            raise OneByOne(f"each entity draws over {_MOST_DRAWS} random numbers", ranks)
        # Past the guess any will do, since the batch goes on only to count the draws.
        numbers: Floats = self._numbers[self._draws % len(self._numbers) - 1]
        return numbers

    def check(self) -> None:
        """Raises `OneByOne` if the guess was wrong."""
        if self._draws != len(self._numbers):
            self._guesses[self._first_draw] = self._draws
            raise OneByOne("it drew another count of random numbers than the last time")

    def undo(self) -> None:
        self._random.setstate(self._state)
