import os

import pytest

from ecsarcade.frontend.shell.display import Offscreen


@pytest.fixture(scope="session")
def opengl():
    """Skips where OpenGL needs a display. `.ci/run` installs Mesa, and allows no such skip."""
    display = Offscreen((8, 8), "gpu")
    display.close()
    if display.trouble:
        give_up = pytest.fail if os.environ.get("ECSARCADE_NEEDS_OPENGL") else pytest.skip
        give_up(display.trouble)


@pytest.fixture
def displays(opengl):
    """Opens a display of each back end, software first."""
    opened = []

    def open_(size):
        opened[:] = Offscreen(size, "software"), Offscreen(size, "gpu")
        return opened

    yield open_
    assert opened[1].gpu_name, opened[1].trouble
    opened[1].close()
