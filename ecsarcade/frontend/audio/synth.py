"""Makes the samples of one note or drum."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ecsarcade.drawlist.noise import noise
from ecsarcade.frontend.audio.steps import Steps, stretches
from ecsarcade.presentation.sound.arrangement import Timbre

RATE = 44_100
Samples = NDArray[np.floating]

_SHORTEST_ATTACK = 0.002  # any faster, and the start or the end of a note is heard as a click
_RELEASE = 0.008
_NOISE_VALUES_A_CYCLE = 16
_NOISE: Samples = noise(np.arange(2**16), 1)[0].astype(np.float32) * 2 - 1

# Each drum is a few (timbre, hertz, seconds, volume) struck together.
_DRUMS = {
    "kick": [
        (Timbre("sine", slide=-14), 95, 0.17, 1.5),
        (Timbre("triangle", slide=-26), 420, 0.035, 0.7),
    ],
    "snare": [
        (Timbre("noise", highpass=900, lowpass=9000), 1400, 0.16, 0.9),
        (Timbre("triangle", slide=-6), 220, 0.09, 0.7),
    ],
    "hat": [(Timbre("noise", highpass=7000), 2700, 0.045, 0.4)],
    "open": [(Timbre("noise", highpass=6000), 2700, 0.24, 0.35)],
    "tom": [(Timbre("triangle", slide=-9, noise=0.05), 190, 0.22, 1.2)],
    "clap": [(Timbre("noise", highpass=1000, lowpass=3500), 1000, 0.13, 1.1)],
    "crash": [(Timbre("noise", highpass=3500), 2200, 1.1, 0.55)],
}


def tone(timbre: Timbre, chord: Sequence[float], seconds: float) -> Steps[Samples]:
    """The pitches in `chord`, in hertz. Within -1 to 1, and it starts and ends in silence."""
    wave: Samples = np.zeros(max(round(seconds * RATE), 2), np.float32)
    end = (len(wave) - 1) / RATE
    reached = [0.0] * len(chord)  # each oscillator's cycles so far
    for stretch in stretches(len(wave)):
        time = _times(stretch)
        bend, pitches = _bend(timbre, time, end), list[float | Samples](chord)
        if timbre.arpeggio:
            pitches = [np.asarray(chord)[(time * timbre.arpeggio).astype(int) % len(chord)]]
        for index, hertz in enumerate(pitches):
            yield None
            stride = np.clip(hertz * bend / RATE, 1e-5, 0.45)
            cycles = np.cumsum(stride) + reached[index]
            reached[index] = cycles[-1]
            wave[stretch] += _oscillate(timbre, cycles, stride)
    wave = yield from _filtered(wave, timbre.lowpass, timbre.highpass)
    peak = max(float(np.abs(wave).max()), 1)
    for stretch in stretches(len(wave)):
        yield None
        wave[stretch] *= _envelope(timbre, _times(stretch), end) / peak
    return wave


def drum(name: str) -> Steps[Samples]:
    layers = []
    for timbre, hertz, length, gain in _DRUMS[name]:
        layers.append((yield from tone(timbre, [hertz], length)) * gain)
    mixed = np.zeros(max(map(len, layers)), np.float32)
    for layer in layers:
        mixed[: len(layer)] += layer
    return mixed


def _times(stretch: slice) -> Samples:
    return np.arange(stretch.start, stretch.stop) / RATE


def _bend(timbre: Timbre, time: Samples, end: float) -> Samples:
    semitones = timbre.slide * time / end
    if timbre.vibrato:
        semitones += timbre.vibrato * _sine(timbre.vibrato_rate * time)
    return np.asarray(np.exp2(semitones / 12))


def _oscillate(timbre: Timbre, cycles: Samples, stride: Samples) -> Samples:
    """`stride` is the part of a cycle that each sample advances."""
    wave: Samples
    match timbre.wave:
        case "square":
            wave = _saw(cycles + timbre.duty, stride) - _saw(cycles, stride)
            wave /= 2 * max(timbre.duty, 1 - timbre.duty)
        case "saw":
            wave = _saw(cycles + 0.5, stride)
        case "triangle":
            wave = 4 * np.abs(_fraction(cycles + 0.75) - 0.5) - 1
        case "sine":
            wave = _sine(cycles)
        case "organ":
            wave = _partials(cycles, stride, {1: 0.55, 2: 0.35, 3: 0.2, 4: 0.15})
        case "bell":
            wave = _partials(cycles, stride, {1: 0.65, 2: 0.15, 4.02: 0.15, 6.8: 0.05})
        case "noise":
            wave = _noise(cycles)
    return wave * (1 - timbre.noise) + _noise(cycles) * timbre.noise if timbre.noise else wave


def _fraction(cycles: Samples) -> Samples:
    return np.asarray(cycles - np.floor(cycles))


def _sine(cycles: Samples) -> Samples:
    return np.asarray(np.sin(2 * np.pi * _fraction(cycles).astype(np.float32)))


def _saw(cycles: Samples, stride: Samples) -> Samples:
    """Its jump is rounded over two samples (PolyBLEP), or high notes would ring out of tune."""
    phase = _fraction(cycles)
    after, before = np.maximum(1 - phase / stride, 0), np.maximum(1 - (1 - phase) / stride, 0)
    return np.asarray(2 * phase - 1 + after * after - before * before)


def _partials(cycles: Samples, stride: Samples, strengths: dict[float, float]) -> Samples:
    wave = np.zeros_like(cycles)
    for multiple, strength in strengths.items():
        wave += strength * _sine(cycles * multiple) * (stride * multiple < 0.5)
    return wave


def _noise(cycles: Samples) -> Samples:
    """Each random value is held for a part of the cycle, so noise has a pitch and can slide."""
    return _NOISE[(cycles * _NOISE_VALUES_A_CYCLE).astype(np.int64) % len(_NOISE)]


def _filtered(wave: Samples, lowpass: float | None, highpass: float | None) -> Steps[Samples]:
    """Second-order Butterworth slopes, applied to the spectrum."""
    if not lowpass and not highpass:
        return wave
    yield None
    size = 1 << len(wave).bit_length()
    hertz = np.fft.rfftfreq(size, 1 / RATE).astype(np.float32)
    spectrum = np.fft.rfft(wave, size)
    yield None
    if lowpass:
        spectrum /= np.hypot(1, np.square(hertz / lowpass))
    if highpass:
        ratio = np.square(hertz / highpass)
        spectrum *= ratio / np.hypot(1, ratio)
    yield None
    filtered: Samples = np.fft.irfft(spectrum, size)[: len(wave)].copy()
    return filtered


def _envelope(timbre: Timbre, time: Samples, end: float) -> Samples:
    attack = min(max(timbre.attack, _SHORTEST_ATTACK), end * 0.9)
    decay = max(timbre.decay or end - attack, _RELEASE)
    remaining = np.clip(1 - (time - attack) / decay, 0, 1)
    level = timbre.sustain + (1 - timbre.sustain) * remaining * remaining
    edges = np.minimum(np.minimum(time / attack, (end - time) / _RELEASE), 1)
    return np.asarray(level * edges)
