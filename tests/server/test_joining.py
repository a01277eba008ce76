"""A run that a second player joins in the window is proved, and enters the table for two."""

import pytest

import ecsarcade
from ecsarcade.frontend.recording import Recording
from ecsarcade.frontend.shell.driver import Driver
from ecsarcade.frontend.shell.run import Start
from ecsarcade.simulation.replay_format import Encoder


@pytest.mark.long
def test_both_scores_of_a_joined_run_are_entered(serve, tmp_path):
    game = ecsarcade.load("pang")
    driver = Driver(tmp_path).play(game, Start(0, "stage_1"), [Recording(None)])
    driver.wait(90).press("space", "right_ctrl")
    run = driver.session.run
    scores = run.sim.world.game_vars
    while driver.screen is None and not (scores["score"] and scores["score2"]):
        driver.press("right_ctrl" if scores["score"] else "space")
    upload = Encoder().encode(run.recorder.replay)
    entries = serve(game).enter(upload, "ANN", "BO", game="pang")
    assert {(each["seat"], each["table"], each["score"]) for each in entries} == {
        (1, "NORMAL 2P", scores["score"]),
        (2, "NORMAL 2P", scores["score2"]),
    }
