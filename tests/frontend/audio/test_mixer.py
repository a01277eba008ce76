"""SDL's disk driver writes what would reach the speakers to a file, which these tests measure."""

import itertools
import shutil
import time
import wave
from pathlib import Path

import numpy as np
import pygame
import pytest

import ecsarcade
from ecsarcade.frontend.audio import Mixer
from ecsarcade.frontend.audio.synth import RATE
from ecsarcade.storage import Settings

GAME = """
format: 1
title: Test
size: [100, 100]
sounds:
  beep: {wave: sine, pitch: 1000, length: 0.3, sustain: 1}
  long: {wave: sine, pitch: 1500, length: 20, sustain: 1}
  from_wav: tone.wav
  from_ogg: tone.ogg
music:
  rising: {tempo: 60, steps: 1, voices: [{wave: sine, sustain: 1, notes: "A3 A4:20"}]}
  recorded: tone.ogg
rules:
  - {on: press fire, do: {each: range(500), do: {sound: beep}}}
  - {on: press up, do: {level: next}}
  - {on: press down, do: {music: silence}}
levels: {one: {music: rising}, two: {music: rising}, quiet: {}}
"""
FULL = Settings(master_volume=1, effects_volume=1, music_volume=1)


@pytest.fixture
def game(tmp_path):
    (tmp_path / "game.yaml").write_text(GAME, "utf-8")
    shutil.copy(Path(__file__).with_name("tone.ogg"), tmp_path)  # 660 Hz for a quarter second
    with wave.open(str(tmp_path / "tone.wav"), "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes((9000 * np.sin(2 * np.pi * np.arange(2000) / 16)).astype("<i2").tobytes())
    return ecsarcade.load(tmp_path)


@pytest.fixture
def mixer(game, tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(tmp_path / "out.raw"))
    monkeypatch.setenv("SDL_DISKAUDIODELAY", "2")
    made = Mixer()
    if made.device_error:
        pytest.skip(made.device_error)
    made.set_volumes(FULL)
    made.use(game)
    made.wait_until_ready()
    yield made
    made.close()


@pytest.fixture
def listen(mixer, tmp_path):
    """The left side, from the last call until some more seconds of sound have been written."""
    path, position = tmp_path / "out.raw", 0

    def listen(seconds):
        nonlocal position
        mixer.wait_until_ready()
        end = path.stat().st_size // 4 + round(seconds * RATE)
        for _ in range(5000):
            if path.stat().st_size // 4 >= end:
                break
            time.sleep(0.004)
        left = np.fromfile(path, np.int16)[2 * position : 2 * end : 2] / 32_768
        position = end
        return left

    return listen


def pitch(samples):
    return np.abs(np.fft.rfft(samples)).argmax() * RATE / len(samples)


def test_five_hundred_requests_in_a_tick_are_one_sound(game, mixer, listen):
    with ecsarcade.Simulation(game, level="quiet") as sim:
        sim.step({"fire"})
        mixer.feed(sim.world)
    heard = np.trim_zeros(listen(0.5))
    assert pitch(heard) == pytest.approx(1000, abs=4)
    assert len(heard) / RATE == pytest.approx(0.3, abs=0.002)
    assert heard.max() == pytest.approx(0.6, abs=0.01)


def test_pitch_and_volumes(mixer, listen):
    mixer.set_volumes(Settings(master_volume=0.8, effects_volume=0.5))
    mixer.play("beep", volume=0.5, pitch=2)
    heard = np.trim_zeros(listen(0.3))
    assert pitch(heard) == pytest.approx(2000, abs=8)
    assert heard.max() == pytest.approx(0.6 * 0.8 * 0.5 * 0.5, abs=0.01)


@pytest.mark.parametrize(("name", "hertz"), [("from_wav", 500), ("from_ogg", 660)])
def test_recordings_play_at_their_own_rate(game, mixer, listen, name, hertz):
    mixer.play(name)
    assert pitch(listen(0.4)) == pytest.approx(hertz, abs=4)
    assert game.sections["sounds"][name].fixed.seconds == pytest.approx(0.25, abs=0.001)


def test_a_menu_can_play_a_library_sound_that_the_game_does_not_name(mixer, listen):
    mixer.play("menu_move")
    assert pitch(listen(0.3)) == pytest.approx(880, abs=5)


def test_a_crowd_of_sounds_over_music_does_not_clip(mixer, listen):
    mixer.play_music("recorded")
    mixer.wait_until_ready()
    for name in ["long", "from_ogg", "explosion", "beep"] * 12:
        mixer.play(name)
    assert 0.3 < np.abs(listen(0.5)).max() < 0.99


def test_a_recorded_tune_loops_with_no_gap(mixer, listen):
    mixer.play_music("recorded")
    heard = listen(1)[-round(0.7 * RATE) :]
    assert min(block.max() for block in np.array_split(heard, 300)) > 0.15


def test_a_tune_carries_on_across_levels_until_it_is_stopped(game, mixer, listen):
    with ecsarcade.Simulation(game) as sim:
        mixer.feed(sim.world)
        assert pitch(np.trim_zeros(listen(1.1))[: RATE // 2]) == pytest.approx(220, abs=2)
        sim.step({"up"})
        mixer.feed(sim.world)
        assert sim.state()["level"] == "two"
        assert pitch(listen(0.5)) == pytest.approx(440, abs=3)
        sim.step({"down"})
        mixer.feed(sim.world)
    time.sleep(0.25)  # SDL fades by the clock
    assert not listen(0.3)[-1000:].any()


def test_pause_holds_what_plays_and_lets_a_menu_be_heard(mixer, listen):
    mixer.play("long")
    mixer.pause()
    listen(0.1)
    assert not listen(0.1).any()
    mixer.play("beep", volume=0.2)
    assert pitch(listen(0.4)) == pytest.approx(1000, abs=4)
    mixer.resume()
    assert pitch(listen(0.3)) == pytest.approx(1500, abs=4)


def test_a_tune_is_made_over_several_frames(mixer, listen, monkeypatch):
    monkeypatch.setattr(time, "perf_counter", itertools.count().__next__)  # a step a frame
    mixer.play_music("rising")
    frames = 0
    while not pygame.mixer.get_busy():
        mixer.update()
        frames += 1
    assert frames > 21  # it lasts 21 s
    assert pitch(np.trim_zeros(listen(0.5))) == pytest.approx(220, abs=3)


def test_a_file_damaged_past_its_header_gives_one_message(game, mixer, tmp_path):
    whole = (tmp_path / "tone.ogg").read_bytes()
    (tmp_path / "tone.ogg").write_bytes(whole[:100] + bytes(2000) + whole[2100:])
    mixer.use(ecsarcade.load(tmp_path))
    for _ in range(2):
        mixer.play_music("recorded")
        mixer.wait_until_ready()
    [message] = mixer.take_messages()
    assert "tone.ogg: it may be damaged" in message


def test_with_no_device_the_game_plays_silently(game, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "absent")
    mixer = Mixer()
    with ecsarcade.Simulation(game) as sim:
        sim.step({"fire"})
        mixer.feed(sim.world)
    mixer.play("beep")
    mixer.play_music("rising")
    for call in (mixer.update, mixer.pause, mixer.resume, mixer.stop, mixer.close):
        call()
    assert "absent" in mixer.device_error
    assert mixer.take_messages() == []
