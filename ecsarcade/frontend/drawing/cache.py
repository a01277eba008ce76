"""A cache of pictures that holds a bounded number of pixels."""

from collections import OrderedDict
from collections.abc import Hashable
from typing import Generic, TypeVar

T = TypeVar("T")

# What an entry costs beyond its pixels, so that tiny pictures cannot pile up either.
_OVERHEAD = 512


class PixelCache(Generic[T]):
    """Forgets what was used longest ago once it holds more than `budget` pixels."""

    def __init__(self, budget: int) -> None:
        self._budget = budget
        self._entries: OrderedDict[Hashable, tuple[T, int]] = OrderedDict()
        self.pixels = 0

    def get(self, key: Hashable) -> T | None:
        entry = self._entries.get(key)
        if entry is None:
            return None
        self._entries.move_to_end(key)
        return entry[0]

    def put(self, key: Hashable, value: T, size: tuple[int, int]) -> T:
        """Keep `value` under a key that `get` has just missed."""
        cost = size[0] * size[1] + _OVERHEAD
        self._entries[key] = (value, cost)
        self.pixels += cost
        while self.pixels > self._budget and len(self._entries) > 1:
            self.pixels -= self._entries.popitem(last=False)[1][1]
        return value
