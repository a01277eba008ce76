"""The window's buttons and notices cover neither the game's texts, its players, nor each other."""

import pygame
import pytest

import ecsarcade
from ecsarcade.frontend.extras import extras
from ecsarcade.frontend.shell.messages import clear_place
from ecsarcade.frontend.shell.recorder import RunRecorder
from tests.frontend.extras.conftest import Player
from tests.support import sampled

GAME = """
title: Steps
size: [400, 300]
vars: {score: 0}
mouse_steers: runner
entities:
  runner: {shape: {box: [60, 40]}, look: {color: red}}
  hud: {look: {text: "XXXXXXXXXXXXXXXXXXXXXXXX", color: red}}
  credit: {look: {text: "XXXXXXXXXXXXXXXXXXXXXXXX", color: red}, velocity: [0, -30], lifetime: 1}
levels:
  one: {place: [{type: hud, at: [200, 290]}, {type: runner, at: [200, 256]}]}
screens:
  title:
    rules: [{on: every 2, do: {spawn: {type: credit, at: [200, 290]}}}]
"""


@pytest.fixture
def open_(write, tmp_path):
    players = []

    def open_in(size, game=None):
        players.append(Player(tmp_path / "data", size))
        loaded = ecsarcade.load(game or write(GAME, "steps.yaml"))
        return players[-1].play(loaded, None, [RunRecorder(), *extras()])

    yield open_in
    for player in players:
        player.window.quit()


def notice_area(player, text="Gamepad 1 is ready"):
    before = player.screenshot()
    player.window.notices.add(text)
    changed = pygame.mask.from_threshold(player.screenshot(), 0, (1, 1, 1), before)
    changed.invert()
    first, *others = changed.get_bounding_rects()
    return first.unionall(others)


@pytest.mark.parametrize("size", [(1064, 600), (1366, 768), (1596, 900), (1920, 1080)])
def test_buttons_stand_in_the_bar_beside_the_picture(open_, size):
    player = open_(size)
    buttons = [*player.offers().values()]
    buttons += player.press("enter").wait(30).press("escape").offers().values()
    left = (size[0] + size[1] * 4 // 3) // 2
    bar = pygame.Rect(left, 0, size[0] - left, size[1])
    assert len(buttons) == 4 and all(bar.contains(button) for button in buttons)
    assert player.click(player.offers()["PUT ASIDE"].center).screen == "title"


def test_with_no_bar_they_give_way_to_a_rolling_text_and_stay_there(open_):
    player, places = open_((800, 600)), []
    for _ in range(40):
        (button,) = player.wait(10).offers().values()
        assert button.collidelist(player.session.stage.text_areas()) < 0
        places.append(button.top)
    assert places[0] == 566 and places[-1] < 510
    assert len(set(places[20:])) == 1


def test_they_keep_off_the_texts_under_a_screen(open_):
    player = open_((800, 600)).press("enter").wait(30).press("escape")
    assert max(button.bottom for button in player.offers().values()) < 2 * (290 - 8)
    assert notice_area(player).bottom < 2 * (290 - 8)


def test_a_notice_does_not_graze_a_text(open_):
    assert notice_area(open_((1920, 1080), "pingpong").wait(5)).bottom < 2.7 * (378 - 4)


def test_a_notice_keeps_off_the_buttons(open_):
    player = open_((800, 600))
    notice = notice_area(player, "A notice that is as wide as most of the window")
    (button,) = player.offers().values()
    assert notice.right > button.left and notice.bottom <= button.top


def test_a_notice_keeps_off_the_player(open_):
    assert notice_area(open_((800, 600)).press("enter")).bottom <= 2 * (256 - 20)


def test_a_notice_with_no_clear_place_takes_the_tightest_or_covers_least():
    area, wanted = pygame.Rect(0, 0, 800, 600), pygame.Rect(200, 560, 400, 40)
    upper, lower = pygame.Rect(0, 0, 800, 300), pygame.Rect(0, 340, 800, 260)
    assert clear_place(wanted, area, [upper, lower]).top == 300
    assert clear_place(wanted, area, [upper, lower, pygame.Rect(390, 300, 8, 40)]).top == 300


def test_notices_go_when_they_no_longer_hold(open_):
    player = open_((800, 600)).click((400, 100))
    assert player.notices == "Click to steer with the mouse"
    assert player.press("escape").notices == ""
    assert player.press("k").notices == "Your run is put aside"
    player.click(player.offers()["TAKE UP RUN"].center).wait(5)
    assert (player.screen, player.notices) == ("pause", "")


@pytest.mark.parametrize("size", sampled([(1064, 600), (628, 460), (942, 690), (1256, 920)], 4))
def test_no_button_lies_over_the_credits_of_pang(open_, size):
    player = open_(size, "pang").press("enter", "enter", "enter", "escape", "k")
    for _ in range(50):
        buttons, texts = player.wait(15).offers(), player.session.stage.text_areas()
        assert len(buttons) == 3
        assert all(button.collidelist(texts) < 0 for button in buttons.values())
    assert len(texts) > 4
