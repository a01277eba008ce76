"""The host for web pages, driven as a page drives it, on this Python."""

import json
import subprocess
import sys
from contextlib import ExitStack

import pytest

import ecsarcade
from ecsarcade.export.archives import engine_files
from ecsarcade.export.pack import pack
from ecsarcade.frontend import keyboard
from ecsarcade.frontend.browser.host import PageHost
from ecsarcade.frontend.launcher.rebinding import RebindingPage
from ecsarcade.storage.content_hash import content_hash
from ecsarcade.storage.replays import open_replay, placeholder_note, read_replay

GAME = """
title: Demo
size: [200, 100]
vars: {score: 0}
saved: {shots: 0}
screens:
  title: {accept: {go: next}}
rules:
  - {on: press p1_fire, do: {add: {game.score: 10, saved.shots: 1}}}
  - {on: press p1_down, do: {end: lost}}
"""


class Store(dict):
    lasts, is_full = True, False
    read, remove = dict.get, dict.pop

    def write(self, name, text):
        self.update({} if self.is_full else {name: text})
        return not self.is_full


class Tab(PageHost):
    def __init__(self, path, store):
        self.fullscreen_asked = []
        super().__init__(str(path), store, None, self.fullscreen_asked.append, "", None)
        self.play()

    def send(self, *events, ticks=2):
        self.status = json.loads(self.frame(ticks / 60 + 1e-9, json.dumps(events)))
        return self

    def press(self, *keys):
        for key in keys:
            self.send(["key", key, True, key if len(key) == 1 else ""], ["key", key, False])
        return self

    def lose(self):
        self.press("enter", "space", "down")
        for _ in range(7):
            self.send(ticks=5)
        return self.press("enter")

    @property
    def vars(self):
        world = self.window.scenes[0].run.sim.world
        return {**world.game_vars, **world.saved_vars}


@pytest.fixture
def store():
    return Store()


@pytest.fixture
def new_tab(write, store, monkeypatch):
    monkeypatch.setattr(keyboard, "layout", None)
    path = write(GAME, "demo.yaml")
    with ExitStack() as windows:

        def new(game=path):
            tab = Tab(game, store)
            windows.enter_context(tab.window)
            return tab.send()

        yield new


def names(store):
    return [row["name"] for row in json.loads(store["scores.json"])["games"]["demo"][""]]


def test_the_status_follows_the_game(new_tab):
    tab = new_tab()
    assert (tab.status["mode"], tab.status["screen"]) == ("menu", "title")
    assert not tab.status["hasReplay"]
    assert tab.status["size"] == [600, 300]
    assert tab.press("enter").status["mode"] == "playing"
    assert tab.send(["interrupt"]).status["screen"] == "pause"
    assert tab.status["hasReplay"]
    assert new_tab().lose().status["mode"] == "text"


def test_a_scores_replay_and_a_run_put_aside_outlast_the_page(new_tab, store):
    new_tab().lose().press("a", "enter")
    new_tab().press("enter", "space", "space", "escape", "k")
    assert all(len(text) < 2000 for text in store.values())
    tab = new_tab().press("c").send()
    assert (tab.status["screen"], tab.vars["score"]) == ("pause", 20)
    assert tab.press("down", "down", "enter", "v", "enter").status["mode"] == "watching"


def test_whoever_leaves_is_back_at_the_title(new_tab):
    tab = new_tab()
    first = tab.window.scenes[0]
    assert tab.press("escape").status["screen"] == "title"
    assert tab.window.scenes[0] is not first
    assert tab.press("enter", "space").vars["score"] == 10


def test_two_tabs_lose_none_of_each_others_scores(new_tab, store):
    one, other = new_tab().lose(), new_tab().lose()
    one.press("a", "enter")
    other.press("b", "enter")
    assert names(store) == ["A", "B"]


def test_leaving_the_page_keeps_a_score_with_no_name_and_saved_variables(new_tab, store):
    new_tab().lose().leave()
    assert names(store) == ["PLAYER 1"]
    tab = new_tab().press("enter", "space")
    tab.leave()
    assert new_tab().press("enter").vars["shots"] == 2


@pytest.mark.parametrize(
    ("trouble", "notice"),
    [({"is_full": True}, "storage is full"), ({"lasts": False}, "only until you leave")],
)
def test_play_goes_on_with_a_notice_when_nothing_can_be_kept(new_tab, store, trouble, notice):
    vars(store).update(trouble)
    tab = new_tab().lose().press("a", "enter")
    assert any(notice in text for text in tab.window.notices.shown)
    assert tab.window.data.scores.best("demo").name == "A"


def test_a_damaged_document_is_set_aside(new_tab, store):
    store["scores.json"] = "{oh"
    new_tab().lose().press("a", "enter")
    assert (store["scores.json.damaged-1"], names(store)) == ("{oh", ["A"])


