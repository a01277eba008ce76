"""Which back end a window takes, and what happens when the GPU fails."""

import json
import sys

import pygame
import pytest

import ecsarcade
from ecsarcade.frontend.launcher.settings import SettingsPage
from ecsarcade.frontend.shell.driver import Driver
from ecsarcade.frontend.shell.run import Start
from ecsarcade.frontend.shell.sdl_display import Display
from ecsarcade.storage import UserData

GAME = """
format: 1
size: [100, 80]
background: red
entities: {dot: {shape: {box: [1, 1]}, look: blue}}
levels: {one: {place: [{type: dot, at: [50.5, 40.5]}]}}
"""
RED, BLUE = pygame.Color("red"), pygame.Color("blue")


@pytest.fixture
def open_game(write, tmp_path):
    drivers = []

    def open_(renderer, size=(400, 320)):
        drivers.append(Driver(tmp_path, size, renderer))
        return drivers[-1].play(ecsarcade.load(write(GAME)), Start(0, "one"))

    yield open_
    for driver in drivers:
        driver.window.quit()
        driver.window.display.close()


def test_a_failure_in_play_is_told_once_and_costs_no_frame(opengl, open_game, monkeypatch, capsys):
    driver = open_game("gpu")
    assert driver.screenshot().get_at((0, 0)) == RED

    def fail(*arguments):
        raise MemoryError("out of\nvideo memory")

    monkeypatch.setattr(driver.window.display.canvas.painter, "submit", fail)
    assert [driver.wait().screenshot().get_at((0, 0)) for _ in range(3)] == [RED] * 3
    told = "Drawing in software, since the GPU cannot be used: out of video memory"
    assert list(driver.window.notices.shown) == capsys.readouterr().err.splitlines() == [told]
    assert driver.session.is_playing


def test_without_moderngl_it_draws_in_software(open_game, monkeypatch):
    monkeypatch.delitem(sys.modules, "ecsarcade.frontend.gpu.windows", raising=False)
    monkeypatch.setitem(sys.modules, "moderngl", None)
    driver = open_game("gpu")
    assert driver.screenshot().get_at((0, 0)) == RED
    (told,) = driver.window.notices.shown
    assert "moderngl" in told


@pytest.mark.parametrize(("renderer", "is_told"), [("auto", False), ("gpu", True)])
def test_a_display_with_no_opengl_complains_only_if_the_gpu_was_asked_for(renderer, is_told):
    display = Display((100, 80), "test", renderer)
    try:
        display.begin()
        display.show(cursor=False)
        assert (display.gpu_name, bool(display.trouble)) == (None, is_told)
    finally:
        display.close()


def test_the_setting_applies_at_once_and_is_kept(opengl, open_game, tmp_path):
    driver = open_game("auto")
    driver.window.push(page := SettingsPage(driver.window, [], None))
    driver.press(*["down"] * 5, "right")
    assert driver.window.display.gpu_name
    assert UserData(tmp_path).settings.current.renderer == "gpu"
    driver.point((200, 100)).press("right")  # the new window's echoes of the mouse and the key
    assert (page.row, driver.window.display.renderer) == ("renderer", "gpu")
    driver.wait(20).press("right")
    assert driver.window.display.gpu_name is None


def test_a_wrong_setting_is_named(tmp_path):
    (tmp_path / "settings.json").write_text('{"format": 1, "renderer": ["opengl"]}')
    data = UserData(tmp_path)
    assert data.settings.current.renderer == "auto"
    assert '"renderer" should be "auto", "gpu" or "software"' in data.take_messages()[0]


@pytest.mark.parametrize("renderer", ["software", "gpu"])
def test_a_large_window_has_sharp_pixels_and_black_bars(request, open_game, renderer):
    if renderer == "gpu":
        request.getfixturevalue("opengl")
    driver = open_game(renderer, (1600, 800))
    driver.window.notices.add("A notice that is wide enough to reach into both of the bars " * 2)
    driver.screenshot()
    picture = driver.wait(200).screenshot()
    areas = {
        name: pygame.mask.from_threshold(picture, pygame.Color(name), (1, 1, 1)).count()
        for name in ("black", "red", "blue")
    }
    assert areas == {"black": 600 * 800, "red": 1000 * 800 - 100, "blue": 100}
    assert picture.get_at((800, 400)) == picture.get_at((809, 409)) == BLUE


def test_a_hidpi_window_is_drawn_in_its_own_pixels(opengl):
    from ecsarcade.frontend.gpu.windows import Windowless

    gpu = Windowless((10, 8), density=2)
    fine = pygame.Surface((20, 16), 0, 32)
    fine.set_at((3, 5), BLUE)
    gpu.canvas.show_picture(fine, gpu.canvas.rect)
    shown = gpu.canvas.screenshot()
    gpu.close()
    assert pygame.image.tobytes(shown, "RGB") == pygame.image.tobytes(fine, "RGB")


@pytest.mark.parametrize("renderer", ["software", "gpu"])
def test_the_profiler_counts_each_part_of_drawing(request, write, cli, renderer):
    if renderer == "gpu":
        request.getfixturevalue("opengl")
    game = write("""
        format: 1
        size: [100, 80]
        entities: {dot: {shape: {circle: 3}, look: red}, clock: {look: {text: "{time()}"}}}
        levels: {one: {place: [dot, dot, clock]}}
    """)
    words = "profile", game, "--ticks", 20, "--renderer", renderer, "--window", "400x160"
    report = json.loads(cli(*words, "--json")[1])
    parts = report["drawing"]
    assert report["renderer"] == renderer
    assert {name: part["count"] for name, part in parts.items()} == {
        "choosing": 3,
        "making pictures": 1,
        "text": 1,
        "blitting": 3,
        "presenting": 200 * 160,
    }
    assert (
        0
        < sum(part["mean_ms"] for part in parts.values())
        <= report["systems"]["render"]["mean_ms"]
    )
    assert "inside render" in cli(*words)[1]


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("profile snake --window 1920", "as in 1920x1080, not '1920'"),
        ("profile snake --window 0x9000", "up to 8,192"),
        ("profile snake --no-render --renderer gpu", "do not go together"),
        ("--renderer gpu play snake", "goes after the command"),
        ("play snake --renderer vulkan", "software"),
    ],
)
def test_wrong_options(cli, words, told):
    code, printed = cli(*words.split())
    assert (code, told in printed) == (2, True), printed
