"""Plays the parts of a sound or a tune into one stretch of stereo samples."""

from collections import defaultdict

import numpy as np

from ecsarcade.formats.phrases import Note, hertz_of
from ecsarcade.frontend.audio.steps import STRETCH, Steps, at_once, stretches
from ecsarcade.frontend.audio.synth import RATE, Samples, drum, tone
from ecsarcade.presentation.sound.arrangement import MAX_SOUND_SECONDS, Part, Piece

_ACCENT = 1.4
_ECHOES = 3
_KEPT_SAMPLES = 12 * RATE
# At one height, a wave with corners sounds far louder than a round one.
_LOUDNESS = {"square": 0.6, "saw": 0.8}


def render(piece: Piece) -> Samples:
    """A row of (left, right) for each sample."""
    return np.concatenate(at_once(render_stretches(piece)), axis=1).T


def render_stretches(piece: Piece) -> Steps[list[Samples]]:
    """For each of its `stretches`, the left samples and the right ones, within -1 to 1.

    What rings on past the end of a loop sounds at its start, so the seam cannot be heard.
    """
    mix = _Mix(max(round(piece.seconds * RATE), 2), piece.loop)
    for part in piece.parts:
        balance = np.array([[min(1 - part.pan, 1)], [min(1 + part.pan, 1)]], np.float32)
        player = _Player(part)
        for note in part.phrase.notes():
            for seconds, samples, gain in (yield from player.strikes(note)):
                mix.add(round(seconds * RATE), samples, balance * gain)
                yield None
    return (yield from mix.within_full_scale())


class _Mix:
    """In pieces, since the memory of one array as long as a tune is seldom given back."""

    def __init__(self, length: int, is_loop: bool) -> None:
        self._length, self._is_loop = length, is_loop
        self._pieces = defaultdict[int, Samples](lambda: np.zeros((2, STRETCH), np.float32))

    def add(self, start: int, samples: Samples, gains: Samples) -> None:
        if not self._is_loop:
            self._length = max(self._length, start + len(samples))
        while len(samples):
            start %= self._length
            index, offset = divmod(start, STRETCH)
            count = min(len(samples), STRETCH - offset, self._length - start)
            self._pieces[index][:, offset : offset + count] += samples[:count] * gains
            start, samples = start + count, samples[count:]

    def within_full_scale(self) -> Steps[list[Samples]]:
        pieces, peak = [], 1.0
        for index, stretch in enumerate(stretches(self._length)):
            pieces.append(self._pieces[index][:, : stretch.stop - stretch.start])
            peak = max(peak, float(np.abs(pieces[-1]).max()))
            yield None
        for piece in pieces:
            piece /= peak
            yield None
        return pieces


class _Player:
    """Plays one part, and keeps its drums and its latest chords."""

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
            while sum(map(len, kept.values())) > _KEPT_SAMPLES:
                del kept[next(iter(kept))]
            pitches = [hertz_of(key + part.transpose) for key in keys]
            seconds = min(steps * part.step_seconds, MAX_SOUND_SECONDS)
            samples = yield from tone(part.timbre, pitches, seconds)
            kept[keys, steps] = samples * _LOUDNESS.get(part.timbre.wave, 1)
        return kept[keys, steps]


def _swung(step: int, swing: float) -> float:
    return step + swing * (step % 2)
