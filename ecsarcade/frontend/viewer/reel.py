"""Moves through a replay in either direction, a slice of work at a time."""

import time
from collections.abc import Callable

import pygame

from ecsarcade.frontend.drawing import Renderer
from ecsarcade.schema.errors import ContentError
from ecsarcade.simulation.replay import Playback

_KEPT_PIXELS = 20_000_000


class Reel:
    """`target` is the tick to show. Going back plays the input again from the start.

    The frames just before a paused target are kept, so most single steps back cost nothing.
    """

    def __init__(self, playback: Playback, renderer: Renderer) -> None:
        self.playback, self.renderer = playback, renderer
        self.target = playback.tick
        self.length = playback.replay.ticks
        self.differs_at = playback.differs_at
        self.error: ContentError | None = None
        width, height = playback.game.size
        self._most_kept = max(1, min(120, _KEPT_PIXELS // (width * height)))
        self._kept: dict[int, pygame.Surface] = {}
        self._shown = pygame.Surface((width, height))

    @property
    def is_seeking(self) -> bool:
        return self.playback.tick != self.target and self.target not in self._kept

    def seek(self, tick: int) -> None:
        self.target = max(0, min(tick, self.length))

    def work(
        self, seconds: float, *, keep: bool, on_step: Callable[[], None] | None = None
    ) -> None:
        """Get nearer to the target. At least one tick is played, however little time there is."""
        deadline = time.perf_counter() + seconds
        if self.is_seeking and self.target < self.playback.tick:
            self.playback.close()
            self.playback = self.playback.restarted()
        playback = self.playback
        while self.is_seeking:
            if keep and self.target - playback.tick < self._most_kept:
                self._keep()
                if self.playback.tick == self.length:  # drawing failed
                    break
            playback.step()
            if on_step:
                on_step()
            if playback.error:
                self._stop_at(playback.error)
            if time.perf_counter() >= deadline:
                break
        if self.differs_at is None:
            self.differs_at = playback.differs_at

    def picture(self, blend: float = 1.0) -> pygame.Surface:
        """The target's frame; until that is reached, the one that was shown last."""
        if self.playback.tick == self.target:
            self._shown = self._draw(blend)
        elif self.target in self._kept:
            self._shown = self._kept[self.target]
        return self._shown

    def _keep(self) -> None:
        if self.playback.tick not in self._kept:
            self._kept[self.playback.tick] = self._draw(1.0).copy()
        if len(self._kept) > self._most_kept:
            del self._kept[max(self._kept, key=lambda tick: abs(tick - self.target))]

    def _draw(self, blend: float) -> pygame.Surface:
        try:
            return self.renderer.draw(self.playback.sim, blend)
        except ContentError as error:
            self._stop_at(self.playback.error or error)
            return self._shown

    def _stop_at(self, error: ContentError) -> None:
        self.error = error
        self.target = self.length = self.playback.tick
