"""Zips in the games folder, and dropped on the launcher."""

import time
from pathlib import Path

import pygame
import pytest

from ecsarcade.frontend.launcher.front import Launcher
from ecsarcade.frontend.launcher.front_view import trouble_text
from ecsarcade.frontend.shell.driver import Driver
from ecsarcade.frontend.widgets import SIZE
from ecsarcade.loading import sources
from ecsarcade.storage import data_folder, games_folder
from tests.packs.games import files_of, make_zip


class Arcade(Driver):
    def __init__(self):
        super().__init__(data_folder(), SIZE)
        self.launcher = Launcher(self.window, list)
        self.window.push(self.launcher)

    def drop(self, path):
        """Gives the notice."""
        self.send(pygame.DROPFILE, file=str(Path(path).absolute()))
        return list(self.window.notices.shown)[-1]

    def settle(self):
        while any(entry.is_loading for entry in self.launcher.entries):
            self.wait(), time.sleep(0.01)
        return self.wait(3)


@pytest.fixture
def open_arcade(write, monkeypatch):
    monkeypatch.setattr(sources, "CONTENT", write("title: Bundled", "content/one.yaml").parent)
    opened = []
    yield lambda: opened.append(Arcade()) or opened[-1]
    for arcade in opened:
        arcade.window.quit()


def test_a_dropped_zip_is_kept_selected_and_played(open_arcade, game, export):
    arcade = open_arcade()
    assert arcade.drop(export(game)) == "Added my.zip to your games"
    Path("my.zip").unlink()
    arcade.settle().press("enter")
    assert arcade.window.scenes[-1].game.title == "Crab Walk"
    assert [entry.name for entry in open_arcade().launcher.entries] == ["one", "my"]


def test_a_drop_replaces_no_game_and_adds_none_twice(open_arcade, game, mod, export, write):
    write("title: Mine", games_folder() / "MY.yaml")
    arcade = open_arcade()
    first = export(game).read_bytes()
    assert arcade.drop("my.zip") == "Added my-2.zip to your games"
    assert arcade.drop(export(game, mod)) == "Added my-3.zip to your games"
    assert arcade.drop(export(game)) == "my-2.zip is among your games already"
    assert arcade.launcher.selected.path.read_bytes() == first
    assert list(files_of(games_folder())) == ["MY.yaml", "my-2.zip", "my-3.zip"]


def test_a_bad_drop_gets_a_notice_and_is_not_kept(open_arcade, game):
    arcade = open_arcade()
    assert arcade.drop(make_zip("a.zip", {"../x": ""})) == "a.zip: '../x' reaches outside the zip"
    assert "there is no game in this zip" in arcade.drop(make_zip("a.zip", {"x.png": ""}))
    assert arcade.drop(game) == "'crabs' is not a zip. Drop a game's .zip file here"
    assert len(arcade.launcher.entries) == 1 and not games_folder().exists()


@pytest.mark.long
def test_a_listed_zip_shows_its_mistake(open_arcade):
    games_folder().mkdir()
    make_zip(games_folder() / "gift.zip", {"game.yaml": "\ntitel: Gift"})
    entry = open_arcade().settle().launcher.entries[-1]
    assert trouble_text(entry).startswith(f"{Path('gift.zip/game.yaml')}:2:1: error")
