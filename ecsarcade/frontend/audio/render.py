"""Plays the parts of a sound or a tune into one stretch of stereo samples."""

import math

import numpy as np

from ecsarcade.formats.phrases import Note, hertz_of
from ecsarcade.frontend.audio.steps import Steps, at_once, stretches
from ecsarcade.frontend.audio.synth import RATE, Samples, drum, tone
from ecsarcade.presentation.sound.arrangement import MAX_SOUND_SECONDS, Part, Piece

_ACCENT = 1.4
_ECHOES = 3
_KEPT_NOTES = 128
# At one height, a wave with corners sounds far louder than a round one.
_LOUDNESS = {"square": 0.6, "saw": 0.8}


def render(piece: Piece) -> Samples:
    """A row of (left, right) for each sample."""
    return at_once(render_sides(piece)).T


def render_sides(piece: Piece) -> Steps[Samples]:
    """The left samples and the right ones, within -1 to 1.

    What rings on past the end of a loop sounds at its start, so the seam cannot be heard.
    """
    size = end = max(round(piece.seconds * RATE), 2)
    sides: Samples = np.zeros((2, size), np.float32)
    for part in piece.parts:
        balance = np.array([[min(1 - part.pan, 1)], [min(1 + part.pan, 1)]], np.float32)
        player = _Player(part)
        for note in part.phrase.notes():
            for seconds, samples, gain in (yield from player.strikes(note)):
                start = round(seconds * RATE)
                if piece.loop:
                    _add_around(sides, start, samples * (balance * gain))
                else:
                    sides = _add_within(sides, start, samples * (balance * gain))
                    end = max(end, start + len(samples))
                yield None
    return (yield from _within_full_scale(sides[:, :end]))


class _Player:
    """Plays one part, and makes each of its chords and drums once."""

    def __init__(self, part: Part) -> None:
        self._part = part
        self._chords: dict[tuple[tuple[float, ...], float], Samples] = {}
        self._drums: dict[str, Samples] = {}

    def strikes(self, note: Note) -> Steps[list[tuple[float, Samples, float]]]:
        """When the note and each of its echoes starts, its samples, and how loud it is."""
        part, struck = self._part, []
        start, end = _swung(note.step, part.swing), _swung(note.step + note.steps, part.swing)
        for name in (key for key in note.chord if isinstance(key, str)):
            if name not in self._drums:
                self._drums[name] = yield from drum(name)
            struck.append(self._drums[name])
        if keys := tuple(key for key in note.chord if not isinstance(key, str)):
            struck.append((yield from self._chord(keys, round(end - start, 6))))
        seconds = part.delay + start * part.step_seconds
        gain = part.volume * (_ACCENT if note.accent else 1)
        return [
            (seconds + echo * part.echo_seconds, samples, gain * part.echo**echo)
            for echo in range(1 + _ECHOES if part.echo else 1)
            for samples in struck
        ]

    def _chord(self, keys: tuple[float, ...], steps: float) -> Steps[Samples]:
        part, kept = self._part, self._chords
        if (keys, steps) not in kept:
            if len(kept) == _KEPT_NOTES:
                del kept[next(iter(kept))]
            pitches = [hertz_of(key + part.transpose) for key in keys]
            seconds = min(steps * part.step_seconds, MAX_SOUND_SECONDS)
            samples = yield from tone(part.timbre, pitches, seconds)
            kept[keys, steps] = samples * _LOUDNESS.get(part.timbre.wave, 1)
        return kept[keys, steps]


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


def _within_full_scale(sides: Samples) -> Steps[Samples]:
    peak = 1.0
    for stretch in stretches(sides.shape[1]):
        peak = max(peak, float(np.abs(sides[:, stretch]).max()))
        yield None
    for stretch in stretches(sides.shape[1]):
        sides[:, stretch] /= peak
        yield None
    return sides
