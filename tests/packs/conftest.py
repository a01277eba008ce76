from pathlib import Path

import pytest

from tests.packs.games import crab_game, red_mod


@pytest.fixture(autouse=True)
def unpacked(tmp_path, tmp_path_factory, monkeypatch):
    """Each test works in its own folder, and zips are unpacked into the one that this gives."""
    folder = tmp_path_factory.mktemp("unpacked")
    monkeypatch.setenv("ECSARCADE_UNPACKED", str(folder))
    monkeypatch.chdir(tmp_path)
    return folder


@pytest.fixture
def game(write):
    return crab_game(write)


@pytest.fixture
def mod(write):
    return red_mod(write)


@pytest.fixture
def export(cli):
    def export_(game, *mods, to="my.zip"):
        code, printed = cli("export", game, "--zip", to, *(f"--mod={mod}" for mod in mods))
        assert code == 0, printed
        return Path(to)

    return export_
