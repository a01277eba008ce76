"""A batch's random numbers: those that each entity would get in its own turn.

With three draws each, the first entity gets the stream's first three numbers, and so on. So each
one's count must be known ahead. A *rehearsal* finds it: a run with made-up numbers, in which no
`chance()` comes true, and which is then undone. What a `chance()` adds to the count when it does
come true is learnt from the runs that go wrong. Where all draw alike, one rehearsal is enough.
"""

import math
from collections.abc import Hashable
from random import Random
from typing import Any, NamedTuple

import numpy as np

from ecsarcade.core.columns import Floats, Rows
from ecsarcade.core.roles import keeps
from ecsarcade.core.world import World
from ecsarcade.crowds.values import OneByOne, any_of, same_in_all

_UNFORESEEN = "how many random numbers an entity draws depends on those that it gets"
_UNLUCKY, _ORDINARY = math.inf, 0.618  # a rehearsal's numbers: for `chance()`, and for the rest
_MOST_ADDED = 64
_BYTES = 8  # of the stream, for one number
#: Once a crowd that drew alike has not, it must do so in so many rehearsals to be trusted again.
_PROBATION = 16


class _Draw(NamedTuple):
    site: Any  # where it is written
    ranks: Rows
    odds: Any  # None unless it is a `chance()`


class Forecast(NamedTuple):
    #: By rank: how many numbers it draws if no `chance()` comes true.
    counts: Rows
    #: Each `chance()`, with how many numbers those who come to it have drawn before.
    chances: list[tuple[_Draw, Any]]


class RunAgain(OneByOne):
    """The batch can go on columns in another run: by this forecast, or with none, from scratch."""

    def __init__(self, forecast: Forecast | None, ranks: Rows) -> None:
        super().__init__(_UNFORESEEN, ranks)
        self.forecast = forecast


@keeps()
class _Lessons:
    """A resource of the world. It goes by the sites of draws."""

    def __init__(self, _world: World) -> None:
        self.learn_content()

    def learn_content(self) -> None:
        #: For a batch's first draw: how many each draws in all, if that is the same for all.
        self.alike: dict[Hashable, int] = {}
        self.probation: dict[Hashable, int] = {}
        #: For a `chance()`: how many more are drawn when it comes true.
        self.added: dict[Hashable, int] = {}


def dice_for(world: World, forecast: Forecast | None, *first_draw: Any) -> "Dice | Rehearsal":
    """`first_draw` is the arguments of `draw`."""
    first, lessons = _Draw(*first_draw), world.resource(_Lessons)
    if forecast is not None:
        return Dice(world, forecast, None)
    if first.site not in lessons.alike:
        return Rehearsal(lessons)
    counts = np.zeros(first.ranks.item(-1) + 1, np.intp)
    counts[first.ranks] = lessons.alike[first.site]
    return Dice(world, Forecast(counts, [] if first.odds is None else [(first, 0)]), first.site)


class Rehearsal:
    def __init__(self, lessons: _Lessons) -> None:
        self._lessons = lessons
        self.draws: list[_Draw] = []

    def draw(self, site: Hashable, ranks: Rows, odds: Any) -> Floats:
        self.draws.append(_Draw(site, ranks, odds))
        return np.full(len(ranks), _ORDINARY if odds is None else _UNLUCKY)

    def check(self) -> None:
        """Always raises `RunAgain`."""
        lessons, (first, *later), chances = self._lessons, self.draws, []
        counts = np.zeros(max(draw.ranks.item(-1) for draw in self.draws) + 1, np.intp)
        for draw in self.draws:
            before = counts[draw.ranks]
            counts[draw.ranks] = before + 1
            chances += [] if draw.odds is None else [(draw, before)]
        ranks = counts.nonzero()[0]
        is_alike = all(len(draw.ranks) == len(ranks) for draw in self.draws)
        if is_alike and not any(lessons.added.get(d.site) for d in later if d.odds is not None):
            lessons.probation[first.site] = left = lessons.probation.get(first.site, 0) - 1
            if left < 0:
                lessons.alike[first.site] = len(self.draws)
                raise RunAgain(None, ranks)
        raise RunAgain(Forecast(counts, chances), ranks)

    def undo(self) -> None:
        pass


