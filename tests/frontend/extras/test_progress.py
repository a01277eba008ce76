"""Medals, best times and the menus' choices outlast a sitting."""

import json
import shutil
from pathlib import Path

import pytest

from ecsarcade.frontend.shell.run import Start
from ecsarcade.storage import UserData
from tests.frontend.extras.conftest import GAME
from tests.support import problems


def test_the_best_medal_and_the_best_time_are_kept_each_by_itself(sitting):
    player = sitting().press("enter").wait(116).press("down", "up")
    assert "Silver medal · 0:02.0, your best" in player.notices
    player.press("down", "down").wait(100)
    assert {"ONE 2 2.0", "TWO 0"} <= sitting().texts().keys()
    player = sitting().press("enter").wait(178).press("up")
    assert "Gold medal · 0:03.0, best 0:02.0" in player.notices
    assert {"ONE 3 2.0", "[GOLD · 0:02.0] []"} <= sitting().texts().keys()


def test_winning_clears_the_last_level_and_going_back_clears_none(sitting):
    player = sitting().press("down", "enter", "up", "up")
    assert set(player.window.data.progress.levels("steps")) == {"two", "three"}
    backward = GAME.replace("{level: next}", "{level: one}").replace("Steps", "Back")
    player = sitting(backward).press("enter", "up", "up")
    assert "one" not in player.window.data.progress.levels("steps")


def test_with_no_lives_a_restart_of_the_level_costs_the_gold(sitting):
    game = GAME.replace("lives: lives, ", "").replace("{add: {game.lives: -1}}", "{level: restart}")
    assert sitting(game).press("enter", "down", "down", "down", "up").notices == ""
    assert any(text.startswith("ONE 1") for text in sitting(game).texts())


def test_a_run_with_given_variables_earns_nothing(sitting):
    sitting(start=Start(vars={"lives": 9.0})).press("enter", "up")
    assert "ONE 0 0.0" in sitting().texts()


def test_menus_start_as_they_stood_but_purchases_do_not_pile_up(sitting):
    player = sitting().press("down", "down", "right", "down", "enter", "up", "up", "enter")
    assert (player.world.level.name, player.world.game_vars["lives"]) == ("two", 4)
    player = sitting()
    assert "PACE 2" in player.texts()
    variables = player.press("enter").world.game_vars
    assert (player.world.level.name, variables["bonus"], variables["lives"]) == ("two", 20, 3)
    player = sitting(GAME.replace("values: [1, 2]", "values: [1, 3]"))
    assert ("PACE 1" in player.texts(), player.press("enter").world.level.name) == (True, "one")


@pytest.mark.parametrize(
    "own",
    [
        [],
        {"levels": {"one": {"medal": 4, "ticks": 5}}},
        {"levels": {"one": {"medal": 1}}},
        {"choices": {"fingerprint": "", "entries": {"title": -1}, "options": {}}},
        {"aside": "x"},
    ],
)
def test_a_damaged_file_is_set_aside_and_play_goes_on(sitting, tmp_path, own):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/progress.json").write_text(json.dumps({"games": {"steps": own}}))
    player = sitting().press("enter", "up")
    assert "It is kept as progress.damaged-1.json" in player.notices
    assert list(player.window.data.progress.levels("steps")) == ["one"]


def test_the_first_format_opens(tmp_path):
    shutil.copy(Path(__file__).parents[2] / "samples/progress-1.json", tmp_path / "progress.json")
    progress = UserData(tmp_path).progress
    assert progress.levels("pang") == {"stage_1": (3, 1510)}
    assert progress.choices("pang")[1:] == ({"title": 0, "difficulty": 3}, {"players": 2})
    assert progress.aside("pang") == ("aside-5c1e09b7a2d4", False)


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ("{lives: livs}", "did you mean 'lives'?"),
        ("{lives: hat}", "does not hold a number"),
        ("{keep: score}", "cannot keep 'score'"),
        ("{ghost: runer}", "did you mean 'runner'?"),
        ("{daily: onne}", "did you mean 'one'?"),
        ("{daily: next}", "a level's name"),
    ],
)
def test_a_slip_is_reported(write, written, message):
    game = "vars: {score: 0, lives: 3, hat: red}\nentities: {runner: {}}\nlevels: {one: {}}"
    ((line, _, found),) = problems(write(f"{game}\nprogress: {written}"))
    assert (line, message in found) == (4, True), found
