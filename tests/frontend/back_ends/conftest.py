import pytest

from ecsarcade.frontend.shell.display import Offscreen
from tests.support import lacks


@pytest.fixture(scope="session")
def opengl():
    display = Offscreen((8, 8), "gpu")
    display.close()
    if display.trouble:
        lacks(f"OpenGL with no display ({display.trouble})")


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
