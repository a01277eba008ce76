"""Keeps a demo going for each game in view, in the time that a frame can spare."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import pygame

from ecsarcade.frontend.launcher.catalogue import Entry
from ecsarcade.frontend.launcher.demo import Demo
from ecsarcade.frontend.launcher.trial import trouble_of
from ecsarcade.frontend.shell.viewport import Size, Viewport

Resize = Callable[[pygame.Surface, Size], pygame.Surface]

THUMBNAIL = (96, 72)
#: For the demos that are not selected. On a slow machine they run slower; the selected one not.
_SPARE_SECONDS = 0.003


class Showroom:
    def __init__(self) -> None:
        self.flash_and_shake = True
        self.demos: dict[Entry, Demo] = {}
        self.thumbnails: dict[Entry, pygame.Surface] = {}
        self._ticks = self._frames = 0

    def tick(self, selected: Entry, in_view: list[Entry]) -> None:
        for entry in [e for e in self.demos if e is not selected and e not in in_view]:
            self.demos.pop(entry).close()
        self._start_one([selected, *in_view])
        self._step(selected)
        self._ticks += 1
        deadline = time.perf_counter() + _SPARE_SECONDS
        for entry in self._others(selected, self._ticks):
            self._step(entry)
            if time.perf_counter() > deadline:
                break

    def picture(self, selected: Entry, size: Size, blend: float) -> pygame.Surface | None:
        """The selected game's frame. Its thumbnail is renewed, and one other's in turn."""
        self._frames += 1
        for entry in self._others(selected, self._frames)[:1]:
            self._draw(entry, (2 * THUMBNAIL[0], 2 * THUMBNAIL[1]), 1.0, pygame.transform.scale)
        return self._draw(selected, size, blend, pygame.transform.smoothscale)

    def close(self) -> None:
        while self.demos:
            self.demos.popitem()[1].close()

    def _others(self, selected: Entry, turn: int) -> list[Entry]:
        others = [entry for entry in self.demos if entry is not selected]
        first = turn % max(1, len(others))
        return others[first:] + others[:first]

    def _start_one(self, entries: list[Entry]) -> None:
        for entry in entries:
            if entry.game and not entry.trouble and entry not in self.demos:
                with self._guarding(entry):
                    self.demos[entry] = Demo(entry.game)
                return

    def _step(self, entry: Entry) -> None:
        if entry in self.demos:
            with self._guarding(entry):
                self.demos[entry].step()

    def _draw(
        self, entry: Entry, size: Size, blend: float, resize: Resize
    ) -> pygame.Surface | None:
        if entry in self.demos:
            with self._guarding(entry):
                self.demos[entry].renderer.flash_and_shake = self.flash_and_shake
                frame = self.demos[entry].picture(blend)
                picture = resize(frame, _fitted(frame, size))
                small = pygame.transform.smoothscale(picture, _fitted(picture, THUMBNAIL))
                self.thumbnails[entry] = small
                return picture
        return None

    @contextmanager
    def _guarding(self, entry: Entry) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            entry.trouble = trouble_of(error)
            self.thumbnails.pop(entry, None)
            if demo := self.demos.pop(entry, None):
                demo.close()


def _fitted(picture: pygame.Surface, size: Size) -> Size:
    return Viewport.fit(picture.get_size(), pygame.Rect((0, 0), size)).rect.size
