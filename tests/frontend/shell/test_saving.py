"""Saved variables, from one sitting to the next."""

import errno
import json
import os
import shutil
from pathlib import Path

import pytest

import ecsarcade
from ecsarcade.frontend.recording import Recording
from ecsarcade.frontend.shell.driver import Driver
from ecsarcade.frontend.shell.run import Start
from ecsarcade.frontend.shell.window import Window
from ecsarcade.schema import limits
from ecsarcade.storage import data_folder
from ecsarcade.storage.replays import last_replay, open_replay
from ecsarcade.tools.live.rerun import Rerun

GAME = """
saved: {plays: 0, best: [0, 0], hat: cap, loud: true}
rules:
  - {on: start, do: {add: {saved.plays: 1}}}
  - {on: press left, do: {add: {"saved.best[0]": 10}}}
  - {on: press right, do: {add: {"saved.best[1]": 1}}}
  - {on: press down, do: {end: lost}}
"""
SCREENS = """
screens:
  title:
    texts: [{text: "PLAYS {saved.plays}", at: [400, 50]}]
    menu:
      items:
        - {text: PLAY, do: {play: {}}}
        - {text: "LOUD {saved.loud}", option: saved.loud, values: [true, false]}
  game_over:
    rules: [{on: start, do: {set: {saved.hat: "'crown'"}}}]
    texts: ["BEST {saved.best[0]}"]
"""


@pytest.fixture
def file(tmp_path):
    (tmp_path / "data").mkdir(exist_ok=True)
    return tmp_path / "data" / "saved.json"


def stored(file):
    return json.loads(file.read_bytes())["games"]["demo"]


def store(file, **values):
    file.write_text(json.dumps({"format": 1, "games": {"demo": values}}))


def now(driver):
    return driver.session.run.sim.state()["saved"]


def notices(driver):
    return " ".join(driver.wait().window.notices.shown)


def test_they_last_through_runs_screens_and_sittings(play, file):
    first = play(GAME + SCREENS).press("down", "enter", "up", "enter", "a", "s")
    assert "BEST 10" in first.texts()
    first.window.quit()
    assert stored(file) == {"loud": False, "plays": 1, "best": [10, 0], "hat": "crown"}
    second = play(GAME + SCREENS)
    assert {"PLAYS 1", "LOUD false"} <= second.texts().keys()
    second.press("enter").session.restart()
    assert now(second) == {"plays": 3, "best": [10, 0], "hat": "crown", "loud": False}


def test_a_change_is_in_the_file_within_two_seconds_and_nothing_else_writes_it(play, file):
    play("saved: {plays: 0}").wait(130).window.quit()
    assert not file.exists()
    play(GAME).wait(5).press("a").wait(118)
    assert stored(file) == {"plays": 1, "best": [10, 0]}


def test_a_change_on_the_pause_screen_is_not_undone_by_the_run(play, file):
    pause = 'screens: {pause: {accept: [{set: {"saved.best[1]": 5}}, {go: resume}]}}'
    driver = play(GAME + pause).press("escape", "enter").wait_for_play().press("a")
    assert now(driver)["best"] == [10, 0]
    driver.window.quit()
    assert stored(file)["best"] == [10, 5]


def test_a_replay_and_a_rerun_start_from_the_run_s_copy(play, file):
    store(file, plays=7, best=[5, 5])
    driver = play(GAME, add_ons=[Recording(), Rerun()]).press("a").wait(70)
    assert now(driver.press("f5").wait(5))["best"] == [15, 5]
    driver.window.quit()
    store(file, plays=100)
    playback, warnings = open_replay(last_replay())
    assert playback.verify()
    assert (playback.sim.state()["saved"]["best"], warnings) == ([15, 5], [])
    assert stored(file) == {"plays": 100}


def test_what_has_no_window_neither_reads_nor_writes_them(write, cli):
    store(file := data_folder() / "saved.json", plays=7)
    _, printed = cli("run", write(GAME, "demo.yaml"), "--ticks", 200)
    assert "saved.plays = 1" in printed
    assert stored(file) == {"plays": 7}


@pytest.mark.parametrize(
    ("options", "plays"),
    [([], 9), (["--set", "saved.loud=false"], 7), (["--mod", "mod.yaml"], 7)],
)
def test_set_and_mods_keep_changes_for_the_sitting_only(
    write, cli, tmp_path, monkeypatch, options, plays
):
    def restart_and_quit(window):
        session = window.scenes[-1]
        session.restart()
        seen.append(session.run.sim.state()["saved"])

    seen = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Window, "run", restart_and_quit)
    store(file := data_folder() / "saved.json", plays=7)
    write("title: Modded", "mod.yaml")
    assert cli("play", write(GAME, "demo.yaml"), *options)[0] == 0
    assert (seen[0]["plays"], seen[0]["loud"]) == (9, "--set" not in options)
    assert stored(file) == {"plays": plays}


def test_practice_shows_on_its_own_screens_and_is_then_forgotten(play, file):
    driver = play(GAME + SCREENS).press("enter", "a")
    driver.session.set_score_apart()
    assert "BEST 20" in driver.press("a", "s").texts()
    driver.session.restart()
    assert (now(driver)["best"], now(driver)["hat"]) == ([10, 0], "cap")
    driver.press("d").window.quit()
    assert stored(file) == {"plays": 2, "best": [10, 1]}


def test_a_tick_that_fails_halfway_is_not_saved(play, file):
    broken = (
        "  - {on: press up, do: [{set: {saved.plays: 0}}, {set: {saved.plays: 1 / saved.plays}}]}"
    )
    driver = play(GAME + broken).wait(2).press("w")
    assert driver.session.error
    driver.window.quit()
    assert stored(file) == {"plays": 1}


