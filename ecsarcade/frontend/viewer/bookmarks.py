"""The snapshots by which the viewer seeks. They are kept in memory only."""

from typing import NamedTuple

from ecsarcade.core.clock import TICKS_PER_SECOND
from ecsarcade.simulation.replay import MOST_TICKS, Playback, Position
from ecsarcade.simulation.scoring import has_bodies
from ecsarcade.simulation.snapshot import NotCopyable

MOST_BYTES = 64_000_000
SPACING = 5 * TICKS_PER_SECOND
#: Closer ones, around the tick in view, make a step back quick.
CLOSE_SPACING, _MOST_CLOSE = TICKS_PER_SECOND // 2, 12
#: A snapshot takes about a microsecond an entity, so one of more would delay a frame.
CROWD = 4_000


class Bookmark(NamedTuple):
    position: Position
    tune: str


class Bookmarks:
    def __init__(self) -> None:
        # By tick.
        self._spread: dict[int, Bookmark] = {}
        self._close: dict[int, Bookmark] = {}
        self._spacing = SPACING
        self._is_copyable = True

    @property
    def size(self) -> int:
        marks = *self._spread.values(), *self._close.values()
        return sum(len(mark.position.snapshot.data) for mark in marks)

    def before(self, tick: int) -> Bookmark | None:
        """The latest one that is no later than a tick."""
        found = max((t for t in (*self._spread, *self._close) if t <= tick), default=-1)
        return self._spread.get(found) or self._close.get(found)

    def is_close_behind(self, tick: int) -> bool:
        latest = tick - tick % CLOSE_SPACING
        return latest in self._close or latest in self._spread

    def note(self, playback: Playback, tune: str, target: int, *, is_watched: bool) -> None:
        """Call it after each tick. `is_watched` means that a delay would be seen."""
        tick, world = playback.tick, playback.sim.world
        begins_level = world.level_began == tick
        if tick % CLOSE_SPACING and not begins_level:
            return
        if tick in self._spread or tick in self._close or playback.error or not self._is_copyable:
            return
        # A physics space cannot be copied exactly once it has moved.
        if has_bodies(world) and not begins_level:
            return
        is_crowded = world.count > CROWD
        if begins_level or (tick % self._spacing == 0 and not (is_crowded and is_watched)):
            marks = self._spread
        elif target - tick < SPACING and not is_crowded:
            marks = self._close
        else:
            return
        try:
            marks[tick] = Bookmark(playback.position(), tune)
        except NotCopyable:
            self._is_copyable = False
        self._thin_out(tick)

    def _thin_out(self, tick: int) -> None:
        if len(self._close) > _MOST_CLOSE:
            del self._close[max(self._close, key=lambda other: abs(other - tick))]
        while self.size > MOST_BYTES:
            self._close.clear()
            self._spacing *= 2
            # Of each stretch the last stays, since it may begin a level that has no other.
            last = {other // self._spacing: other for other in sorted(self._spread)}
            self._spread = {other: self._spread[other] for other in last.values()}
            if self._spacing > MOST_TICKS:  # even one is too large
                self._spread, self._is_copyable = {}, False
