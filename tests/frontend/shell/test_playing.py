import pygame
import pytest

from ecsarcade import Simulation
from ecsarcade.frontend.shell.add_on import AddOn
from ecsarcade.frontend.shell.gamepads import Gamepads, Pad
from ecsarcade.frontend.shell.run import Start

GAME = """
size: [400, 300]
background: navy
vars: {shots: 0, players: 1, luck: "random(0, 1)"}
seats: game.players
entities:
  dot: {shape: {box: [10, 10]}, look: white, move: {speed: 6000, pointer: true}}
rules:
  - {on: press fire, do: {add: {game.shots: 1}}}
levels:
  one: {place: [dot]}
"""
TWO = Start(0, None, {"players": 2})


def world(driver):
    return driver.session.run.sim.world


def held(driver):
    return set(world(driver.wait()).input.held)


@pytest.mark.parametrize("rate", [30, 60, 75, 144, 240])
def test_sixty_ticks_a_second_at_any_refresh_rate(play, rate):
    driver = play(GAME)
    for _ in range(rate * 2):
        driver.window.update(1 / rate)
    assert world(driver).tick in (119, 120)


def test_a_stall_advances_only_a_few_ticks(play):
    driver = play(GAME)
    driver.window.update(5)
    driver.wait()
    assert world(driver).tick == 6


def test_a_frame_between_ticks_shows_the_way_between(play):
    driver = play(GAME, size=(400, 300)).hold("right").wait()
    driver.window.update(0.5 / 60)
    assert world(driver).entities[0].position == (300, 150)
    assert driver.screenshot().get_at((250, 150)) == pygame.Color("white")


def test_each_tap_shorter_than_a_tick_counts(play):
    driver = play(GAME)
    for _ in range(2):
        driver.hold("space").release("space")
    assert world(driver.wait(5)).game_vars["shots"] == 2
    assert held(driver) == set()


def test_bars_and_the_mouse_in_a_wide_window(play):
    driver = play(GAME, size=(1200, 600)).point((400, 200)).wait(5)
    assert world(driver).entities[0].position == pytest.approx((100, 100))
    picture = driver.screenshot()
    colours = [picture.get_at(at) for at in [(199, 9), (200, 9), (999, 9), (1000, 9), (400, 200)]]
    assert colours == [pygame.Color(c) for c in ("black", "navy", "navy", "black", "white")]


def test_keys_take_over_until_the_mouse_moves_again(play):
    driver = play(GAME).point((100, 100)).wait()
    assert world(driver).input.pointer == (50, 50)
    assert world(driver.press("left")).input.pointer is None
    assert world(driver.point((102, 100)).wait()).input.pointer == (51, 50)


@pytest.mark.parametrize("key", ["escape", "p", "pad_start", "mouse_right"])
def test_one_input_pauses_and_resumes(play, key):
    driver = play(GAME).wait(3).press(key).wait(9)
    assert (driver.screen, world(driver).tick) == ("pause", 3)
    assert driver.press(key).screen is None


def test_losing_the_focus_pauses_and_lets_go(play):
    driver = play(GAME).hold("left").wait().send(pygame.WINDOWFOCUSLOST)
    assert "PAUSED" in driver.texts()
    assert held(driver.press("enter").wait_for_play()) == set()


def test_the_key_that_resumes_does_not_fire(play):
    driver = play(GAME).press("escape").hold("space").wait(99)
    assert (driver.screen, world(driver).game_vars["shots"]) == (None, 0)


@pytest.mark.parametrize(("seed", "is_same"), [(7, True), (None, False)])
def test_restart_keeps_only_a_given_seed(play, seed, is_same):
    driver = play(GAME, Start(seed)).press("space")
    luck = world(driver).game_vars["luck"]
    driver.press("escape", "r", "down", "enter")
    assert world(driver).game_vars["shots"] == 0
    assert (world(driver).game_vars["luck"] == luck) == is_same


def test_fullscreen_is_remembered(play):
    driver = play(GAME).hold("left_alt").press("enter")
    assert driver.window.display.is_fullscreen
    assert play(GAME).window.data.settings.current.fullscreen
    assert not driver.press("f11").window.display.is_fullscreen


@pytest.mark.parametrize(
    ("input_", "pad", "alone", "together"),
    [
        ("a", 0, "p1_left", "p1_left"),
        ("left", 0, "p1_left", "p2_left"),
        ("right_ctrl", 0, "p1_fire", "p2_fire"),
        ("mouse_left", 0, "p1_fire", "p1_fire"),
        ("pad_stick_up", 0, "p1_up", "p1_up"),
        ("pad_a", 1, "p1_fire", "p2_fire"),
    ],
)
def test_seats(play, input_, pad, alone, together):
    for start, expected in ((None, alone), (TWO, together)):
        assert held(play(GAME, start).press("pad_x").hold(input_, pad)) == {expected}