def test_two_windows_each_add_their_own_changes(play, file):
    left, right = play(GAME), play(GAME.replace("hat: cap", "hat: cap, own: 0"))
    left.press("a", "escape")
    right.press("d", "escape")
    assert stored(file)["best"] == [10, 1]
    left.session.restart()
    assert now(left)["best"] == [10, 1]


def test_an_unknown_name_and_a_changed_type_stay_in_the_file(play, file):
    store(file, best=120, old={"a": [1]}, Hat="top")
    driver = play(GAME)
    assert now(driver)["best"] == [0, 0]
    assert "'saved.best' holds a list, so it cannot be 120. The default is used" in notices(driver)
    assert '"Hat" is not used. Did you mean "hat"?' in notices(driver)
    driver.press("a").window.quit()
    kept = {"best": 120, "old": {"a": [1]}, "Hat": "top"}
    assert stored(file) == kept | {"plays": 1, "best (list of numbers)": [10, 0]}
    assert now(play(GAME))["best"] == [10, 0]
    assert now(play("saved: {best: 0}")) == {"best": 120}


def test_a_list_of_other_items_is_a_changed_type_unless_the_game_made_it_so(play, file):
    store(file, best=["n/a", 3])
    driver = play(GAME).press("a")
    assert "in the list 'saved.best', expected a number, not 'n/a'" in notices(driver)
    driver.window.quit()
    assert (stored(file)["best"], now(play(GAME))["best"]) == (["n/a", 3], [10, 0])
    mixing = "saved: {log: [0]}\nrules: [{on: start, do: {append: {saved.log: true}}}]"
    play(mixing).window.quit()
    assert now(play(mixing))["log"] == [0, True, True]


@pytest.mark.parametrize(
    ("default", "path", "old", "cause"),
    [
        ("{runs: 0, time: 9}", "", {"runs": 4}, "a record in 'saved.best' has no field 'time'"),
        (
            "[{runs: 0, time: 9}]",
            "[0]",
            [{"runs": "x", "time": 1}],
            "'runs' in 'saved.best' should",
        ),
    ],
)
def test_a_record_lasts_and_other_fields_are_a_changed_type(play, file, default, path, old, cause):
    game = f"""
        saved: {{best: {default}}}
        rules: [{{on: start, do: {{add: {{"saved.best{path}.runs": 1}}}}}}]
    """
    store(file, best=old)
    driver = play(game)
    assert cause in notices(driver)
    driver.window.quit()
    best = now(play(game))["best"]
    assert (best[0] if path else best) == {"runs": 2, "time": 9}
    assert stored(file)["best"] == old


@pytest.mark.parametrize("text", ["NaN", "1e999", "9" * 400, '"7"', "null", "{}", "true"])
def test_a_value_that_no_number_variable_can_hold_costs_only_itself(play, file, text):
    file.write_text(f'{{"games": {{"demo": {{"plays": {text}, "hat": "top"}}}}}}')
    driver = play(GAME)
    assert (now(driver)["plays"], now(driver)["hat"]) == (1, "top")
    assert "saved.plays" in notices(driver)


@pytest.mark.parametrize("text", ['{"games": {"demo": {"plays": 3,}}}', '{"games": {"demo": 3}}'])
def test_a_damaged_file_is_set_aside(play, file, text):
    file.write_text(text)
    assert "saved.json is damaged" in notices(play(GAME).wait())
    assert file.with_name("saved.damaged-1.json").read_text() == text
    assert stored(file) == {"plays": 1}


def test_a_later_version_s_file_is_left_alone_and_told_of_once(play, file, capsys):
    file.write_text(text := '{"format": 2, "games": {"demo": {"plays": 3}}}')
    driver = play(GAME).wait(500).press("a")
    driver.session.restart()
    assert (now(driver)["plays"], file.read_text()) == (2, text)
    assert capsys.readouterr().err.count("saved.json is from a later version") == 1


def test_a_change_that_met_a_full_disk_goes_with_the_next(play, file, monkeypatch):
    def refuse(descriptor):
        raise OSError(errno.ENOSPC, "full")

    store(file, plays=7)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", refuse)
        driver = play(GAME).wait(2)
        assert "the disk is full" in notices(driver)
    assert stored(file) == {"plays": 7}
    driver.press("a", "escape")
    assert stored(file) == {"plays": 8, "best": [10, 0]}


@pytest.mark.parametrize(
    ("item", "message"), [("first(dot)", "holds an entity"), ("range(500)", "limit of 1,000 bytes")]
)
def test_what_cannot_be_saved_is_named(play, file, monkeypatch, item, message):
    monkeypatch.setattr(limits, "SAVED_BYTES", 1000)
    store(file, log=[1])
    driver = play(f"""
        saved: {{log: []}}
        entities: {{dot: }}
        rules: [{{on: start, do: [{{spawn: dot}}, {{append: {{saved.log: {item}}}}}]}}]
    """)
    assert message in notices(driver.wait())
    assert stored(file) == {"log": [1]}


def test_each_game_has_its_own(play, write, file):
    play(GAME).wait()
    other = Driver(file.parent).play(ecsarcade.load(write(GAME, "other.yaml")), Start(seed=1))
    assert now(other)["plays"] == 1
    other.window.quit()


def test_the_sample_of_format_1_opens(play, file):
    shutil.copy(Path(__file__).parents[2] / "samples" / "saved-1.json", file)
    driver = play(GAME)
    assert now(driver) == {"plays": 5, "best": [30, 2.5], "hat": "왕관", "loud": False}
    assert notices(driver) == ""
