"""A desktop's audio device, through pygame.mixer."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pygame

from ecsarcade.frontend.audio.channels import MAX_VOICES
from ecsarcade.frontend.audio.device import AudioError, Sound
from ecsarcade.frontend.audio.steps import Steps
from ecsarcade.frontend.audio.synth import RATE, Samples

_BUFFER = 512
_FULL_SCALE = 32_767


class SdlDevice:
    """Raises `AudioError` if there is none."""

    def __init__(self) -> None:
        try:
            pygame.mixer.quit()  # pygame.init() may have opened it in another format
            pygame.mixer.init(RATE, -16, 2, _BUFFER, allowedchanges=0)
        except (pygame.error, NotImplementedError) as error:
            raise AudioError(str(error)) from error
        pygame.mixer.set_num_channels(MAX_VOICES)
        self._decoder = ThreadPoolExecutor(1, "ecsarcade-audio")  # SDL decodes a file in one call
        #: Each is kept by one playback, from its start until it is seen to have ended.
        self._free = [pygame.mixer.Channel(number) for number in range(MAX_VOICES)]

    def is_ready(self) -> bool:
        return True

    def create(self, length: int) -> Sound:
        silence = np.zeros((length, 2), np.int16)
        return _Sound(pygame.mixer.Sound(buffer=silence.data), self._free)

    def decode(self, file: Path) -> Steps[Sound]:
        decoding = self._decoder.submit(pygame.mixer.Sound, file)
        while not decoding.done():
            yield True
        try:
            sound = decoding.result()
        except pygame.error as error:
            raise AudioError(str(error)) from error
        if not sound.get_length():
            raise AudioError("it holds no sound")
        return _Sound(sound, self._free)

    def close(self) -> None:
        self._decoder.shutdown(cancel_futures=True)
        pygame.mixer.quit()


class _Playback:
    def __init__(self, channel: "pygame.mixer.Channel", free: list["pygame.mixer.Channel"]) -> None:
        self._channel, self._free = channel, free
        self._is_paused = self._has_ended = False

    def is_busy(self) -> bool:
        if not self._has_ended and not self._channel.get_busy():
            self._has_ended = True
            self._free.append(self._channel)
        return not self._has_ended

    def set_volume(self, volume: float) -> None:
        self._channel.set_volume(volume)

    def pause(self) -> None:
        self._is_paused = True
        self._channel.pause()

    def resume(self) -> None:
        self._is_paused = False
        self._channel.unpause()

    def fade(self, milliseconds: int) -> None:
        # SDL does not fade a channel that is paused or silent.
        if self._is_paused or not self._channel.get_volume():
            self.stop()
        else:
            self._channel.fadeout(milliseconds)

    def stop(self) -> None:
        self._channel.stop()


class _Sound:
    def __init__(self, sound: "pygame.mixer.Sound", free: list["pygame.mixer.Channel"]) -> None:
        self._sound, self._free = sound, free
        self._samples = np.asarray(sound, np.int16)
        self.length = len(self._samples)

    def read(self, stretch: slice) -> Samples:
        return self._samples[stretch].T.astype(np.float32, order="C") / _FULL_SCALE

    def write(self, stretch: slice, sides: Samples) -> None:
        self._samples[stretch] = sides.T * _FULL_SCALE

    def play(self, volume: float, loop: bool) -> _Playback:
        channel = self._free.pop()
        channel.set_volume(volume)
        channel.play(self._sound, loops=-1 if loop else 0)
        return _Playback(channel, self._free)
