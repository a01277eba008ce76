"""Turns sounds and tunes into playable clips, a little in each frame, and keeps the recent ones."""

import time
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ecsarcade.frontend.audio.device import AudioError, Device, Sound
from ecsarcade.frontend.audio.render import render_stretches
from ecsarcade.frontend.audio.steps import Steps, stretches
from ecsarcade.frontend.audio.synth import RATE, Samples
from ecsarcade.presentation.sound.arrangement import Piece

_BLOCK = 1024
_BYTES_A_SECOND = RATE * 4

_Key = tuple[Piece, float]  # with its pitch


@dataclass(frozen=True)
class Clip:
    sound: Sound
    peaks: Samples
    """For each block of samples, the highest level from there to the end."""

    def peak_after(self, seconds: float) -> float:
        block = int(max(seconds, 0) * RATE / _BLOCK)
        return float(self.peaks[min(block, len(self.peaks) - 1)])


class Clips:
    def __init__(
        self, device: Device | None, kept_megabytes: int, report: Callable[[str], None]
    ) -> None:
        self._device, self._report = device, report
        self._kept_seconds = kept_megabytes * 2**20 / _BYTES_A_SECOND
        #: None while it is being made. In both of these, the latest to be asked for is last.
        self._clips: OrderedDict[_Key, Clip | None] = OrderedDict()
        self._jobs: OrderedDict[_Key, Steps[Clip]] = OrderedDict()
        self._seconds = 0.0
        self.broken: set[Piece] = set()
        self._unreported: dict[Piece, Exception] = {}

    @property
    def has_work(self) -> bool:
        return bool(self._jobs)

    def get(self, piece: Piece, pitch: float = 1) -> Clip | None:
        """The clip if it is ready. If not, it is the next to be worked on: ask again."""
        if error := self._unreported.pop(piece, None):
            self._report(f"Could not play {piece.file}: it may be damaged ({error}).")
        if not self._device or piece in self.broken:
            return None
        key = (piece, pitch)
        if key not in self._clips:
            if pitch == 1:
                self._jobs[key] = _made(self._device, piece)
            elif original := self.get(piece):
                self._jobs[key] = _repitched(self._device, original.sound, pitch)
            else:
                return None
            self._clips[key] = None
            self._seconds += piece.seconds / pitch
        self._clips.move_to_end(key)
        if key in self._jobs:
            self._jobs.move_to_end(key)
        while self._seconds > self._kept_seconds and len(self._clips) > 1:
            self._forget(next(iter(self._clips)))
        return self._clips[key]

    def prepare(self, piece: Piece) -> None:
        """Start on a clip before it is wanted, if there is room for it."""
        if self._seconds + piece.seconds <= self._kept_seconds:
            self.get(piece)

    def work_until(self, deadline: float) -> None:
        """At least one step, and then more until that time of `time.perf_counter`."""
        for key, steps in reversed(self._jobs.copy().items()):
            try:
                while not next(steps):
                    if time.perf_counter() > deadline:
                        return
            except StopIteration as end:
                self._clips[key] = end.value
                del self._jobs[key]
            except (AudioError, OSError) as error:
                self._forget(key)
                self.broken.add(key[0])
                self._unreported[key[0]] = error

    def clear(self) -> None:
        self._clips.clear()
        self._jobs.clear()
        self.broken.clear()
        self._unreported.clear()
        self._seconds = 0

    def _forget(self, key: _Key) -> None:
        del self._clips[key]
        self._jobs.pop(key, None)
        self._seconds -= key[0].seconds / key[1]


def _made(device: Device, piece: Piece) -> Steps[Clip]:
    if piece.file:
        sound = yield from device.decode(piece.file)
        return (yield from _measured(sound, sound.read))
    mixed = yield from render_stretches(piece)
    sound = device.create(sum(sides.shape[1] for sides in mixed))
    return (yield from _filled(sound, lambda _: mixed.pop(0)))


def _repitched(device: Device, original: Sound, pitch: float) -> Steps[Clip]:
    length = max(round(original.length / pitch), 2)

    def resampled(stretch: slice) -> Samples:
        places = np.arange(stretch.start, stretch.stop) * ((original.length - 1) / (length - 1))
        first, end = int(places[0]), min(int(places[-1]) + 2, original.length)
        known = np.arange(first, end)
        return np.array([np.interp(places, known, s) for s in original.read(slice(first, end))])

    return _filled(device.create(length), resampled)


def _filled(sound: Sound, sides_of: Callable[[slice], Samples]) -> Steps[Clip]:
    def written(stretch: slice) -> Samples:
        sound.write(stretch, sides := sides_of(stretch))
        return sides

    return _measured(sound, written)


def _measured(sound: Sound, sides_of: Callable[[slice], Samples]) -> Steps[Clip]:
    peaks = []
    for stretch in stretches(sound.length):
        levels = np.abs(sides_of(stretch)).max(axis=0)
        peaks.append(np.maximum.reduceat(levels, np.arange(0, len(levels), _BLOCK)))
        yield None
    return Clip(sound, np.maximum.accumulate(np.concatenate(peaks)[::-1])[::-1])
