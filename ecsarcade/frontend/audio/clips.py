"""Turns sounds and tunes into playable clips on a thread of its own, and keeps the recent ones."""

import threading
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass

import numpy as np
import pygame
from numpy.typing import NDArray

from ecsarcade.frontend.audio.render import render
from ecsarcade.frontend.audio.synth import RATE, Samples
from ecsarcade.presentation.sound.arrangement import Piece

_FULL_SCALE = 32_767
_BLOCK = 1024
_BYTES_A_SECOND = RATE * 4


@dataclass(frozen=True)
class Clip:
    sound: pygame.mixer.Sound
    peaks: NDArray[np.floating]
    """For each block of samples, the highest level from there to the end."""

    def peak_after(self, seconds: float) -> float:
        block = int(max(seconds, 0) * RATE / _BLOCK)
        return float(self.peaks[min(block, len(self.peaks) - 1)])


class Clips:
    def __init__(self, kept_megabytes: int, report: Callable[[str], None]) -> None:
        self._kept_seconds = kept_megabytes * 2**20 / _BYTES_A_SECOND
        self._report = report
        self._worker = ThreadPoolExecutor(1, "ecsarcade-audio")
        self._clips: OrderedDict[tuple[Piece, float], Future[Clip]] = OrderedDict()
        self._seconds = 0.0
        self._cleared = threading.Event()
        self.broken: set[Piece] = set()

    def get(self, piece: Piece, pitch: float = 1) -> Clip | None:
        """The clip if it is ready. If not, work on it has begun: ask again."""
        future = self._request(piece, pitch)
        if not future.done() or piece in self.broken:
            return None
        try:
            return future.result()
        except (pygame.error, OSError) as error:
            self.broken.add(piece)
            self._report(f"Could not play {piece.file}: it may be damaged ({error}).")
            return None

    def prepare(self, piece: Piece) -> None:
        """Start on a clip before it is wanted, if there is room for it."""
        if self._seconds + piece.seconds <= self._kept_seconds:
            self._request(piece, 1)

    def wait(self) -> None:
        wait(self._clips.values())

    def clear(self) -> None:
        self._cleared.set()
        self._cleared = threading.Event()
        for future in self._clips.values():
            future.cancel()
        self._clips.clear()
        self.broken.clear()
        self._seconds = 0

    def close(self) -> None:
        self.clear()
        self._worker.shutdown()

    def _request(self, piece: Piece, pitch: float) -> Future[Clip]:
        key = (piece, pitch)
        if key not in self._clips:
            if pitch == 1:
                self._clips[key] = self._worker.submit(_make, piece, self._cleared)
            else:
                # The one worker takes its jobs in order, so the original is ready first.
                self._clips[key] = self._worker.submit(_repitch, self._request(piece, 1), pitch)
            self._seconds += piece.seconds / pitch
        self._clips.move_to_end(key)
        while self._seconds > self._kept_seconds and len(self._clips) > 1:
            (oldest, its_pitch), _ = self._clips.popitem(last=False)
            self._seconds -= oldest.seconds / its_pitch
        return self._clips[key]


def _make(piece: Piece, cleared: threading.Event) -> Clip:
    if piece.file:
        return _measure(pygame.mixer.Sound(piece.file))
    samples = _as_integers(render(piece, lambda: not cleared.is_set()))
    return _measure(pygame.mixer.Sound(buffer=samples.data))


def _as_integers(samples: Samples) -> NDArray[np.int16]:
    samples *= _FULL_SCALE  # in place, since a tune is tens of megabytes
    return samples.astype(np.int16, order="C")


def _repitch(original: Future[Clip], pitch: float) -> Clip:
    source = _samples_of(original.result().sound)
    positions = np.linspace(0, len(source) - 1, max(round(len(source) / pitch), 2))
    sides = [np.interp(positions, np.arange(len(source)), side) for side in source.T]
    return _measure(pygame.mixer.Sound(buffer=np.column_stack(sides).astype(np.int16).data))


def _measure(sound: pygame.mixer.Sound) -> Clip:
    if not sound.get_length():
        raise pygame.error("it holds no sound")
    samples = _samples_of(sound).reshape(-1)
    starts = np.arange(0, len(samples), 2 * _BLOCK)
    highs, lows = np.maximum.reduceat(samples, starts), np.minimum.reduceat(samples, starts)
    peaks = np.maximum(highs / _FULL_SCALE, lows / -_FULL_SCALE)
    return Clip(sound, np.maximum.accumulate(peaks[::-1])[::-1])


def _samples_of(sound: pygame.mixer.Sound) -> NDArray[np.int16]:
    return np.asarray(sound, np.int16)
