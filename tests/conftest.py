import compileall
import gc
import itertools
import os
import textwrap

import pytest
from hypothesis import HealthCheck, settings

import ecsarcade

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_configure(config):
    """Hundreds of tests start the command, which is slow if Python is told to cache no bytecode."""
    if not hasattr(config, "workerinput"):
        compileall.compile_dir(ecsarcade.__path__[0], quiet=2)


def pytest_collection_finish():
    """Spare each garbage collection the tests themselves."""
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True)
def _own_data_folder(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("ECSARCADE_HOME", str(tmp_path_factory.mktemp("home")))


@pytest.fixture
def write(tmp_path):
    """Saves some YAML, and returns its path."""
    numbers = itertools.count()

    def write_(text, name=None):
        path = tmp_path / (name or f"content_{next(numbers)}.yaml")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        return path

    return write_


@pytest.fixture
def start(write):
    """Starts a simulation of some YAML."""
    started = []

    def start_(text, **options):
        started.append(ecsarcade.Simulation(ecsarcade.load(write(text)), **options))
        return started[-1]

    yield start_
    for sim in started:
        sim.close()


@pytest.fixture
def cli(capsys):
    """Runs the command in this process. Gives its exit code and all that it printed."""
    from ecsarcade.cli import main

    def run(*words):
        with pytest.raises(SystemExit) as stop:
            main([str(word) for word in words])
        printed = capsys.readouterr()
        return stop.value.code or 0, printed.out + printed.err

    return run
