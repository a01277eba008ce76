"""`random`, `randint`, `chance` and `choice` for a crowd. Each gives what its declaration does."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ecsarcade.crowds.batch import Context
from ecsarcade.crowds.dice import dice_for
from ecsarcade.crowds.operations import item
from ecsarcade.crowds.ragged import ragged_of
from ecsarcade.crowds.values import EXACT, LISTS, any_of, finite, numbers, repacked


def _draw(context: Context, odds: Any = None) -> Any:
    batch = context.batch
    draw = batch.origin, context.lanes.ranks, odds
    batch.dice = batch.dice or dice_for(batch.world, batch.forecast, *draw)
    return batch.dice.draw(*draw)


def _random(context: Context, low: Any, high: Any) -> Any:
    low, high = numbers(low), numbers(high)
    return finite(low + (high - low) * _draw(context))


def _randint(context: Context, low: Any, high: Any) -> Any:
    first, last = np.ceil(numbers(low)), np.floor(numbers(high))
    if any_of((first > last) | (np.abs(first) + np.abs(last) >= EXACT)):
        context.refuse("randint() has no whole number to give, or a huge one")
    return first + np.floor(_draw(context) * (last - first + 1)) + 0.0


def _chance(context: Context, probability: Any) -> Any:
    odds = numbers(probability)
    return _draw(context, odds) < odds


def _choice(context: Context, items: Any) -> Any:
    if type(items := repacked(items)) in LISTS:
        counts: Any = len(items)
    else:
        items = ragged_of(context, items)
        counts = items.counts
    if not np.all(counts):
        context.refuse("it fails")
    return item(context, items, np.floor(_draw(context) * counts))


BY_NAME: dict[str, Callable[..., Any]] = {
    "random": _random,
    "randint": _randint,
    "chance": _chance,
    "choice": _choice,
}
