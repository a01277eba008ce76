import re
from pathlib import Path

import numpy as np
import pytest

import ecsarcade
from ecsarcade.frontend.audio.render import render
from ecsarcade.frontend.audio.synth import RATE
from ecsarcade.loading.sources import LIBRARY
from ecsarcade.presentation.sound.arrangement import INSTRUMENTS

BARE = "format: 1\ntitle: Test\nsize: [100, 100]\nlevels: {first: {}}\n"


@pytest.fixture
def made(tmp_path):
    def made(fields, section="sounds"):
        (tmp_path / "game.yaml").write_text(f"{BARE}{section}: {{x: {{{fields}}}}}", "utf-8")
        return render(ecsarcade.load(tmp_path).sections[section]["x"].fixed)

    return made


def spectrum(samples, start=0, end=99):
    """The strength at each whole hertz."""
    left = samples[round(start * RATE) : round(end * RATE), 0]
    return np.abs(np.fft.rfft(left * np.hanning(len(left)), RATE))


def pitch(samples, start=0, end=99):
    return spectrum(samples, start, end).argmax()


def peak(samples, start, end):
    return np.abs(samples[round(start * RATE) : round(end * RATE)]).max()


@pytest.mark.parametrize("wave", ["square", "triangle", "saw", "sine", "organ", "bell"])
@pytest.mark.parametrize(("written", "hertz"), [("A2", 110), ("C#6", 1109), ("3000", 3000)])
def test_pitch_and_length(made, wave, written, hertz):
    samples = made(f"wave: {wave}, pitch: {written}, length: 0.5")
    assert pitch(samples) == pytest.approx(hertz, abs=1)
    assert len(samples) == pytest.approx(RATE / 2, abs=1)
    assert abs(samples.mean()) < 0.005


@pytest.mark.parametrize("instrument", INSTRUMENTS)
def test_instruments_are_in_tune(made, instrument):
    assert pitch(made(f"instrument: {instrument}, length: 0.5")) == pytest.approx(440, abs=2)


def test_slide_and_vibrato_are_in_semitones(made):
    slide = made("wave: sine, pitch: 1000, slide: -24, length: 1, sustain: 1")
    assert pitch(slide, 0.48, 0.52) == pytest.approx(500, abs=3)
    wobble = made("wave: sine, pitch: 1000, vibrato: 12, vibrato_rate: 1, length: 1, sustain: 1")
    assert pitch(wobble, 0.24, 0.26) == pytest.approx(2000, abs=5)


def test_envelope(made):
    samples = made("wave: sine, pitch: 2000, attack: 0.2, decay: 0.2, sustain: 0.25, length: 1")
    levels = [peak(samples, at, at + 0.002) for at in (0.1, 0.2, 0.4, 0.9)]
    assert levels == pytest.approx([0.5, 1, 0.25, 0.25], abs=0.02)


def test_duty_filters_and_noise_shape_the_spectrum(made):
    def harmonic(number, fields):
        strengths = spectrum(made(f"pitch: 500, length: 0.5, {fields}"))
        return strengths[500 * number] / strengths[500]

    assert harmonic(2, "duty: 0.5") < 0.01 < 0.6 < harmonic(2, "duty: 0.25")
    assert harmonic(9, "lowpass: 1000") < harmonic(9, "duty: 0.5") / 10
    assert harmonic(9, "highpass: 4000") > 1
    hiss = [spectrum(made(f"wave: sine, noise: {share}"))[2000:].mean() for share in (0, 0.5)]
    assert hiss[1] > 100 * hiss[0]


def test_a_high_square_wave_has_no_false_low_tones(made):
    strengths = spectrum(made("pitch: 3100, length: 0.5, sustain: 1"))
    assert strengths[50:3000].max() < strengths.max() / 300


def test_jingles_layers_echo_and_pan(made):
    jingle = made("wave: sine, notes: A4 . A5 -, length: 0.8")
    assert (pitch(jingle, 0, 0.2), peak(jingle, 0.2, 0.4), pitch(jingle, 0.4)) == (440, 0, 880)
    layers = made("layers: [{pitch: 300, pan: -1}, {pitch: 700, delay: 0.3}]")
    assert (pitch(layers, 0, 0.2), pitch(layers, 0.3)) == (300, 700)
    assert peak(layers[:, 1], 0, 0.3) == 0
    echo = made("length: 0.1, echo: 0.5")
    assert peak(echo, 0.24, 0.34) == pytest.approx(peak(echo, 0, 0.1) / 4)


def test_many_layers_do_not_clip(made):
    samples = made(f"layers: [{'{wave: sine, sustain: 1}, ' * 8}]")
    assert np.abs(samples).max() == pytest.approx(1)
    assert spectrum(samples)[3 * 440] < spectrum(samples)[440] / 1000


def test_a_tune_keeps_time_and_a_short_voice_repeats(made):
    voices = "[{wave: sine, notes: A4 . . . A5 . . .}, {wave: sine, notes: . . . E5}]"
    samples = made(f"tempo: 60, voices: {voices}", "music")
    assert len(samples) == 2 * RATE
    assert [pitch(samples, at, at + 0.25) for at in (0, 0.75, 1, 1.75)] == [440, 659, 880, 659]


def test_swing_delays_every_second_step(made):
    samples = made("tempo: 60, swing: 0.5, voices: [{notes: . A4}]", "music")
    assert np.flatnonzero(samples[:, 0])[0] / RATE == pytest.approx(0.375, abs=0.001)


def test_no_click_between_notes_or_at_the_seam_of_a_loop(made):
    voice = "{wave: sine, sustain: 1, echo: 0.5, notes: C2 D2 . G2 F2}"
    once = made(f"tempo: 133, voices: [{voice}]", "music")[:, 0]
    assert abs(once[-200:]).max() > 0.05  # echoes ring across the seam
    assert np.abs(np.diff(np.tile(once, 2))).max() < 0.02


def test_the_librarys_sounds_and_the_manuals_examples_are_clean(tmp_path):
    manual = (Path(__file__).parents[3] / "docs" / "sound.md").read_text("utf-8")
    for number, example in enumerate(re.findall(r"```yaml\n(.*?)```", manual, re.DOTALL)):
        (tmp_path / (f"{number}.yaml" if number else "game.yaml")).write_text(example, "utf-8")
    sections = ecsarcade.load(tmp_path).sections
    library = ecsarcade.load(LIBRARY / "sounds.yaml").sections["sounds"]
    pieces = library | sections["sounds"] | sections["music"]
    assert {"menu_move", "extra_life", "boom", "chase"} <= pieces.keys()
    for name, piece in pieces.items():
        samples = render(piece.fixed)
        assert 0.3 < np.abs(samples).max() <= 1, name
        assert np.abs(samples[0] - samples[-1]).max() < 0.1, name
        assert piece.fixed.loop or not samples[[0, -1]].any(), name


def test_a_long_note_has_no_seam(made):
    left = made("wave: sine, pitch: 101, length: 4, sustain: 1")[:, 0]
    steepest = np.abs(left).max() * 2 * np.pi * 101 / RATE
    assert np.abs(np.diff(left[RATE:-RATE])).max() == pytest.approx(steepest, rel=0.01)
