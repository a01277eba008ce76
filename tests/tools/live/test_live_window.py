"""`play --watch` and the inspector, through the window."""

import time

import pygame
import pytest

import ecsarcade
from ecsarcade.frontend.debug_draw import CONTACT, SHAPE, VELOCITY
from ecsarcade.frontend.recording import Recording
from ecsarcade.frontend.shell.driver import Driver
from ecsarcade.frontend.shell.run import Start
from ecsarcade.storage.replays import last_replay, open_replay
from ecsarcade.tools.live.hot_reload import HotReload
from ecsarcade.tools.live.inspector import Inspector
from ecsarcade.tools.live.rerun import Rerun
from tests.assets import GLYPHS, aseprite_export, save_font
from tests.support import of_type, one, var

GAME = """
size: [400, 300]
vars: {score: 5, share: 1}
entities:
  hero:
    vars: {hp: 3}
    shape: {box: [20, 20]}
    look: red
    states: {calm: {}}
    rules:
      - {on: hold right, do: {add: {self.x: 1}}}
      - {on: press fire, do: {add: {game.score: 1 / (game.share - 1)}}}
      - {on: touch ball, do: {add: {self.hp: -1}}}
  ball: {shape: {circle: 8}, velocity: [60, 0]}
  needy: {gravity: self.owner.x}
levels:
  main: {place: [{type: hero, at: [300, 150]}]}
"""
HERO = (600, 300)  # in the window


class Desk(Driver):
    def __init__(self, folder, game, mods=(), start=None):
        super().__init__(folder)
        self.inspector, self.rerun, self.watch = Inspector(), Rerun(), HotReload()
        add_ons = [Recording(), self.inspector, self.rerun, self.watch]
        self.play(ecsarcade.load(game, mods), start, add_ons)

    @property
    def sim(self):
        return self.session.run.sim

    def until(self, happened, nudge=lambda: None):
        """`nudge` saves, and does so again in case the watcher had not yet begun."""
        for attempt in range(2000):
            if attempt % 200 == 0:
                nudge()
            if happened():
                return
            time.sleep(0.005)
            self.wait()
        pytest.fail("it never happened")

    def save(self, path, text):
        """As editors do: to another file, which then replaces it."""

        def replace():
            path.with_suffix(".swap").write_bytes(text.encode() if type(text) is str else text)
            path.with_suffix(".swap").replace(path)

        before = self.session.game, self.watch.error
        self.until(lambda: (self.session.game, self.watch.error) != before, replace)

    def shows(self, color):
        mask = pygame.mask.from_threshold(self.screenshot(), pygame.Color(color), (1, 1, 1, 255))
        return mask.count()

    def panel(self):
        return [line.text.strip() for line in self.inspector.lines]


@pytest.fixture
def open_desk(tmp_path):
    opened = []

    def open_(game, mods=()):
        opened.append(Desk(tmp_path / "data", game, mods))
        return opened[-1]

    yield open_
    for desk in opened:
        desk.window.quit()


@pytest.fixture
def path(write):
    return write(GAME, "game/game.yaml")


@pytest.fixture
def desk(open_desk, path):
    return open_desk(path.parent)


@pytest.mark.parametrize("is_folder", [True, False])
def test_a_save_shows_in_the_running_game(open_desk, path, is_folder):
    desk = open_desk(path.parent if is_folder else path).hold("right").wait(10).release("right")
    desk.save(path, GAME.replace("look: red", "look: blue"))
    assert (desk.shows("blue"), desk.shows("red")) == (40 * 40, 0)
    assert one(desk.sim, "hero")["position"] == [310, 150]


def test_new_and_deleted_files_of_a_mod_count(open_desk, path, write):
    mod = write("vars: {a: 1}", "mod/first.yaml").parent
    desk = open_desk(path.parent, [mod])
    desk.save(mod / "second.yaml", "entities: {hero: {look: blue}}")
    assert desk.shows("blue")
    desk.until(lambda: desk.shows("red"), lambda: (mod / "second.yaml").unlink(missing_ok=True))


def test_a_font_may_come_late_and_be_saved_anew(desk, path, tmp_path):
    lettered = GAME.replace("look: red", "look: {text: I, font: mine, size: 8, color: red}")
    desk.save(path, lettered + "fonts: {mine: mine.ttf}")
    assert desk.watch.error
    for width in 1, 3:
        font = save_font(tmp_path / "draft.ttf", GLYPHS | {"I": ("I", 4, [(0, 0, width, 6)])})
        desk.save(path.parent / "mine.ttf", font.read_bytes())
        assert desk.shows("red") == 2 * width * 12


def test_a_saved_aseprite_export_shows(desk, path):
    aseprite_export(path.parent, [{"name": "stand", "from": 0, "to": 0}])
    desk.save(
        path, GAME.replace("look: red", "look: {sprite: {file: crab.json}, animation: stand}")
    )
    assert desk.shows("red") == 16
    data = path.parent / "crab.json"
    desk.save(
        data, data.read_text().replace('"from": 0', '"from": 2').replace('"to": 0', '"to": 2')
    )
    assert (desk.shows("blue"), desk.shows("red")) == (16, 0)


def test_a_picture_may_come_late_and_be_painted_anew(desk, path, tmp_path):
    def picture(color):
        surface = pygame.Surface((8, 8))
        surface.fill(color)
        pygame.image.save(surface, tmp_path / "draft.png")
        return (tmp_path / "draft.png").read_bytes()

    desk.save(path, GAME.replace("look: red", "look: {sprite: {file: hero.png}}"))
    assert "there is no file 'hero.png'" in str(desk.watch.error)
    for color in ("green", "blue"):
        desk.save(path.with_name("hero.png"), picture(color))
        assert desk.shows(color)


