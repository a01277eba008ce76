"""Moves through a replay in either direction, a slice of work at a time."""

import time
from collections.abc import Callable

from ecsarcade.drawlist.composer import Composer
from ecsarcade.drawlist.draw_list import DrawList
from ecsarcade.frontend.viewer.bookmarks import CLOSE_SPACING, Bookmarks
from ecsarcade.presentation.sound import SILENCE, tune_of
from ecsarcade.schema.errors import ContentError
from ecsarcade.simulation.replay import Playback

_KEPT_FRAMES, _KEPT_ENTITIES = 120, 1_000_000


class Reel:
    """`target` is the tick to show. A seek plays on from the latest bookmark before it.

    Where no bookmark is close, the frames just before the target are kept for single steps back.
    """

    def __init__(self, playback: Playback, composer: Composer) -> None:
        self.playback, self._composer = playback, composer
        self.target = playback.tick
        self.length = playback.replay.ticks
        self.differs_at = playback.differs_at
        self.error: ContentError | None = None
        self._kept: dict[int, DrawList] = {}
        self._shown: DrawList | None = None
        #: What plain playing would have playing by now, which an earlier level may have begun.
        self.tune = SILENCE
        self.bookmarks = Bookmarks()
        self._note(is_watched=False)

    @property
    def is_seeking(self) -> bool:
        return self.playback.tick != self.target and self.target not in self._kept

    @property
    def _most_kept(self) -> int:
        return max(1, min(_KEPT_FRAMES, _KEPT_ENTITIES // (self.playback.sim.world.count + 1)))

    def seek(self, tick: int) -> None:
        self.target = max(0, min(tick, self.length))

    def work(
        self,
        seconds: float,
        *,
        keep: bool,
        is_playing: bool = False,
        on_step: Callable[[], None] | None = None,
    ) -> None:
        """Get nearer to the target. At least one tick is played, however little time there is."""
        deadline = time.perf_counter() + seconds
        if self.is_seeking and not 0 < self.target - self.playback.tick <= CLOSE_SPACING:
            self._jump()
        playback = self.playback
        while self.is_seeking:
            is_near = self.target - playback.tick < self._most_kept
            if keep and is_near and not self.bookmarks.is_close_behind(playback.tick):
                self._keep()
                if self.playback.tick == self.length:  # drawing failed
                    break
            playback.step()
            self._note(is_watched=is_playing)
            if on_step:
                on_step()
            if playback.error:
                self.stop_at(playback.error)
            if time.perf_counter() >= deadline:
                break
        if self.differs_at is None:
            self.differs_at = playback.differs_at

    def frame(self, blend: float = 1.0) -> DrawList | None:
        """The target's frame; until that is reached, the one that was shown last."""
        if self.playback.tick == self.target:
            self._shown = self._compose(blend) or self._shown
        elif self.target in self._kept:
            self._shown = self._kept[self.target]
        return self._shown

    def stop_at(self, error: ContentError) -> None:
        """The replay ends here, since it cannot be played or drawn any further."""
        self.error = self.playback.error or error
        self.target = self.length = self.playback.tick

    def _jump(self) -> None:
        """Go to a bookmark, or to the start, unless playing on is the shorter way."""
        playback, mark = self.playback, self.bookmarks.before(self.target)
        is_past = playback.tick > self.target
        if mark and (is_past or mark.position.tick > playback.tick):
            playback.go_to(mark.position)
            self.tune = mark.tune
        elif is_past:
            playback.close()
            self.playback, self.tune = playback.restarted(), SILENCE
            self._note(is_watched=False)

    def _note(self, is_watched: bool) -> None:
        world = self.playback.sim.world
        asked = [event.data for event in world.events if event.name == "music"]
        self.tune = tune_of(world) or (asked[-1] if asked else self.tune)
        self.bookmarks.note(self.playback, self.tune, self.target, is_watched=is_watched)

    def _keep(self) -> None:
        tick = self.playback.tick
        if tick not in self._kept and (frame := self._compose(1.0)):
            self._kept[tick] = frame
        while len(self._kept) > self._most_kept:
            del self._kept[max(self._kept, key=lambda tick: abs(tick - self.target))]

    def _compose(self, blend: float) -> DrawList | None:
        try:
            return self._composer.compose(self.playback.sim.world, blend)
        except ContentError as error:
            self.stop_at(error)
            return None
