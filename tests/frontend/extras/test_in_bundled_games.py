"""Continues and medals, where a bundled game has to ask for something."""

import ecsarcade
from ecsarcade.frontend.extras import extras
from ecsarcade.frontend.shell.recorder import RunRecorder
from tests.frontend.extras.conftest import Player


def opened(game, folder):
    return Player(folder).play(ecsarcade.load(game), None, [RunRecorder(), *extras()])


def test_a_continue_in_pang_stays_in_the_place_that_was_reached(tmp_path):
    player = opened("pang", tmp_path).press("enter", "enter", "enter").wait(120)
    first = player.world.game_vars["scenery"]
    for _ in range(4):  # sizes
        player.world.destroy(player.world.of_kind("ball").entities)
        player.wait()
    player.wait(200).world.game_vars["lives"] = 1.0
    player.world.level_vars["time"] = 1.0
    player.wait(400).press("c")
    assert player.world.level.name == "stage_2"
    assert player.world.game_vars["scenery"] == (first + 1) % 25


def test_lost_rounds_of_snake_earn_no_medal_and_no_continue(tmp_path):
    player = opened("snake", tmp_path).press("enter", "up", "enter")
    while player.screen is None:
        player.wait(60)
    assert player.world.game_vars["wins"] == (0, 3)
    assert player.window.data.progress.levels("snake") == {}
    assert list(player.wait(60).offers()) == ["TRY AGAIN", "REWIND"]