def test_a_rebound_control_works_by_its_key_and_by_touch_and_outlasts_the_page(new_tab):
    tab = new_tab().press("enter", "escape", "tab")
    assert tab.status["size"] == [1064, 600]
    rows = [tab.press("up").window.scenes[-1].row for _ in range(3)]
    assert rows == ["back", "controls", "flash_and_shake"]  # with no renderer or server between
    tab.press("down", "enter")
    page = tab.window.scenes[-1]
    assert isinstance(page, RebindingPage)
    tab.press(*["down"] * [control.name for control in page.controls].index("fire"), "enter", "x")
    tab = new_tab().press("enter", "space")
    assert json.loads(tab.keys())["p1_fire"] == {"x": "X"}
    assert tab.vars["score"] == 0
    tab.press("x").send(["control", "p1_fire", True], ["control", "p1_fire", False])
    assert tab.vars["score"] == 20


def test_the_layout_is_learnt_from_presses_without_shift(new_tab):
    tab = new_tab().send(["key", "a", True, "q"], ["key", "a", False])
    tab.send(["key", "left_shift", True], ["key", "slash", True, "?"])
    assert json.loads(tab.keys())["p1_left"]["a"] == "Q"
    assert keyboard.caption("slash") == "/"


def test_a_gamepad_plays_and_pauses_when_it_is_unplugged(new_tab):
    tab = new_tab().press("enter").send(["plug", 3, "a pad"], ["pad", 3, "a", True])
    assert tab.vars["score"] == 10
    assert tab.send(["unplug", 3]).status["screen"] == "pause"


def test_full_screen_is_as_the_page_says(new_tab):
    tab = new_tab().press("f11", "f11").send(["fullscreen", True]).press("f11")
    assert tab.fullscreen_asked == [True, True, False]


def test_a_replay_verifies_and_can_be_watched_in_its_own_game_only(new_tab, write, tmp_path, cli):
    file = tmp_path / "run.replay"
    assert new_tab().replay() is None
    file.write_bytes(new_tab().lose().press("a", "enter", "enter").replay())
    assert cli("replay", file, "--verify")[1].startswith("ok: 4 ticks")
    tab = new_tab()
    tab.watch(str(file))
    assert tab.send().status["mode"] == "watching"
    assert not tab.window.notices.shown
    changed = new_tab(write(GAME.replace("10", "20"), "later/demo.yaml"))
    changed.watch(str(file))
    assert "has changed" in "".join(changed.window.notices.shown)
    with pytest.raises(ecsarcade.ContentError, match="not a replay of Demo"):
        new_tab(write(GAME, "other.yaml")).watch(str(file))


def test_a_game_with_a_mod_is_the_servers_game_and_saves(new_tab, write, tmp_path):
    game = ecsarcade.load(write(GAME, "demo.yaml"), [write("vars: {score: 5}")])
    (tmp_path / "game.zip").write_bytes(pack(game))
    tab = new_tab(tmp_path / "game.zip").press("enter", "space")
    tab.leave()
    (tmp_path / "run.replay").write_bytes(tab.replay())
    assert read_replay(tmp_path / "run.replay").origin.content_hash == content_hash(game)
    assert new_tab(tmp_path / "game.zip").press("enter").vars == {"score": 5, "shots": 1}


def test_a_replay_of_a_bundled_game_finds_its_pictures_on_the_desktop(
    new_tab, tmp_path, monkeypatch
):
    (tmp_path / "game.zip").write_bytes(pack(ecsarcade.load("snake"), with_scenarios=False))
    tab = new_tab(tmp_path / "game.zip")
    while tab.press("enter").status["mode"] != "playing":
        pass
    (tmp_path / "run.replay").write_bytes(tab.send().replay())
    monkeypatch.setenv("ECSARCADE_HOME", str(tmp_path / "another machine"))
    playback, _ = open_replay(tmp_path / "run.replay")
    assert playback.game.vocabulary.assets
    assert placeholder_note(playback.game) is None


def test_the_page_imports_only_what_it_is_given(tmp_path):
    """Typer, Rich and the like are not in the page, nor is the command line."""
    for name, content in engine_files().items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    script = """
import sys
import numpy, pygame, pymunk.batch, yaml
before = set(sys.modules)
import ecsarcade.frontend.browser.host as host
assert host.__file__.startswith(sys.argv[1])
print(*{name.partition(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)
"""
    command = [sys.executable, "-B", "-c", script, str(tmp_path)]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.stderr == ""
    packages = {name for name in done.stdout.splitlines()[-1].split() if name[0] != "_"}
    assert packages - {"numpy"} == {"ecsarcade", "esper", "webcolors"}