def test_a_broken_save_is_shown_while_the_last_good_version_runs(desk, path):
    clear = desk.screenshot().get_at((2, 2))
    desk.save(path, GAME.replace("look: red", "lok: red"))
    assert "game.yaml:8:5: error: unknown component 'lok'" in str(desk.watch.error)
    assert desk.screenshot().get_at((2, 2)) != clear
    assert one(desk.hold("right").wait(5).sim, "hero")["position"] == [305, 150]
    desk.save(path, GAME)
    assert desk.screenshot().get_at((2, 2)) == clear


def test_a_good_save_resumes_after_a_mistake_in_play(desk, path):
    desk.hold("right").wait(10).release("right").press("space")
    assert "division by zero" in str(desk.session.error)
    desk.save(path, GAME.replace("share: 1", "share: 2"))
    assert var(desk.press("space").sim, "score") == 6
    assert one(desk.sim, "hero")["position"] == [310, 150]


def test_a_level_file_of_ones_own_is_watched(tmp_path, path, write):
    text = "place: [{type: hero, at: [50, 50]}]"
    level = write(text, "elsewhere/mine.yaml")
    desk = Desk(tmp_path / "data", path.parent, start=Start(0, level))
    desk.save(level, text.replace("50, 50", "70, 50"))
    assert one(desk.sim, "hero")["position"] == [70, 50]
    desk.window.quit()


@pytest.mark.parametrize(("key", "screen"), [("escape", "pause"), ("left", "game_over")])
def test_a_screen_over_the_run_stays_through_a_save(open_desk, path, key, screen):
    text = GAME + "rules: [{on: press left, do: {end: lost}}]"
    path.write_text(text, encoding="utf-8")
    desk = open_desk(path.parent).press(key)
    desk.save(path, text.replace("share", "part"))
    assert (desk.screen, desk.session.error, var(desk.sim, "part")) == (screen, None, 1)


def test_f5_shows_the_same_moment_with_the_new_numbers_and_waits_there(desk, path):
    desk.hold("right").wait(10).release("right")
    desk.save(path, GAME.replace("self.x: 1", "self.x: -3"))
    tick = desk.sim.world.tick
    desk.press("f5").until(lambda: desk.rerun.status.startswith("Replayed"))
    assert (one(desk.wait(5).sim, "hero")["position"], desk.sim.world.tick) == ([270, 150], tick)
    assert one(desk.hold("right").wait(2).sim, "hero")["position"] == [264, 150]


def test_the_replay_of_an_altered_run_stops_at_the_change_and_its_score_is_kept_apart(desk):
    desk.wait(70).press("f1").point((100, 100))
    tick = desk.sim.world.tick
    desk.press("mouse_right").wait(70).window.quit()
    playback, _ = open_replay(last_replay())
    assert (playback.replay.ticks, playback.verify()) == (tick, True)
    assert list(desk.window.data.scores.tables("game")) == ["custom"]


@pytest.mark.parametrize(("keys", "table"), [((), ""), (("f6",), "custom"), (("f4",), "custom")])
def test_looking_is_fair_play_but_slowing_down_is_not(desk, keys, table):
    desk.press("f1", *keys).click(HERO).wait(10).window.quit()
    assert list(desk.window.data.scores.tables("game")) == [table]


def test_a_click_shows_an_entity_as_it_changes(desk):
    desk.press("f1").click(HERO)
    wanted = {"hero #1", "state: calm", "hp: 3", "shape: {box: [20, 20]}", "score: 5"}
    assert wanted <= set(desk.panel())
    assert "position: [304, 150]" in desk.hold("right").wait(4).panel()
    assert "hero #1" not in desk.click((700, 50)).panel()


def test_pause_step_and_slow_motion(desk):
    def ticks_in(ticks, *keys):
        before = desk.sim.world.tick
        return desk.press(*keys).wait(ticks).sim.world.tick - before

    assert ticks_in(8, "f2") == 10  # it is not open
    desk.press("f1")
    assert [ticks_in(8, key) for key in ("f2", "f4", "f6", "f1")] == [0, 1, 5, 10]


def test_shapes_velocities_and_contacts_are_drawn(desk):
    assert not desk.shows(SHAPE)
    desk.press("f1").point((520, 300)).press("mouse_right")
    assert (bool(desk.shows(SHAPE)), bool(desk.shows(VELOCITY))) == (True, True)
    assert not desk.shows(CONTACT)
    assert desk.wait(25).shows(CONTACT)


def test_any_type_is_spawned_where_the_mouse_points_through_the_camera(open_desk, write):
    far = GAME.replace("[300, 150]", "[1000, 150]")
    desk = open_desk(write(far + "field: [0, 0, 2000, 300]\ncamera: {follow: hero}"))
    desk.press("f1", "f2", "f7").screenshot()
    desk.click(desk.inspector.chooser.cells["hero"].center).point((600, 100)).press("mouse_right")
    assert of_type(desk.sim, "hero")[1]["position"] == [1100, 50]


def test_a_type_that_needs_an_owner_is_refused_and_play_goes_on(desk):
    desk.press("f1").point(HERO).send(pygame.MOUSEWHEEL, y=1).press("mouse_right")
    assert any("Cannot spawn needy" in notice for notice in desk.window.notices.shown)
    assert (desk.session.is_playing, of_type(desk.sim, "needy")) == (True, [])


def test_a_broken_save_takes_back_the_notice_of_the_good_one_before_it(desk, path):
    desk.save(path, GAME.replace("look: red", "look: blue"))
    assert f"Applied {path.name}" in desk.window.notices.shown
    desk.save(path, GAME.replace("look: red", "look: bleu"))
    assert f"Applied {path.name}" not in desk.window.notices.shown
