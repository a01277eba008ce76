"""Hints name the keys as they are bound, and the window's own keep off the game's text."""

import pygame
import pytest

import ecsarcade
from ecsarcade.frontend.shell.driver import Driver
from ecsarcade.frontend.shell.sdl_display import Display

GAME = """
size: [400, 300]
entities:
  placeholder: {look: {text: "%s SHOOTS"}}
  from_a_rule:
    vars: {hint: "''"}
    look: {text: "{self.hint}"}
    rules: [{on: spawn, do: {set: {self.hint: "%s + ' WALKS'"}}}]
levels:
  one: {place: [{type: placeholder, at: [200, 100]}, {type: from_a_rule, at: [200, 200]}]}
"""
HINTS = GAME % ("{keys(fire)}", "keys(left)")


def pixels(driver):
    return pygame.image.tobytes(driver.wait().screenshot(), "RGB")


def test_a_level_shows_keys_as_bound_and_runs_the_same(play):
    driver, rebound = play(HINTS), play(HINTS)
    rebound.window.data.settings.bind("demo", "p1_fire", ["j"])
    rebound.window.data.settings.bind("demo", "p1_left", ["up"])
    rebound.session.enter()
    assert pixels(driver) == pixels(play(GAME % ("SPACE", "'A'")))
    assert pixels(rebound) == pixels(play(GAME % ("J", "'↑'")))
    assert rebound.session.run.sim.hash() == driver.session.run.sim.hash()
    assert pixels(driver.press("pad_x")) == pixels(play(GAME % ("A", "'←'")))


def test_with_no_window_a_level_shows_the_default_keys(write, cli, tmp_path):
    for name, text in (("keys", HINTS), ("plain", GAME % ("SPACE", "'A'"))):
        assert (
            cli("run", write(text), "--ticks", 1, "--screenshot", tmp_path / f"{name}.png")[0] == 0
        )
    assert (tmp_path / "keys.png").read_bytes() == (tmp_path / "plain.png").read_bytes()


@pytest.mark.parametrize("size", [(800, 600), (1920, 1080)])
def test_a_notice_covers_none_of_the_games_text(play, size):
    hud = "\n".join(["XXXXXXXXXXXXXXXXXXXX"] * 3).replace("\n", "\\n")
    game = f"""
        size: [400, 300]
        background: navy
        entities:
          hud: {{look: {{text: "{hud}", color: red, valign: bottom, scale: 1.2}}}}
        levels: {{one: {{place: [{{type: hud, at: [200, 296]}}]}}}}
    """
    driver = play(game, size=size)
    before = driver.screenshot()
    driver.window.notices.add("Gamepad 1 is ready")
    after = driver.screenshot()
    red, still_red = (pygame.mask.from_threshold(p, "red", (9, 9, 9)) for p in (before, after))
    assert red.count() == still_red.count() > 0
    assert pygame.mask.from_threshold(after, "white", (9, 9, 9)).count() > 0


@pytest.mark.long
def test_the_mouse_hint_leaves_the_panels_of_pang_alone(tmp_path):
    driver = Driver(tmp_path, (1366, 768)).play(ecsarcade.load("pang"))
    driver.window.devices.latest = "mouse"
    with driver.session.changing() as flow:
        flow.play_level(None)
    with_hint = driver.wait(30).screenshot()
    assert driver.window.notices.shown.pop("Click to steer with the mouse")
    same = pygame.mask.from_threshold(with_hint, 0, (1, 1, 1), driver.screenshot())
    same.invert()
    (hint,) = same.get_bounding_rects()
    assert hint.bottom < driver.session.stage.viewport.to_window((0, 400))[1]


@pytest.mark.parametrize(
    ("desktop", "window"),
    [((1366, 768), (1064, 600)), ((1920, 1080), (1596, 900)), ((2560, 1440), (2128, 1200))],
)
def test_a_window_opens_large(monkeypatch, desktop, window):
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [desktop])
    display = Display((1064, 600), "", "software")
    assert display.rect.size == window
    display.close()
