"""What the mixer needs of whatever makes the noise: SDL on a desktop, or WebAudio in a page."""

from pathlib import Path
from typing import Protocol

from ecsarcade.frontend.audio.steps import Steps
from ecsarcade.frontend.audio.synth import Samples


class AudioError(Exception):
    """There is no device, or it cannot read a recording."""


class Playback(Protocol):
    """One playing of a sound."""

    def is_busy(self) -> bool:
        """It may be paused. Once this is false, nothing more is asked of it."""

    def set_volume(self, volume: float) -> None: ...

    def pause(self) -> None: ...

    def resume(self) -> None: ...

    def fade(self, milliseconds: int) -> None:
        """Fade out, and end."""

    def stop(self) -> None: ...


class Sound(Protocol):
    """Samples that the device holds, at `synth.RATE`. They come and go as two rows, left first."""

    length: int

    def read(self, stretch: slice) -> Samples: ...

    def write(self, stretch: slice, sides: Samples) -> None: ...

    def play(self, volume: float, loop: bool) -> Playback: ...


class Device(Protocol):
    def is_ready(self) -> bool:
        """A page may make no sound before the first press."""

    def create(self, length: int) -> Sound:
        """So many samples of silence."""

    def decode(self, file: Path) -> Steps[Sound]:
        """Raises `AudioError` or `OSError` if the file cannot be played."""

    def close(self) -> None: ...
