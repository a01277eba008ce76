"""What is playing, and how loudly, so that the sum never clips."""

import time
from dataclasses import dataclass, field

from ecsarcade.frontend.audio.clips import Clip
from ecsarcade.frontend.audio.device import Playback

MAX_SOUNDS = 24
MAX_COPIES = 4
MAX_VOICES = MAX_SOUNDS + 4  # a tune always finds one, even as others fade out

_LATENCY_SECONDS = 0.05
_EFFECT_LEVEL = 0.6
_MUSIC_LEVEL = 0.55
_CEILING = 0.98
_RECOVERY = 0.02
_CUT_MS = 40
_MUSIC_FADE_MS = 200


@dataclass
class _Voice:
    clip: Clip
    volume: float
    name: str | None
    """The sound's name; None for a tune."""
    playback: Playback = field(init=False)
    gain: float = 0
    started: float = field(default_factory=time.monotonic)
    paused_at: float | None = None
    fading: bool = False


class Channels:
    def __init__(self) -> None:
        self.effects_volume = self.music_volume = 1.0
        self._voices: list[_Voice] = []
        self._limiter = 1.0

    def play_sound(self, name: str, clip: Clip, volume: float) -> None:
        self._forget_finished()
        copies = [voice for voice in self._voices if voice.name == name and not voice.fading]
        if len(copies) >= MAX_COPIES:
            self._fade(copies[0], _CUT_MS)
        sounds = sum(voice.name is not None for voice in self._voices)
        if sounds < MAX_SOUNDS and len(self._voices) < MAX_VOICES:
            self._start(clip, volume, name, loop=False)

    def play_tune(self, clip: Clip, volume: float, loop: bool) -> None:
        self._forget_finished()
        if len(self._voices) == MAX_VOICES:
            next(voice for voice in self._voices if voice.name is None).playback.stop()
            self._forget_finished()
        self._start(clip, volume, None, loop)

    def has_tune(self) -> bool:
        self._forget_finished()
        return any(voice.name is None and not voice.fading for voice in self._voices)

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
                voice.playback.pause()
                voice.paused_at = time.monotonic()

    def resume(self) -> None:
        paused = []
        for voice in self._voices:
            if voice.paused_at is not None:
                voice.started += time.monotonic() - voice.paused_at
                voice.paused_at = None
                paused.append(voice)
        self._balance()
        for voice in paused:
            voice.playback.resume()

    def update(self) -> None:
        """Call once a frame: it lets the volume come back after a loud moment."""
        self._forget_finished()
        self._limiter = min(self._limiter + _RECOVERY, 1)
        self._balance()

    def _start(self, clip: Clip, volume: float, name: str | None, loop: bool) -> None:
        voice = _Voice(clip, volume, name)
        self._balance(voice)
        voice.playback = clip.sound.play(voice.gain, loop)
        self._voices.append(voice)

    def _fade(self, voice: _Voice, milliseconds: int) -> None:
        if not voice.fading:
            voice.playback.fade(milliseconds)
        voice.fading = True

    def _forget_finished(self) -> None:
        self._voices = [voice for voice in self._voices if voice.playback.is_busy()]

    def _balance(self, *starting: _Voice) -> None:
        """Set each voice's gain, turning the sounds down to fit in what the tune leaves."""
        now = time.monotonic() - _LATENCY_SECONDS
        room, wanted = _CEILING, 0.0
        for voice in (*self._voices, *starting):
            if voice.paused_at is not None:
                continue
            peak = voice.clip.peak_after(0 if voice.name is None else now - voice.started)
            if voice.fading:
                room -= peak * voice.gain
            elif voice.name is None:
                room -= peak * self._level(voice)
            else:
                wanted += peak * self._level(voice)
        if wanted:
            self._limiter = min(self._limiter, max(room, 0) / wanted)
        for voice in self._voices:
            if not voice.fading and voice.gain != (gain := self._gain(voice)):
                voice.gain = gain
                voice.playback.set_volume(gain)
        for voice in starting:
            voice.gain = self._gain(voice)

    def _gain(self, voice: _Voice) -> float:
        return self._level(voice) * (1 if voice.name is None else self._limiter)

    def _level(self, voice: _Voice) -> float:
        if voice.name is None:
            return voice.volume * self.music_volume * _MUSIC_LEVEL
        return voice.volume * self.effects_volume * _EFFECT_LEVEL
