"""Setting the score server: in the window, from the command line and in the file."""

import json

import pygame
import pytest

from ecsarcade.frontend.launcher import server_page, settings
from ecsarcade.frontend.shell.driver import Driver
from ecsarcade.frontend.widgets import SIZE
from ecsarcade.gameplay.inputs import KEYS
from ecsarcade.storage import UserData, data_folder


def saved():
    return UserData().settings.current.score_server


@pytest.fixture
def driver():
    """On the page of the address."""
    driver = Driver(data_folder(), SIZE)
    driver.window.push(settings.SettingsPage(driver.window, [], None))
    yield driver.click(settings.ROWS["server"].center)
    driver.window.quit()


def type_in(driver, text):
    for character in text:
        if character in KEYS:
            driver.press(character)
        driver.send(pygame.TEXTINPUT, text=character)
    return driver


def test_an_address_is_typed_mended_and_cleared(driver):
    type_in(driver, "localhost:80/swadx").press("space", "backspace", "enter")
    assert "starts with http:// or https://" in driver.window.scenes[-1].mistake
    driver.screenshot()
    type_in(driver.press("home"), "http://").press("end", *["left"] * 5)
    type_in(driver, "9").press("enter").screenshot()
    assert saved() == "http://localhost:809/swad/"
    driver.press("enter", "backspace", "backspace", "escape")
    assert saved() == "http://localhost:809/swad/"
    driver.press("pad_a", "pad_down", "pad_right", "pad_right", "pad_a", "pad_a")
    assert saved() == ""


@pytest.mark.parametrize("by", ["keys", "mouse"])
def test_an_address_is_pasted(driver, monkeypatch, by):
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: " http://localhost:81/\r\n")
    if by == "keys":
        driver.send(pygame.KEYDOWN, scancode=KEYS["v"], key=pygame.K_v, mod=pygame.KMOD_LCTRL)
    else:
        driver.click(server_page.BUTTONS["PASTE"].center)
    driver.click(server_page.BUTTONS["SAVE"].center)
    assert saved() == "http://localhost:81/"


def test_a_web_page_has_no_such_setting_and_ignores_the_file(play, server):
    player = play()
    player.settle().window.sharing.fix_server("", None)
    assert "SHARED" not in player.score().settle(60).texts()
    page = settings.SettingsPage(player.window, [], None)
    player.window.push(page)
    assert "server" not in {player.press("down") and page.row for _ in settings.ROWS}
    assert server.uploads == []


def test_the_command_sets_shows_and_clears_it(cli):
    assert "none is set" in cli("score-server")[1]
    assert cli("score-server", "http://localhost:81") == (0, "score server: http://localhost:81/\n")
    assert "ok     server    http://localhost:81/\n" in cli("doctor")[1]
    assert cli("score-server", "http://localhost:82", "--clear")[0] == 2
    assert saved() == "http://localhost:81/"
    assert "none is set" in cli("score-server", "--clear")[1]
    assert saved() == ""


def test_the_command_fails_if_it_cannot_save(cli):
    (data_folder() / "settings.json").mkdir()
    code, printed = cli("score-server", "http://localhost:81")
    assert (code, "Could not read" in printed, "score server:" in printed) == (1, True, False)


@pytest.mark.parametrize(
    ("given", "meant"),
    [
        (" HTTP://LocalHost:81 ", "http://localhost:81/"),
        ("https://localhost/Arcade/index.html", "https://localhost/Arcade/"),
        ("http://[::1]:81/가/", "http://[::1]:81/%EA%B0%80/"),
        ("http://bücher.localhost/a%20b", "http://xn--bcher-kva.localhost/a%20b/"),
    ],
)
def test_an_address_has_one_spelling(given, meant):
    (data_folder() / "settings.json").write_text(json.dumps({"score_server": given}))
    assert saved() == meant


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ("localhost:8000", "starts with http://"),
        ("file:///scores", "starts with http://"),
        ("http://", "a host and a port"),
        ("http://ann:secret@localhost/", "a host and a port"),
        ("http://localhost:99999", "a host and a port"),
        ("http://[::1", "a host and a port"),
        ("http://localhost/?watch=3", "no ? or #"),
        ("http://local host/", "no spaces"),
        ("http://localhost/" + "a" * 200, "at most 200"),
    ],
)
def test_a_wrong_address_is_refused_with_its_cause(cli, given, said):
    code, printed = cli("score-server", given)
    assert (code, saved()) == (2, "")
    assert said in printed
    (data_folder() / "settings.json").write_text(json.dumps({"score_server": given}))
    code, printed = cli("score-server")
    assert '"score_server" should be an address' in printed
    assert "none is set" in printed
