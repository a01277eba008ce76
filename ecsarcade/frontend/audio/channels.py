"""The audio device's channels: what plays on them, and how loudly, so that the sum never clips."""

import time
from dataclasses import dataclass, field

import pygame

from ecsarcade.frontend.audio.clips import Clip
from ecsarcade.frontend.audio.synth import RATE

MAX_SOUNDS = 24
MAX_COPIES = 4

_CHANNELS = MAX_SOUNDS + 4  # a tune always finds one, even as others fade out
_BUFFER = 512
_LATENCY_SECONDS = 0.05
_EFFECT_LEVEL = 0.6
_MUSIC_LEVEL = 0.55
_CEILING = 0.98
_RECOVERY = 0.02
_CUT_MS = 40
_MUSIC_FADE_MS = 200


@dataclass
class _Voice:
    channel: pygame.mixer.Channel
    clip: Clip
    volume: float
    name: str | None
    """The sound's name; None for a tune."""
    started: float = field(default_factory=time.monotonic)
    paused_at: float | None = None
    fading: bool = False


class Channels:
    """Opens the device, and raises pygame.error if there is none."""

    def __init__(self) -> None:
        pygame.mixer.quit()  # pygame.init() may have opened it in another format
        pygame.mixer.init(RATE, -16, 2, _BUFFER, allowedchanges=0)
        pygame.mixer.set_num_channels(_CHANNELS)
        self.effects_volume = self.music_volume = 1.0
        self._voices: list[_Voice] = []
        self._limiter = 1.0

    def play_sound(self, name: str, clip: Clip, volume: float) -> None:
        self._forget_finished()
        copies = [voice for voice in self._voices if voice.name == name and not voice.fading]
        if len(copies) >= MAX_COPIES:
            self._fade(copies[0], _CUT_MS)
        if sum(voice.name is not None for voice in self._voices) < MAX_SOUNDS:
            self._start(clip, volume, name, loop=False)

    def play_tune(self, clip: Clip, volume: float, loop: bool) -> None:
        self._forget_finished()
        if len(self._voices) == _CHANNELS:
            next(voice for voice in self._voices if voice.name is None).channel.stop()
            self._forget_finished()
        self._start(clip, volume, None, loop)

    def has_tune(self) -> bool:
        return any(v.name is None and not v.fading and v.channel.get_busy() for v in self._voices)

    def stop_tune(self) -> None:
        for voice in self._voices:
            if voice.name is None:
                self._fade(voice, _MUSIC_FADE_MS)

    def stop_sounds(self) -> None:
        for voice in self._voices:
            if voice.name is not None:
                self._fade(voice, _CUT_MS)

    def pause(self) -> None:
        for voice in self._voices:
            if voice.paused_at is None and not voice.fading:
                voice.channel.pause()
                voice.paused_at = time.monotonic()

    def resume(self) -> None:
        for voice in self._voices:
            if voice.paused_at is not None:
                voice.started += time.monotonic() - voice.paused_at
                voice.paused_at = None
        self._balance()
        pygame.mixer.unpause()

    def update(self) -> None:
        """Call once a frame: it lets the volume come back after a loud moment."""
        self._forget_finished()
        self._limiter = min(self._limiter + _RECOVERY, 1)
        self._balance()

    def close(self) -> None:
        self._voices.clear()
        pygame.mixer.quit()

    def _start(self, clip: Clip, volume: float, name: str | None, loop: bool) -> None:
        taken = {voice.channel.id for voice in self._voices}
        channel = pygame.mixer.Channel(min(set(range(_CHANNELS)) - taken))
        self._voices.append(_Voice(channel, clip, volume, name))
        self._balance()
        channel.play(clip.sound, loops=-1 if loop else 0)

    def _fade(self, voice: _Voice, milliseconds: int) -> None:
        # SDL does not fade a channel that is paused or silent.
        if voice.paused_at is not None or not voice.channel.get_volume():
            voice.channel.stop()
        elif not voice.fading:
            voice.channel.fadeout(milliseconds)
        voice.fading = True

    def _forget_finished(self) -> None:
        self._voices = [voice for voice in self._voices if voice.channel.get_busy()]

    def _balance(self) -> None:
        """Set each channel's volume, turning the sounds down to fit in what the tune leaves."""
        now = time.monotonic() - _LATENCY_SECONDS
        room, wanted = _CEILING, 0.0
        for voice in self._voices:
            if voice.paused_at is not None:
                continue
            peak = voice.clip.peak_after(0 if voice.name is None else now - voice.started)
            if voice.fading:
                room -= peak * voice.channel.get_volume()
            elif voice.name is None:
                room -= peak * self._level(voice)
            else:
                wanted += peak * self._level(voice)
        if wanted:
            self._limiter = min(self._limiter, max(room, 0) / wanted)
        for voice in self._voices:
            if not voice.fading:
                limiter = 1 if voice.name is None else self._limiter
                voice.channel.set_volume(self._level(voice) * limiter)

    def _level(self, voice: _Voice) -> float:
        if voice.name is None:
            return voice.volume * self.music_volume * _MUSIC_LEVEL
        return voice.volume * self.effects_volume * _EFFECT_LEVEL
