from pathlib import Path

import pytest

import ecsarcade
from ecsarcade.frontend.shell.driver import Driver
from ecsarcade.frontend.widgets import SIZE
from ecsarcade.storage import data_folder

SAMPLES = Path(__file__).parents[2] / "samples"


@pytest.fixture
def text():
    """A small game, in which each shot scores a point."""
    return (SAMPLES / "replay-1.yaml").read_text(encoding="utf-8")


@pytest.fixture
def game(write, text):
    return ecsarcade.load(write(text, "pebbles.yaml"))


@pytest.fixture
def driver():
    driver = Driver(data_folder(), SIZE)
    yield driver
    driver.window.quit()
