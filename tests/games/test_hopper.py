"""Every course of Pond Hopper can be won. A scenario has the bot win the meadow."""

import pytest

import ecsarcade
from ecsarcade.frontend.shell.driver import Driver
from tests.games.hopper_runs.moves import has_slack, is_leap, make, recorded_wins
from tests.support import of_type, step

COURSES = [f"course_{number}" for number in range(2, 11)]


@pytest.fixture(scope="module")
def game():
    return ecsarcade.load("hopper")


def test_the_courses_follow_the_meadow(game):
    assert list(game.levels) == ["meadow", *COURSES]
    assert not game.warnings


def test_the_first_course_after_it_is_won(game):
    with ecsarcade.Simulation(game, level="course_2") as sim:
        footings = [make(sim, move) for move in recorded_wins()["course_2"]]
    assert "hurt" not in footings and footings[-1] == "home"


@pytest.mark.long
@pytest.mark.parametrize("level", COURSES)
def test_a_course_is_won_unhurt_and_each_leap_may_be_early_or_late(game, level):
    advice = f"plan it again: python -m tests.games.hopper_runs {level}"
    with ecsarcade.Simulation(game, level=level) as sim:
        footing = None
        for move in recorded_wins()[level]:
            before = sim.snapshot() if is_leap(move, footing) else None
            footing = make(sim, move)
            assert footing != "hurt", advice
            if before:
                after = sim.snapshot()
                assert has_slack(sim, before, move), advice
                sim.restore(after)
        assert footing == "home", advice
        flags = [flag["state"] for flag in of_type(sim, "flagpole")]
        assert len(flags) >= 2 and set(flags) == {"reached"}
        state = step(sim, 181).state()
    following = dict(zip(COURSES, [*COURSES[1:], "won"], strict=True))[level]
    assert following in (state["level"], state["status"])


@pytest.mark.long
def test_the_course_select_names_each_course_as_its_file_does(game, tmp_path):
    driver = Driver(tmp_path)
    try:
        driver.play(game)
        driver.press("down")
        driver.press("enter")
        cards = driver.session.screen.state()["level_vars"]["cards"]
    finally:
        driver.window.quit()
    for number, (level, card) in enumerate(zip(game.levels, cards, strict=True), 1):
        with ecsarcade.Simulation(game, level=level) as sim:
            own = sim.state()["level_vars"]
        assert (own["course"], own["title"]) == (number, card["title"])
        assert own["scenery"] == card["scenery"]
