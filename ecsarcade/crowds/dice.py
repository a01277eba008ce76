"""A batch's random numbers: those that each entity would get in its own turn.

With three draws each, the first entity gets the stream's first three numbers, and so on. So the
count must be guessed ahead, from the last batch that began with the same draw. If that draw is a
`chance()`, those for whom it comes true may have another count. A wrong guess undoes the batch.
"""

import math
from collections.abc import Hashable
from random import Random
from typing import Any, NamedTuple

import numpy as np

from ecsarcade.core.columns import Floats, Mask, Rows
from ecsarcade.core.roles import keeps
from ecsarcade.core.world import World
from ecsarcade.crowds.values import OneByOne, widened

_UNEVEN = "some entities draw more random numbers than others"
_MOST_DRAWS = 64


class _Counts(NamedTuple):
    """How many numbers an entity draws in its turn."""

    usual: int = 1
    lucky: int = 1  # if its first draw is a `chance()` that comes true


@keeps()
class _Guesses(dict[Hashable, _Counts]):
    """A resource of the world."""

    def __init__(self, _world: World) -> None:
        pass

    def learn_content(self) -> None:
        self.clear()


class Dice:
    def __init__(self, world: World, ranks: Rows, first_draw: Hashable, odds: Any) -> None:
        """`odds` are those of the first draw, which are 0 unless it is a `chance()`."""
        self._random, self._state = world.random, world.random.getstate()
        self._guesses, self._first_draw = world.resource(_Guesses), first_draw
        self._ranks, self._guess = ranks, self._guesses.get(first_draw, _Counts())
        self._numbers, self._firsts = _stream(world.random, len(ranks), self._guess, odds)
        self._is_lucky: Mask = self._numbers.take(self._firsts) < odds
        #: The draws in which all took part, and each one's others.
        self._shared_draws = 0
        self._own_draws: Rows | None = None
        #: Where the first of those others was made.
        self.uneven_at: Any = None

    def draw(self, ranks: Rows, origin: Hashable) -> Floats:
        """A number from 0 up to 1 for each."""
        places = self._firsts + self._shared_draws
        if self._own_draws is not None:
            places += self._own_draws
        if ranks is self._ranks or np.array_equal(ranks, self._ranks):
            self._shared_draws += 1
        else:
            some = self._ranks.searchsorted(ranks)
            if not np.array_equal(self._ranks.take(some, mode="clip"), ranks):
                raise OneByOne(_UNEVEN, np.concatenate([self._ranks, ranks]))
            if self._own_draws is None:
                self._own_draws, self.uneven_at = np.zeros(len(self._ranks), np.intp), origin
            self._own_draws[some] += 1
            places = places.take(some)
        if self._shared_draws > _MOST_DRAWS:
            raise OneByOne(f"each entity draws over {_MOST_DRAWS} random numbers", ranks)
        # Past the guess any will do, since the batch goes on only to count the draws.
        numbers: Floats = self._numbers.take(places, mode="clip")
        return numbers

    def setback(self) -> OneByOne | None:
        """If the guess was wrong, why. The next batch learns from it."""
        counts, is_lucky = list(self._guess), self._is_lucky
        if self._own_draws is None and counts == [self._shared_draws] * 2:
            return None
        draws = widened(self._shared_draws, len(is_lucky))
        if self._own_draws is not None:
            draws += self._own_draws
        for index, found in enumerate((draws[~is_lucky], draws[is_lucky])):
            if len(found):
                counts[index] = found.item(found.argmax())
                if found.item(found.argmin()) < counts[index] or counts[index] > _MOST_DRAWS:
                    return OneByOne(_UNEVEN, self._ranks)
        if self._guess == tuple(counts):
            return None
        if self._own_draws is None:
            counts = [self._shared_draws] * 2
        self._guesses[self._first_draw] = _Counts(*counts)
        return OneByOne("it drew another count of random numbers than the last time")

    def undo(self) -> None:
        self._random.setstate(self._state)


def _next_numbers(random: Random, count: int) -> Floats:
    """What so many calls of `random.random()` give: 27 bits of one word and 26 of the next."""
    words = np.frombuffer(random.randbytes(8 * count), "<u4")
    numbers: Floats = ((words[::2] >> 5) * float(1 << 26) + (words[1::2] >> 6)) / (1 << 53)
    return numbers


def _stream(random: Random, size: int, counts: _Counts, odds: Any) -> tuple[Floats, Rows]:
    """The numbers of so many turns, and where among them each turn begins."""
    usual, lucky = counts
    if usual == lucky:
        return _next_numbers(random, size * usual), np.arange(0, size * usual, usual)
    odds, pieces, lengths = widened(odds, size), [], np.full(size, usual)
    best_odds = odds.item(odds.argmax())
    turn = first = drawn = 0  # `first` is where that turn begins
    # None may be drawn in vain, so each piece is just what the remaining turns surely need.
    while (needed := first + (size - turn) * min(counts)) > drawn:
        pieces.append(piece := _next_numbers(random, needed - drawn))
        for index in (piece < best_odds).nonzero()[0].tolist():
            passed, is_inside = divmod(drawn + index - first, usual)
            own = turn + passed
            if turn <= own < size and not is_inside and piece.item(index) < odds.item(own):
                lengths[own], turn, first = lucky, own + 1, drawn + index + lucky
        drawn = needed
        passed = max(0, min(math.ceil((drawn - first) / usual), size - turn))
        turn, first = turn + passed, first + passed * usual
    return np.concatenate(pieces), lengths.cumsum() - lengths
