"""What lies between play and its screens: late presses, the mouse, the countdown and R."""

import random

import pygame
import pytest

from ecsarcade import Simulation
from ecsarcade.frontend.shell.recorder import RunRecorder
from tests.support import sampled

GAME = """
size: [400, 300]
vars: {score: 10, shots: 0}
controls: {fire: {keys: [space, z]}}
rules:
  - {on: press fire, do: {add: {game.shots: 1}}}
  - {on: press down, do: {end: lost}}
"""
OWN_ENDING = "screens: {game_over: {rules: [{on: hold fire, do: {go: restart}}]}}"
BAT = "entities: {bat: {move: {speed: 99, pointer: true}}}"


def world(driver):
    return driver.session.run.sim.world


def selected(driver):
    return driver.wait().session.screen.menu.selected_text


def work(driver, input_, is_down):
    """As in the page, a thumb presses a control in play, and on a screen Enter too."""
    if input_ != "thumb":
        return driver.hold(input_) if is_down else driver.release(input_)
    if driver.screen or not is_down:
        work(driver, "enter", is_down)
    driver.window.devices.touch("p1_fire", is_down)
    return driver


def tap(driver, input_, times, beat):
    dice = random.Random(beat)
    for _ in range(times):
        work(driver, input_, True).wait(3)
        work(driver, input_, False).wait(round(beat * dice.uniform(0.8, 1.2)) - 3)
    return driver


@pytest.mark.parametrize("beat", sampled([25, 6, 65], 3))
@pytest.mark.parametrize("input_", ["space", "enter", "pad_a", "mouse_left", "thumb"])
def test_steady_tapping_never_gets_past_an_ending_but_a_fresh_press_does(play, input_, beat):
    driver = tap(play(GAME), input_, 3, beat).press("s")
    driver.point(driver.texts()["ENTER NAME"])
    assert tap(driver, input_, 8, beat).screen == "game_over"
    assert "Let go for a moment, then press to go on" in driver.window.notices.shown
    assert tap(driver.wait(45), input_, 1, 6).screen == "name_entry"
    assert not driver.window.notices.shown


def test_tapping_that_begins_just_after_the_end_is_caught_too(play):
    assert tap(play(GAME).press("s").wait(20), "space", 8, 20).screen == "game_over"


@pytest.mark.parametrize("input_", ["space", "z", "pad_right_trigger"])
def test_a_held_button_does_not_reach_a_screen_that_reads_controls(play, input_):
    driver = play(GAME + OWN_ENDING).hold(input_).wait(5).press("s").wait(120).hold(input_)
    assert driver.wait(5).screen == "game_over"
    assert driver.release(input_).wait(2).press(input_).screen == "game_over", "a new grip"
    assert driver.wait(45).press(input_).session.is_playing


def test_enter_counts_after_half_a_second_and_tapping_stays_out_of_the_next_screens(play):
    driver = tap(tap(play(GAME), "pad_a", 3, 10).press("s"), "pad_a", 3, 10)
    assert driver.press("enter").screen == "name_entry"
    assert tap(driver, "pad_a", 9, 10).screen == "name_entry"


def test_tapping_dismisses_neither_a_pause_nor_a_screen_that_a_level_shows(play):
    driver = tap(play(GAME), "space", 3, 10).send(pygame.WINDOWFOCUSLOST)
    assert tap(driver, "space", 9, 10).screen == "pause"
    shop = "  - {on: press up, do: {screen: shop}}\nscreens: {shop: {}}"
    driver = tap(play(GAME + shop), "space", 3, 10).press("w")
    assert tap(driver, "space", 9, 10).screen == "shop"
    assert not driver.press("enter").session.countdown.number
    assert driver.screen is None


def test_a_resting_mouse_selects_nothing_until_it_is_moved(play):
    driver = play(GAME).press("escape")
    x, y = driver.texts()["QUIT"]
    assert selected(driver.send(pygame.WINDOWENTER).point((x, y))) == "RESUME"
    assert selected(driver.point((x + 2, y + 1))) == "RESUME"
    assert selected(driver.point((x + 12, y))) == "QUIT"
    assert selected(driver.press("up").point((x + 13, y))) == "SCORES"
    assert selected(driver.press("escape", "escape").point((x + 11, y))) == "RESUME"
    assert driver.press("mouse_left").screen == "name_entry", "a click needs no move"


def test_the_mouse_is_confined_only_while_it_plays(play):
    def is_confined(driver):
        driver.screenshot()
        return driver.window.display.confines_mouse

    driver = play(GAME + BAT)
    assert not is_confined(driver)
    assert is_confined(driver.point((9, 9)))
    assert not is_confined(driver.press("escape"))
    assert is_confined(driver.press("escape").wait_for_play())
    assert not is_confined(driver.press("left"))
    assert not is_confined(driver.press("s").point((20, 9)))
    assert not is_confined(play(GAME).point((9, 9)))


def test_resuming_counts_down_outside_the_run_and_its_replay(play):
    recorder = RunRecorder()
    driver = play(GAME, add_ons=[recorder]).wait(5)
    still = pygame.image.tobytes(driver.screenshot(), "RGB")
    driver.press("escape").hold("enter").wait(2)
    pictures = {pygame.image.tobytes(driver.screenshot(), "RGB")}
    for _ in range(2):
        pictures.add(pygame.image.tobytes(driver.press("z").wait(28).screenshot(), "RGB"))
    assert (len(pictures - {still}), world(driver).tick) == (3, 5)
    assert driver.press("escape").screen == "pause"
    driver.press("escape").wait(94)
    assert (world(driver).tick, world(driver).game_vars["shots"]) == (10, 0)
    assert recorder.replay.ticks == 10
    with Simulation(driver.session.game, 0) as again:
        for _ in range(10):
            again.step()
        assert again.hash() == driver.session.run.sim.hash()


def test_r_in_the_pause_menu_asks_first(play):
    driver = play(GAME).press("z", "escape", "r", "r")
    assert "RESTART?" in driver.texts()
    assert driver.press("enter").screen == "pause"
    assert driver.press("r", "escape").screen == "pause"
    assert world(driver).game_vars["shots"] == 1
    driver.press("r", "down", "enter").wait(3)
    assert (world(driver).game_vars["shots"], world(driver).tick) == (0, 4)


def test_a_name_holds_spaces_but_only_between_words(play):
    driver = play(GAME).press("s").wait(30).press("enter", "space", "a", "space", "space", "b")
    assert "A B_____" in driver.texts()
    assert "A B" in driver.press("space", "enter").texts()
    driver = play(GAME).press("s").wait(30).press("enter", "space")
    assert "A B_____" in driver.texts(), "a stray space keeps the name that is offered"