def test_a_game_that_reads_seat_2_has_two_seats(play):
    driver = play("entities: {bat: {seat: 2, move: {speed: 1}}}\nlevels: {a: {place: [bat]}}")
    assert held(driver.hold("up")) == {"p2_up"}


def test_own_controls_take_inputs_from_defaults_and_from_the_window(play):
    driver = play(GAME + "controls: {jump: {keys: [space, p]}, bomb: Bomb}")
    assert held(driver.hold("space").hold("p").hold("q")) == {"p1_jump", "p1_bomb"}


def test_rebinding_applies_and_its_mistakes_are_named(play, capsys):
    play(GAME).window.data.settings.bind("demo", "p1_fire", ["left", "spcae"])
    assert held(play(GAME).hold("space").hold("left")) == {"p1_fire"}
    assert "'spcae', not an input; did you mean 'space'?" in capsys.readouterr().err


def test_an_unplugged_pad_pauses_and_holds_nothing(play):
    driver = play(GAME, TWO).hold("pad_left", 0).hold("pad_stick_right", 1)
    assert held(driver) == {"p1_left", "p2_right"}
    assert driver.send(pygame.CONTROLLERDEVICEREMOVED, instance_id=0).screen == "pause"
    assert held(driver.press("enter").wait_for_play()) == {"p2_right"}


def test_a_pad_keeps_its_seat():
    pads = Gamepads()
    assert [pads.add(pad) for pad in (Pad(5, "x"), Pad(5, "x"), Pad(6, "y"))] == [1, None, 2]
    assert [pads.remove(instance) for instance in (5, 6, 6)] == [1, 2, None]
    assert [pads.add(pad) for pad in (Pad(7, "y"), Pad(8, "x"))] == [2, 1]


class Recorder(AddOn):
    def __init__(self):
        self.inputs, self.endings = [], []

    def before_step(self, run, input_):
        self.inputs.append(input_)

    def run_ended(self, run):
        self.endings.append(run.error)


def test_what_an_add_on_is_told_plays_the_run_again(play):
    recorder = Recorder()
    driver = play(GAME, Start(), [recorder]).press("left", "escape", "enter").click((9, 9)).wait(9)
    start = driver.session.run.start
    with Simulation(driver.session.game, start.seed, start.level, start.vars) as again:
        for input_ in recorder.inputs:
            again.advance(input_)
        assert again.hash() == driver.session.run.sim.hash()


def test_speed_and_single_steps(play):
    driver = play(GAME)
    driver.session.speed = 0.25
    assert world(driver.wait(8)).tick == 2
    driver.session.speed = 0
    driver.wait(8).session.step()
    assert world(driver).tick == 3


@pytest.mark.parametrize(
    "mistake",
    [
        "rules: [{on: tick, do: {set: {game.n: 1 / game.n}}}]",
        "rules: [{on: start, do: {set: {game.n: 1 / game.n}}}]",
        'screens: {title: {texts: ["{1 / game.n}"]}}',
        'screens: {title: {menu: {items: [{text: "{1 / game.n}"}]}}}',
    ],
)
def test_a_mistake_is_shown_with_its_place(play, capsys, mistake):
    driver = play("vars: {n: 0}\n" + mistake).wait(3)
    picture = driver.screenshot()
    assert pygame.mask.from_threshold(picture, pygame.Color("tomato"), (1, 1, 1)).count()
    printed = capsys.readouterr().err
    assert printed.count("demo.yaml:2:") == printed.count("division by zero") == 1
    assert driver.wait(30).press("escape").window.scenes == []


def test_a_late_press_of_fire_does_not_dismiss_a_mistake(play):
    driver = play("vars: {n: 0}\nrules: [{on: after 0.1, do: {set: {game.n: 1 / game.n}}}]")
    assert driver.wait(9).press("space").session.error
    assert driver.wait(90).press("space").session.is_playing


def test_an_add_on_hears_once_of_a_run_that_failed(play):
    recorder = Recorder()
    game = "vars: {n: 0}\nrules: [{on: after 0.05, do: {set: {game.n: 1 / game.n}}}]"
    play(game, None, [recorder]).wait(9).press("escape")
    assert len(recorder.inputs) == 3
    assert ["division by zero" in str(error) for error in recorder.endings] == [True]
