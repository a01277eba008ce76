"""SDL's disk driver writes what would reach the speakers to a file."""

import time

import numpy as np
import pytest

from ecsarcade.frontend.audio import Mixer
from ecsarcade.frontend.audio.synth import RATE
from ecsarcade.frontend.launcher.front import Launcher
from ecsarcade.frontend.shell.session import Session
from ecsarcade.loading import sources
from ecsarcade.storage import Settings


@pytest.fixture
def peak(driver, tmp_path, monkeypatch):
    """The loudest sample in the half second that starts after so many seconds."""
    path = tmp_path / "out.raw"
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(path))
    monkeypatch.setenv("SDL_DISKAUDIODELAY", "2")
    mixer = driver.window.mixer = Mixer()
    if mixer.device_error:
        pytest.skip(mixer.device_error)

    def measure(after=0.0):
        mixer.wait_until_ready()
        start = path.stat().st_size // 2 + round(2 * RATE * after)
        while path.stat().st_size // 2 < start + RATE:
            mixer.update()
            time.sleep(0.004)
        return np.abs(np.fromfile(path, np.int16)[start : start + RATE] / 32_768).max()

    yield measure
    mixer.close()


@pytest.mark.long
def test_the_launcher_has_a_quiet_tune_that_obeys_the_volumes_and_stays_out_of_games(
    driver, peak, write, text, tmp_path, monkeypatch
):
    monkeypatch.setattr(sources, "CONTENT", write(text, "bundled/one.yaml").parent)
    driver.window.push(Launcher(driver.window, list))
    assert 0.01 < peak(0.2) < 0.3
    driver.window.mixer.set_volumes(Settings(music_volume=0))
    assert peak(0.2) == 0
    driver.window.mixer.set_volumes(Settings())
    driver.press("enter")
    while not isinstance(driver.window.scenes[-1], Session):
        time.sleep(0.01)
        driver.wait()
    assert peak(3) == 0
    driver.window.pop()
    assert peak(0.2) > 0.01
