import time

import pytest

from ecsarcade.cli.play import standard_add_ons
from ecsarcade.frontend.launcher import demo, trial
from ecsarcade.frontend.launcher import front_view as view
from ecsarcade.frontend.launcher.catalogue import list_entries
from ecsarcade.frontend.launcher.front import Launcher
from ecsarcade.frontend.launcher.settings import SettingsPage
from ecsarcade.frontend.shell.session import Session
from ecsarcade.frontend.viewer.scene import Viewer
from ecsarcade.loading import sources
from ecsarcade.storage import Score, games_folder


@pytest.fixture
def arcade(driver, write, text, tmp_path, monkeypatch):
    """Opens the launcher on small bundled games and on the user's, once all have loaded."""
    monkeypatch.setattr(sources, "CONTENT", tmp_path / "bundled")

    def open_(bundled=None, own=None):
        for name, more in (bundled or {"one": "", "two": ""}).items():
            write(text + more, f"bundled/{name}.yaml")
        for name, content in (own or {}).items():
            write(content, games_folder() / f"{name}.yaml")
        launcher = Launcher(driver.window, standard_add_ons)
        driver.window.push(launcher)
        settle(driver, launcher)
        return launcher

    return open_


def settle(driver, launcher):
    while any(entry.is_loading for entry in launcher.entries):
        driver.wait()
        time.sleep(0.01)
    driver.wait(10).screenshot()


def top(driver):
    return driver.window.scenes[-1]


def test_games_come_by_order_then_name_and_the_users_last(arcade, write):
    arcade({"a": "", "b": "order: 10", "c": "order: 2\ntitle: Sea"})
    write("order: 1", games_folder() / "mine.yaml")
    assert [entry.title for entry in list_entries(games_folder())] == ["Sea", "b", "a", "mine"]


def test_a_demo_follows_the_bot_and_starts_again_when_it_ends(arcade, driver):
    more = "bot: {level: second, hold: {right: true}}\nrules: [{on: after 1, do: {end: lost}}]"
    launcher = arcade({"one": more})
    shown = launcher.showroom.demos[launcher.selected]
    first = shown.sim
    assert first.state()["entities"][0]["position"][0] > 60
    driver.wait(130)
    assert first.world.status == "lost"
    assert (shown.sim.world.status, shown.sim.world.level.name) == ("playing", "second")


@pytest.mark.parametrize(
    ("choose", "pause", "up", "accept"),
    [("down", "escape", "up", "enter"), ("pad_stick_down", "pad_start", "pad_up", "pad_a")],
)
def test_leaving_a_game_returns_to_the_launcher(arcade, driver, choose, pause, up, accept):
    launcher = arcade()
    driver.press(choose, accept).wait(5)
    assert top(driver).game.name == "two"
    driver.press(pause, up, accept)
    assert top(driver) is launcher
    assert driver.wait(5).window.display.title == "ecsarcade"
    assert len(launcher.showroom.demos) == 2


def test_the_mouse_alone_reaches_the_last_of_many_games(arcade, driver):
    launcher = arcade({f"game{number}": "" for number in range(9)})
    for _ in range(9):
        if top(driver) is launcher:
            driver.click((100, view.LIST.bottom - 5)).wait(30)
    assert top(driver).game.name == "game8"


def test_the_buttons_open_settings_and_the_last_run_and_quit(arcade, driver):
    arcade()
    driver.click(view.BUTTONS[view.LAST_RUN].center)
    assert "Play a game first" in next(iter(driver.window.notices.shown))
    driver.click(view.BUTTONS[view.PLAY].center).wait(20).press("escape", "up", "enter")
    assert isinstance(top(driver.press("right", "enter")), Viewer)
    assert isinstance(top(driver.press("escape", "right", "right", "enter")), SettingsPage)
    assert driver.press("escape", "escape").window.scenes
    assert not driver.press("escape").window.scenes


def test_the_best_score_leaves_out_custom_runs(arcade, driver):
    launcher, scores = arcade(), driver.window.data.scores
    for table, score in (("easy", 5), ("hard", 9), ("custom", 99)):
        scores.add("one", table, Score(table, score))
    assert [launcher.best_score(entry) for entry in launcher.entries] == [Score("hard", 9), None]


def test_a_broken_game_shows_its_error_and_can_be_mended(arcade, driver, text, write):
    launcher = arcade(own={"mine": text.replace("lifetime", "lifetim")})
    shown = view.trouble_text(launcher.entries[-1])
    assert shown.startswith("mine.yaml:19:5: error:")
    assert "did you mean 'lifetime'" in shown
    assert len(launcher.showroom.demos) == 2
    driver.press("up").screenshot()
    write(text, games_folder() / "mine.yaml")
    settle(driver.press("enter"), launcher)
    assert isinstance(top(driver.press("enter")), Session)


def test_a_game_that_outlasts_its_trial_gets_no_demo_but_can_be_played(
    arcade, driver, text, monkeypatch
):
    monkeypatch.setattr(trial, "MOST_SECONDS", 0)
    launcher = arcade(own={"slow": text})
    assert "did not get going" in view.trouble_text(launcher.entries[-1])
    assert launcher.entries[-1] not in launcher.showroom.demos
    assert top(driver.press("up", "enter")).game.name == "slow"


def test_a_demo_that_fails_later_stops_alone(arcade, driver):
    launcher = arcade(
        {"a": "rules: [{on: after 1, do: {set: {game.score: 1 / (game.score * 0)}}}]", "b": ""}
    )
    driver.wait(70).screenshot()
    assert "zero" in view.trouble_text(launcher.entries[0])
    assert list(launcher.showroom.demos) == [launcher.entries[1]]


def test_a_demo_that_takes_too_long_is_stopped(game, monkeypatch):
    clock = iter(range(1000))
    monkeypatch.setattr(demo.time, "thread_time", lambda: next(clock) * 0.4)
    slow = demo.Demo(game)
    slow.step()
    with pytest.raises(demo.TooSlowError):
        for _ in range(3):
            slow.step()
    slow.close()
