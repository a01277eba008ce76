"""A page's audio device. `export/page/speaker.js` is its other half, on WebAudio."""

from pathlib import Path
from typing import Any

import numpy as np

from ecsarcade.frontend.audio import Mixer
from ecsarcade.frontend.audio.device import AudioError, Playback, Sound
from ecsarcade.frontend.audio.steps import Steps
from ecsarcade.frontend.audio.synth import RATE, Samples


def page_mixer(speaker: Any) -> Mixer:
    return Mixer(lambda: _PageDevice(speaker))


class _PageDevice:
    def __init__(self, speaker: Any) -> None:
        if not speaker:
            raise AudioError("this browser has no WebAudio")
        self._speaker = speaker

    def is_ready(self) -> bool:
        return bool(self._speaker.isReady())

    def create(self, length: int) -> Sound:
        return _Sound(self._speaker.create(length, RATE))

    def decode(self, file: Path) -> Steps[Sound]:
        decoding = self._speaker.decode(file.read_bytes(), RATE)
        while not decoding.isDone:
            yield True
        if not decoding.sound:
            raise AudioError(decoding.trouble)
        return _Sound(decoding.sound)

    def close(self) -> None:
        self._speaker.stopAll()


class _Sound:
    def __init__(self, sound: Any) -> None:
        self._sound = sound
        self.length: int = sound.sampleCount

    def read(self, stretch: slice) -> Samples:
        sides = np.empty((2, stretch.stop - stretch.start), np.float32)
        self._sound.read(stretch.start, sides)
        return sides

    def write(self, stretch: slice, sides: Samples) -> None:
        self._sound.write(stretch.start, np.ascontiguousarray(sides, np.float32))

    def play(self, volume: float, loop: bool) -> Playback:
        return _Playback(self._sound.play(volume, loop))


class _Playback:
    def __init__(self, playback: Any) -> None:
        self._playback = playback

    def is_busy(self) -> bool:
        return bool(self._playback.isBusy)

    def set_volume(self, volume: float) -> None:
        self._playback.setVolume(volume)

    def pause(self) -> None:
        self._playback.pause()

    def resume(self) -> None:
        self._playback.resume()

    def fade(self, milliseconds: int) -> None:
        self._playback.fade(milliseconds / 1000)

    def stop(self) -> None:
        self._playback.stop()
