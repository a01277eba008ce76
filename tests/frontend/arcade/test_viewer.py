from contextlib import closing
from pathlib import Path

import numpy as np
import pygame
import pytest
from PIL import Image, ImageSequence

from ecsarcade import Renderer
from ecsarcade.cli import main
from ecsarcade.frontend.shell.display import Offscreen
from ecsarcade.frontend.viewer import scene
from ecsarcade.frontend.widgets import EDGE
from ecsarcade.storage.replays import open_replay
from tests.support import painted

SAMPLE = Path(__file__).parents[2] / "samples" / "replay-1.replay"


def frame_at(tick):
    with closing(open_replay(SAMPLE)[0]) as playback:
        playback.run_to(tick)
        return pygame.surfarray.array3d(Renderer(playback.game).draw(playback.sim))


def command(*arguments):
    with pytest.raises(SystemExit) as caught:
        main(list(map(str, arguments)))
    return caught.value.code


@pytest.fixture
def viewer(driver):
    driver.window.push(scene.Viewer(driver.window, open_replay(SAMPLE)[0]))
    return driver.window.scenes[-1]


def shows(driver, viewer, tick):
    while viewer.reel.is_seeking:
        driver.wait()
    driver.screenshot()
    picture = pygame.surfarray.array3d(painted(viewer.reel.frame()))
    return viewer.reel.target == tick and (picture == frame_at(tick)).all()


def test_steps_both_ways_show_the_true_frames(driver, viewer):
    driver.hold("space").press("5")
    assert shows(driver, viewer, 100)
    playback = viewer.reel.playback
    assert shows(driver.press("left", "comma", "pad_left"), viewer, 97)
    assert viewer.reel.playback is playback
    assert shows(driver.press("period"), viewer, 98)
    assert shows(driver.press("end"), viewer, 200)
    assert shows(driver.press("1"), viewer, 20)


def test_a_rewind_is_spread_over_frames(driver, viewer, monkeypatch):
    assert shows(driver.hold("space").press("end"), viewer, 200)
    monkeypatch.setattr(scene, "_WORK_SECONDS", 0)
    driver.hold("2").wait(5).screenshot()
    assert (viewer.reel.is_seeking, viewer.reel.playback.tick) == (True, 35)  # from tick 30
    assert shows(driver, viewer, 40)


def test_speed_and_the_end(driver, viewer, monkeypatch):
    monkeypatch.setattr(scene, "_WORK_SECONDS", 1e9)
    driver.hold("down").release("down").wait(20)
    assert viewer.reel.target == 10
    driver.hold("up").release("up").hold("up").release("up").wait(20)
    assert viewer.reel.target == 50
    driver.wait(100)
    assert (viewer.reel.target, viewer.is_paused) == (200, True)
    driver.hold("space")
    assert (viewer.reel.target, viewer.is_paused) == (0, False)


@pytest.mark.parametrize(("size", "height"), [((800, 600), 84), ((1920, 1080), 168)])
def test_the_mouse_works_the_timeline_and_the_buttons(driver, viewer, size, height):
    driver.window.display = Offscreen(size)
    deck = viewer.deck
    assert deck.rect == (0, size[1] - height, size[0], height)
    assert driver.screenshot().get_at(deck.timeline.move(-3, 0).midright) == pygame.Color(EDGE)
    driver.click(deck.buttons["pause"].center).click(deck.timeline.center)
    assert shows(driver.click(deck.buttons["step_on"].center), viewer, 101)
    driver.point(deck.timeline.center).hold("mouse_left").point((0, 0)).release("mouse_left")
    assert shows(driver, viewer, 0)
    assert not driver.click(deck.buttons["close"].center).window.scenes


def test_a_gif_holds_the_range_at_its_true_speed(tmp_path):
    path = tmp_path / "clip.gif"
    assert command("replay", SAMPLE, "--gif", path, "--from", 40, "--to", 98, "--scale", 2) == 0
    with Image.open(path) as clip:
        frames = [
            (np.array(f.convert("RGB")), f.info["duration"]) for f in ImageSequence.Iterator(clip)
        ]
    assert sum(duration for _, duration in frames) == 1000
    for index, tick in ((0, 40), (-1, 98)):
        assert (frames[index][0][::2, ::2].swapaxes(0, 1) == frame_at(tick)).all()


@pytest.mark.parametrize(
    "more",
    [
        ["--gif", "a.png"],
        ["--to", 5],
        ["--gif", "a.gif", "--scale", 0],
        ["--from", 201],
        ["--json"],
    ],
)
def test_wrong_usage_exits_with_2(more, capsys):
    assert command("replay", SAMPLE, *more) == 2
    assert capsys.readouterr().err.startswith("error: --")


def test_verify_names_the_first_checked_tick_that_differs(game, text, tmp_path, capsys):
    path = tmp_path / "a.replay"
    assert command("run", game.path, "--ticks", 200, "--hold", "fire", "--record", path) == 0
    assert command("replay", path, "--verify") == 0
    assert "ok: 200 ticks" in capsys.readouterr().out
    game.path.write_text(text.replace("lifetime: 2", "lifetime: 3"), encoding="utf-8")
    assert command("replay", path, "--verify", "--game", game.path) == 1
    output = capsys.readouterr()
    assert output.out == "differs at tick 60; tick 0 is as recorded\n"
    assert "warning: the content of pebbles has changed" in output.err


def test_placeholders_are_announced_to_a_watcher_but_not_by_verify(driver, write, cli, tmp_path):
    picture, path = tmp_path / "a.png", tmp_path / "a.replay"
    Image.new("RGB", (8, 8)).save(picture)
    assert cli("run", write("background: [{file: a.png}]"), "--record", path)[0] == 0
    picture.unlink()
    driver.window.push(scene.Viewer(driver.window, open_replay(path)[0]))
    assert "Placeholders stand for" in "".join(driver.window.notices.shown)
    assert (
        "placeholders stand for" in cli("replay", path, "--gif", tmp_path / "a.gif", "--to", 2)[1]
    )
    code, printed = cli("replay", path, "--verify")
    assert code == 0 and "placeholders" not in printed
