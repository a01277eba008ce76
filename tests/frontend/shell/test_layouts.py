"""Keys are shown as they are printed. The layouts here are what SDL reports under X11."""

import pygame
import pytest

import ecsarcade
from ecsarcade.frontend import keyboard
from ecsarcade.frontend.launcher.front_view import control_captions
from ecsarcade.frontend.launcher.rebinding import RebindingPage
from ecsarcade.frontend.shell.bindings import Bindings
from ecsarcade.frontend.shell.driver import Driver
from ecsarcade.gameplay.inputs import KEYS

GAME = """
format: 1
vars: {score: 0}
controls: {fire: {label: Fire, keys: KEY, keys2: []}}
rules: [{on: press fire, do: [{add: {game.score: 10}}, {end: won}]}]
"""
#: From scancode 4 to 39, and from 45 to 56. A space stands for an accent key.
LAYOUTS = {
    "us": "abcdefghijklmnopqrstuvwxyz1234567890-=[]\\#;'`,./",
    "fr": "qbcdefghijkl,noparstuvzxyw1234567890)= $*#mù²;:!",
    "de": "abcdefghijklmnopqrstuvwxzy1234567890ß ü+##öä ,.-",
    "tr": 'abcdefgh\u0131jklmnopqrstuvwxyz1234567890*-ğü,#şi"öç.',
    "dvorak": "axje.uidchtnmbrl'poygk,qf;1234567890[]/=\\#s-`wvz",
    "ru": "фисвуапршолдьтщзйкыегмцчня" + "1234567890-=" + "хъ" + "\\#" + "жэёбю.",
    "il": "שנבגקכעיןחלךצמםפ/רדאוה'סטז" + "1234567890-=][\\#" + "ף,;תץ.",
}


@pytest.fixture
def use_layout(monkeypatch):
    def use(name):
        codes = dict(zip([*range(4, 40), *range(45, 57)], map(ord, LAYOUTS[name]), strict=True))
        monkeypatch.setattr(keyboard, "key_code", lambda key: codes[KEYS[key]])

    return use


@pytest.mark.parametrize(
    ("layout", "key", "shown"),
    [
        ("us", "z", "Z"),
        ("us", "slash", "/"),
        ("fr", "z", "W"),
        ("fr", "semicolon", "M"),
        ("fr", "2", "2"),
        ("fr", "left_bracket", "RIGHT OF P"),
        ("fr", "space", "SPACE"),
        ("de", "minus", "ß"),
        ("de", "grave", "LEFT OF 1"),
        ("tr", "apostrophe", "İ"),
        ("ru", "z", "Z/Я"),
        ("il", "w", "W"),
    ],
)
def test_the_pause_screen_and_the_arcade_show_what_is_printed(play, use_layout, layout, key, shown):
    use_layout(layout)
    driver = play(GAME.replace("KEY", key)).press("enter").wait(30).press("escape")
    assert shown in [line for text in driver.texts() for line in text.split("\n")]
    assert control_captions(driver.session.player.bindings, "fire", False)[0] == shown
    assert driver.press("escape").wait_for_play().press(key).session.run.sim.world.status == "won"


def test_a_gamepad_has_no_layout(play, use_layout):
    use_layout("fr")
    bindings = play(GAME.replace("KEY", "z")).session.player.bindings
    assert bindings.first_keys(for_pad=True)["p1_fire"] == "A"
    assert control_captions(bindings, "fire", True) == ["A", "RT"]


def test_settings_keep_a_key_by_its_place(play, use_layout):
    use_layout("fr")
    driver = play(GAME.replace("KEY", "z"))
    game, settings = driver.session.game, driver.window.data.settings
    driver.window.push(RebindingPage(driver.window, game))
    driver.press("enter", "q")
    assert settings.current.bindings["demo"]["p1_fire"][0] == "q"
    assert Bindings(game, settings.current).keys("fire", 1) == ["A"]


def test_a_game_names_the_keys_by_their_print(tmp_path, use_layout):
    use_layout("fr")
    driver = Driver(tmp_path).play(ecsarcade.load("snake")).wait(30).press("enter").wait(30)
    texts = driver.press("down", "down", "down").texts()
    driver.window.quit()
    assert any(text.startswith("GREEN Z Q S D, PINK ↑ ← ↓ →") for text in texts)


@pytest.mark.parametrize(("layout", "p", "other"), [("dvorak", "r", "p"), ("ru", "p", "r")])
def test_the_key_with_p_on_it_pauses(play, use_layout, layout, p, other):
    use_layout(layout)
    driver = play(GAME.replace("KEY", "z")).press("enter").wait(30)
    assert driver.press(other).screen is None
    assert driver.press(p).screen == "pause"


def test_the_keypad_types_a_name(play):
    driver = play(GAME.replace("KEY", "z")).press("enter").wait(30).press("z").wait(180)
    assert driver.press("enter").wait(60).screen == "name_entry"
    driver.send(pygame.KEYDOWN, scancode=KEYS["keypad_2"], key=pygame.K_KP2).wait()
    driver.press("d", "keypad_minus", "keypad_0", "keypad_period", "keypad_9")
    assert "2D-0.9__" in driver.texts()
    driver.press("keypad_enter").wait(30)
    assert driver.window.data.settings.current.last_name == "2D-0.9"
