"""Keeps the pictures that have been made, within the limits on drawing."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from ecsarcade.schema.errors import Fault

T = TypeVar("T")

#: In pixels. docs/limits.md explains them. A large window gets more, as so many screens.
HELD_PIXELS, HELD_SCREENS = 24_000_000, 6
NEW_PIXELS, NEW_SCREENS = 40_000_000, 8
# What an entry costs beyond its pixels, so that tiny pictures cannot pile up either.
_OVERHEAD = 256
# What a turn would drop gets so many frames to be asked for again, or if it is large, one.
_FRAMES_OF_GRACE, _LARGE = 120, 100_000


class StoreFullError(Fault):
    pass


class PictureStore:
    """It turns over when it is full: what is not asked for again soon after that is dropped.

    So a back end can keep tables of pictures between turns, and need not report each use.
    """

    def __init__(self, spare: int) -> None:
        self._spare = self._turn_at = spare
        self._kept: dict[Hashable, tuple[Any, int]] = {}
        self._older: dict[Hashable, tuple[Any, int]] = {}
        self.held = self.turns = 0
        self._frames_since_turn = 0
        self.begin_frame((1, 1))

    def begin_frame(self, screen: tuple[int, int]) -> None:
        area = screen[0] * screen[1]
        self._most_held = max(HELD_PIXELS, HELD_SCREENS * area)
        self._work_left = self._most_work = max(NEW_PIXELS, NEW_SCREENS * area)
        self._frames_since_turn += 1
        if self._frames_since_turn == 2:  # it holds just what one frame needs
            self._turn_at = self.held + max(self._spare, self.held // 2)
            self._older = {key: kept for key, kept in self._older.items() if kept[1] < _LARGE}
        elif self.held > self._turn_at:
            self.turn_over()
        elif self._frames_since_turn == _FRAMES_OF_GRACE:
            self._older = {}

    def turn_over(self) -> None:
        self._older, self._kept, self.held = self._kept, {}, 0
        self.turns += 1
        self._frames_since_turn = 1

    def spend(self, work: float) -> None:
        """Count the making of pictures, in pixels of plain painting."""
        self._work_left -= int(work)
        if self._work_left < 0:
            raise Fault(
                f"past the limit of {self._most_work:,} pixels of new pictures in one frame; "
                "show fewer large, glowing or lettered things that all look different"
            )

    def get(self, key: Hashable, make: Callable[[], tuple[T, int]]) -> T:
        """`make` gives the picture and how many pixels it holds."""
        entry = self._kept.get(key)
        if entry is None:
            entry = self._kept[key] = self._older.pop(key) if key in self._older else make()
            self.held += entry[1] + _OVERHEAD
            if self.held > self._most_held:
                raise StoreFullError(
                    f"past the limit of {self._most_held:,} pixels of pictures in one frame; "
                    "show fewer large things that all look different"
                )
        picture: T = entry[0]
        return picture
