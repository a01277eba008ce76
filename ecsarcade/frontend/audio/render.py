"""Plays the parts of a sound or a tune into one stretch of stereo samples."""

import functools
import math
from collections.abc import Callable, Iterator

import numpy as np

from ecsarcade.formats.phrases import hertz_of
from ecsarcade.frontend.audio.synth import RATE, Samples, drum, tone
from ecsarcade.presentation.sound.arrangement import MAX_SOUND_SECONDS, Part, Piece

_ACCENT = 1.4
_ECHOES = 3
_KEPT_NOTES = 128
# At one height, a wave with corners sounds far louder than a round one.
_LOUDNESS = {"square": 0.6, "saw": 0.8}


def render(piece: Piece, is_wanted: Callable[[], bool] = lambda: True) -> Samples:
    """A row of (left, right) for each sample, within -1 to 1.

    What rings on past the end of a loop sounds at its start, so the seam cannot be heard.
    It leaves off early when `is_wanted` turns false.
    """
    size = max(round(piece.seconds * RATE), 2)
    sides = np.zeros((2, size), np.float32)
    for part in piece.parts:
        balance = np.array([[min(1 - part.pan, 1)], [min(1 + part.pan, 1)]], np.float32)
        for seconds, samples, gain in _strikes(part):
            if not is_wanted():
                break
            start = round(seconds * RATE)
            if piece.loop:
                _add_around(sides, start, samples * (balance * gain))
            else:
                sides = _add_within(sides, start, samples * (balance * gain))
    if not piece.loop:
        sides = sides[:, : max(size, _end_of_sound(sides))]
    sides /= max(float(sides.max()), -float(sides.min()), 1)
    return sides.T


def _strikes(part: Part) -> Iterator[tuple[float, Samples, float]]:
    """When each note and each of its echoes starts, its samples, and how loud it is."""

    @functools.lru_cache(_KEPT_NOTES)
    def chord(keys: tuple[float, ...], steps: float) -> Samples:
        pitches = [hertz_of(key + part.transpose) for key in keys]
        loudness = _LOUDNESS.get(part.timbre.wave, 1)
        seconds = min(steps * part.step_seconds, MAX_SOUND_SECONDS)
        return tone(part.timbre, pitches, seconds) * loudness

    kit = functools.cache(drum)
    for note in part.phrase.notes():
        start, end = _swung(note.step, part.swing), _swung(note.step + note.steps, part.swing)
        struck = [kit(key) for key in note.chord if isinstance(key, str)]
        if keys := tuple(key for key in note.chord if not isinstance(key, str)):
            struck.append(chord(keys, round(end - start, 6)))
        for echo in range(1 + _ECHOES if part.echo else 1):
            seconds = part.delay + start * part.step_seconds + echo * part.echo_seconds
            gain = part.volume * (_ACCENT if note.accent else 1) * part.echo**echo
            yield from ((seconds, samples, gain) for samples in struck)


def _swung(step: int, swing: float) -> float:
    return step + swing * (step % 2)


def _add_around(sides: Samples, start: int, samples: Samples) -> None:
    size = sides.shape[1]
    while samples.size:
        start %= size
        fits, samples = samples[:, : size - start], samples[:, size - start :]
        sides[:, start : start + fits.shape[1]] += fits
        start = 0


def _add_within(sides: Samples, start: int, samples: Samples) -> Samples:
    """Returns `sides`, or a copy that is longer by whole seconds if the samples ring past it."""
    end = start + samples.shape[1]
    if end > sides.shape[1]:
        sides = np.pad(sides, ((0, 0), (0, math.ceil((end - sides.shape[1]) / RATE) * RATE)))
    sides[:, start:end] += samples
    return sides


def _end_of_sound(sides: Samples) -> int:
    sounding = (sides[0] != 0) | (sides[1] != 0)
    return len(sounding) + 1 - int(sounding[::-1].argmax())
