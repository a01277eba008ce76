import pytest

import ecsarcade
from ecsarcade.frontend.shell.driver import Driver


@pytest.fixture
def play(write, tmp_path):
    """Opens some YAML in a window that nobody sees. Every call shares one data folder."""
    drivers = []

    def play_(text, start=None, add_ons=(), size=(800, 600)):
        drivers.append(Driver(tmp_path / "data", size))
        return drivers[-1].play(ecsarcade.load(write(text, "demo.yaml")), start, add_ons)

    yield play_
    for driver in drivers:
        driver.window.quit()
