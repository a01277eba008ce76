"""A second player who joins a run of Pang, and the tables that runs enter."""

import pytest

import ecsarcade
from ecsarcade.frontend.shell.driver import Driver
from ecsarcade.frontend.shell.run import Start
from ecsarcade.storage import Score, UserData
from tests.support import sampled, var


@pytest.fixture(scope="module")
def game():
    return ecsarcade.load("pang")


def begun(game, folder, level="stage_1", **variables):
    driver = Driver(folder).play(game, Start(0, level))
    driver.session.flow.play(Start(0, level, variables))
    # The first gamepad to be heard of takes seat 1.
    return driver.press("pad_x", pad=0).press("pad_x", pad=1)


def tap(driver, words):
    """`pad_a@2` is on the second gamepad."""
    for word in words.split():
        name, _, seat = word.partition("@")
        driver.press(name, pad=int(seat or 1) - 1)
    return driver.session.run.sim


@pytest.mark.parametrize(
    "presses",
    sampled(
        [
            "a space right_ctrl",
            "mouse_left right_shift",
            "pad_a right_ctrl",
            "left space pad_a@2",
            "d pad_a@2",
            "pad_a pad_a@2",
            "left right_ctrl pad_a@2",
            "right_ctrl a space right_ctrl",
        ],
        3,
    ),
)
def test_fire_on_what_the_first_player_leaves_free_joins(game, tmp_path, presses):
    driver, (*before, last) = begun(game, tmp_path), presses.split()
    assert tap(driver, " ".join(before)).world.of_kind("player").count == 1
    assert tap(driver, last).world.of_kind("player2").count == 1


@pytest.mark.parametrize(
    "presses",
    sampled(
        [
            "right_ctrl right_ctrl",
            "left right_ctrl right right_shift",
            "a right_ctrl d right_ctrl",
            "left space right_shift",
            "pad_a@2 pad_left@2 pad_a@2",
            "space pad_left@2 pad_a@2",
            "a space pad_a",
        ],
        3,
    ),
)
def test_one_player_joins_no_second_by_accident(game, tmp_path, presses):
    sim = tap(begun(game, tmp_path), presses)
    assert (sim.world.of_kind("player").count, var(sim, "players")) == (1, 0)


def test_seat_2_s_inputs_work_the_first_player_until_a_second_joins(game, tmp_path):
    driver = begun(game, tmp_path).wait(90)
    sim = tap(driver, "right_ctrl")
    assert [shot.owner.type for shot in sim.world.of_kind("shot").entities] == ["player"]
    first, second = tap(driver, "space right_ctrl").world.of_kind("player").entities
    driver.hold("right").hold("a").wait(20)
    assert first.position[0] < 270 and second.position[0] > 306


def finished(driver, **scores):
    driver.session.run.sim.world.game_vars.update(scores)
    driver.session.flow.finish()
    driver.session.flow.scores.enter_unnamed()


def test_runs_for_one_and_for_two_have_tables_apart_and_old_scores_stay(game, tmp_path):
    UserData(tmp_path).scores.add("pang", "NORMAL", Score("OLD", 900, "STAGE 4"))
    alone = begun(game, tmp_path, "stage_3")
    alone.session.run.sim.world.next_level = "next"
    finished(alone.wait(), score=100.0)
    finished(begun(game, tmp_path, players=2), score=200.0)
    joined = begun(game, tmp_path, "stage_7")
    tap(joined, "space right_ctrl")
    finished(joined, score=300.0, score2=400.0)
    endless = begun(game, tmp_path, "endless")
    tap(endless, "space right_ctrl")
    finished(endless, score=500.0)

    scores = UserData(tmp_path).scores
    tables = {
        name: [(row.score, row.detail) for row in scores.table("pang", name)]
        for name in scores.tables("pang")
    }
    assert tables == {
        "NORMAL": [(900, "STAGE 4"), (100, "STAGE 3→4")],
        "NORMAL 2P": [(400, "STAGE 7→7"), (300, "STAGE 7→7"), (200, "STAGE 1→1")],
        "ENDLESS NORMAL 2P": [(500, "WAVE 1")],
    }
    alone.session.flow.show("scores")
    assert {"OLD", "STAGE 3→4"} <= alone.texts().keys()