class Dice:
    def __init__(self, world: World, forecast: Forecast, trusted: Hashable | None) -> None:
        """`trusted` is the site of the first draw, if the forecast takes all to draw alike."""
        self._random, self._state = world.random, world.random.getstate()
        self._lessons, self._forecast, self._trusted = world.resource(_Lessons), forecast, trusted
        self.draws: list[_Draw] = []
        self._dealt: list[Floats] = []
        self._numbers, counts = self._stream()
        #: By rank: where its numbers end, and which is its next.
        self._ends = counts.cumsum(dtype=np.intp)
        self._starts = self._ends - counts
        self._next = self._starts.copy()

    def draw(self, site: Hashable, ranks: Rows, odds: Any) -> Floats:
        """A number from 0 up to 1 for each."""
        self.draws.append(_Draw(site, ranks, odds))
        if ranks.item(-1) >= len(self._next):
            raise self._unexplained(ranks)
        places = self._next.take(ranks)
        self._next[ranks] = places + 1
        # Past the forecast any will do, since the batch goes on only to count the draws.
        self._dealt.append(self._numbers.take(places, mode="clip"))
        return self._dealt[-1]

    def check(self) -> None:
        """Raises `OneByOne` if the forecast was wrong."""
        if self._next.tobytes() == self._ends.tobytes():
            return
        counts, is_wrong = self._next - self._starts, self._next != self._ends
        surplus, learnt = counts - self._forecast.counts, {}
        for (site, ranks, odds), numbers in zip(self.draws, self._dealt, strict=True):
            if odds is not None and len(lucky := ranks[(numbers < odds) & is_wrong[ranks]]):
                added = same_in_all(surplus[lucky])
                if type(added) is int and self._lessons.added.get(site, 0) != added <= _MOST_ADDED:
                    learnt[site], is_wrong[lucky] = added, False
        if any_of(is_wrong):
            raise self._unexplained(counts.nonzero()[0])
        self._lessons.added |= learnt
        raise RunAgain(None if self._trusted else self._forecast, counts.nonzero()[0])

    def undo(self) -> None:
        self._random.setstate(self._state)

    def _unexplained(self, ranks: Rows) -> OneByOne:
        if self._trusted is None:
            return OneByOne(_UNFORESEEN, ranks)
        del self._lessons.alike[self._trusted]
        self._lessons.probation[self._trusted] = _PROBATION
        return RunAgain(None, ranks)

    def _stream(self) -> tuple[Floats, Rows]:
        """The numbers of all the turns, and how many each rank gets, now that its luck is known."""
        counts, added = self._forecast.counts, self._lessons.added
        chances = [each for each in self._forecast.chances if added.get(each[0].site)]
        total = int(np.add.reduce(counts))
        if not chances:
            return _next_numbers(self._random, total), counts
        # These go by the place that a draw would have in the stream if no chance came true.
        ends, odds_at = counts.cumsum(), np.zeros(total)
        rank_at, added_at = np.zeros((2, total), np.intp)
        for (site, ranks, odds), before in chances:
            places = (ends - counts)[ranks] + before
            odds_at[places], rank_at[places], added_at[places] = odds, ranks, added[site]
        numbers = _next_numbers(self._random, total + int(np.add.reduce(added_at.clip(0))))
        counts, shift, next_turn = counts.copy(), 0, 0
        for index in (numbers < odds_at.item(odds_at.argmax())).nonzero()[0].tolist():
            at = index - shift
            if next_turn <= at < total and numbers.item(index) < odds_at.item(at):
                rank = rank_at.item(at)
                more = max(added_at.item(at), -counts.item(rank))
                counts[rank] += more
                shift, next_turn = shift + more, ends.item(rank)
        self.undo()  # none may be drawn in vain
        self._random.randbytes(_BYTES * (total + shift))
        return numbers, counts


def _next_numbers(random: Random, count: int) -> Floats:
    """What so many calls of `random.random()` give: 27 bits of one word and 26 of the next."""
    words = np.frombuffer(random.randbytes(_BYTES * count), "<u4")
    numbers: Floats = ((words[::2] >> 5) * float(1 << 26) + (words[1::2] >> 6)) / (1 << 53)
    return numbers
