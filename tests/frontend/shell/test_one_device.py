"""A player with only a mouse, or only a gamepad."""

import pytest

import ecsarcade
from ecsarcade import Simulation
from ecsarcade.frontend.shell.add_on import AddOn
from ecsarcade.frontend.shell.driver import Driver
from ecsarcade.storage.score_names import score_name

GAME = """
size: [800, 600]
grid: {cell: 20, size: [40, 30]}
vars: {score: 5}
controls:
  fire: Shoot at everything that moves
  bomb: {mouse: right}
mouse_steers: {kind: hero, by: %s}
entities:
  hero: {shape: {box: [20, 20]}, %s}
  ladder: {shape: {box: [40, 400]}, surface: {climbable: true}}
levels:
  one: {place: [{type: hero, at: [410, 590]}, {type: ladder, at: [200, 400]}]}
"""
WALKER = GAME % ("walking", "gravity: 900, edges: stop, walker: {speed: 300, climb_speed: 300}")


def hero(driver):
    return driver.session.run.sim.world.of_kind("hero").entities[0]


def held(driver):
    return driver.wait().session.run.sim.world.input.held


def test_the_mouse_steers_from_a_click_until_a_direction_is_pressed(play):
    driver = play(WALKER)
    assert not held(driver.point((700, 590)))
    assert hero(driver.click((700, 590)).wait(90)).position == pytest.approx((700, 590), abs=11)
    assert not held(driver.press("left").point((100, 590)))


def test_a_walker_takes_the_ladder_that_is_pointed_at_and_it_replays(play):
    inputs = []

    class Note(AddOn):
        def before_step(self, run, input_):
            inputs.append(input_)

    driver = play(WALKER, add_ons=[Note()]).click((200, 300)).wait(150)
    assert hero(driver).position == pytest.approx((200, 300), abs=11)
    with Simulation(driver.session.game) as again:
        for input_ in inputs:
            again.advance(input_)
        assert again.state() == driver.session.run.sim.state()


@pytest.mark.parametrize("goal", [(510, 490), (310, 490), (410, 450)])
def test_a_grid_mover_passes_through_the_pointer(play, goal):
    driver = play(GAME % ("turning", "grid_mover: {every: 0.05, controls: true, reverse: false}"))
    driver.click(goal)
    assert goal in [hero(driver.wait()).position for _ in range(60)]


@pytest.mark.parametrize(
    ("at", "controls"),
    [((410, 100), {"p1_left"}), ((790, 590), {"p1_up"}), ((450, 590), set())],
)
def test_a_ship_turns_to_the_pointer_and_thrusts_when_it_is_far(play, at, controls):
    assert held(play(GAME % ("aiming", "rotation: 0")).click(at)) == controls


def test_an_unknown_kind_to_steer_is_a_mistake(write):
    with pytest.raises(ecsarcade.ContentError, match="did you mean 'hero'"):
        ecsarcade.load(write(WALKER.replace("kind: hero", "kind: heor")))


def test_the_middle_button_pauses_a_game_that_uses_the_right_one(play):
    driver = play(WALKER)
    assert driver.press("mouse_right").screen is None
    assert driver.press("mouse_middle").screen == "pause"


def test_the_pause_menu_names_the_device_in_use_and_cuts_between_words(play):
    driver = play(WALKER)
    assert "A\nB" in driver.press("pad_start").texts()
    texts = driver.press("pad_start", "escape").texts()
    assert "Shoot at everything…\nBomb" in texts
    assert any(text.startswith("SPACE or") for text in texts)


def test_back_skips_name_entry_and_keeps_the_score(play):
    driver = play(WALKER).press("pad_start", "pad_up", "pad_a")
    assert driver.screen == "name_entry"
    assert driver.press("pad_b").screen == "scores"
    assert driver.window.data.scores.best("demo").score == 5


def test_a_namesake_of_a_bundled_game_keeps_its_scores_apart(write, tmp_path):
    driver = Driver(tmp_path / "data").play(ecsarcade.load(write(WALKER, "rocks.yaml")))
    driver.press("escape", "up", "enter", "enter")
    scores = driver.window.data.scores
    assert (scores.best("rocks"), scores.best("rocks (own)").score) == (None, 5)
    assert score_name(ecsarcade.load("rocks")) == "rocks"
