"""No output option replaces a file of the game."""

import os
from pathlib import Path

import pytest
from PIL import Image

from tests.support import sampled

GAME = """
format: 1
size: [64, 48]
sprites: {ball: art/ball.png, logo: logo.png}
entities: {ball: {look: {sprite: ball}}}
level_files: {words: {ball: {spawn: ball}}}
levels: {a: {file: stages/1.txt}}
"""
SCENARIO = "scenarios: {one: {file: empty.txt, steps: [{expect: count(ball) == 1}]}}"
OWN = "--mod mod --level mine.txt --ticks 1"
COMMANDS = [
    f"run game {OWN} --record",
    *(f"profile game {OWN} --no-render --{option}" for option in ("csv", "trace", "html")),
    "play game --mod mod --level mine.txt --record",
    "schema",
]
FILES = [
    "game/game.yaml",
    "game/art/ball.png",
    "game/stages/1.txt",
    "game/stages/draft.txt",
    "game/tests/a.yaml",
    "game/tests/empty.txt",
    "mod/mod.yaml",
    "mine.txt",
]


@pytest.fixture(autouse=True)
def files(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {
        "game/game.yaml": GAME,
        "game/tests/a.yaml": SCENARIO,
        "mod/mod.yaml": "sprites: {skin: skin.png}",
        "other.yaml": "size: [8, 8]",
        **{name: "ball" for name in FILES if name.endswith(".txt")},
    }.items():
        write(text, name)
    Path("game/art").mkdir()
    for name in ("game/art/ball", "game/art/unused", "game/logo", "mod/skin"):
        Image.new("RGB", (4, 4), "red").save(f"{name}.png")


def refused(cli, command, target):
    before = {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}
    code, printed = cli(*command.split(), target)
    assert {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()} == before
    return code == 2 and str(target) in printed


@pytest.mark.parametrize("command", sampled(COMMANDS, 3))
def test_no_file_of_the_game_is_replaced(cli, command):
    assert [name for name in FILES if not refused(cli, command, name)] == []
    assert refused(cli, command, "game/new.yaml")


@pytest.mark.parametrize(
    "picture", ["game/logo.png", "game/art/ball.png", "game/art/unused.png", "mod/skin.png"]
)
def test_a_screenshot_replaces_no_picture_of_the_game(cli, picture):
    assert refused(cli, f"run game {OWN} --screenshot", picture)


def test_a_stage_beside_the_game_file_is_kept(cli, write):
    write(GAME.replace("stages/", ""), "game/game.yaml")
    write("ball", "game/1.txt"), write("ball", "game/2.txt")
    assert refused(cli, "run game --record", "game/2.txt")


def test_a_picture_of_another_game_is_kept(cli):
    assert refused(cli, "run other.yaml --screenshot", "game/logo.png")


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege")
def test_by_whatever_path(cli):
    Path("soft.png").symlink_to("game/logo.png")
    Path("hard.png").hardlink_to("game/logo.png")
    Path("alias").symlink_to("game/art")
    for path in ("soft.png", "hard.png", "alias/../logo.png", "mod/../game/logo.png"):
        assert refused(cli, "run game --screenshot", path)
    assert refused(cli, "run game --record", "nowhere/../game/stages/1.txt")
    cli("run", "game", "--record", "a.replay")
    Path("clip.gif").symlink_to("game/stages/1.txt")
    assert refused(cli, "replay a.replay --gif", "clip.gif")
    Path("found").mkdir()
    Path("found/error-game-1.replay").symlink_to("../game/game.yaml")
    assert refused(cli, "playtest game --out", "found")


def test_no_input_or_other_output_is_replaced(cli):
    cli("run", "game", "--record", "run.gif")
    assert refused(cli, "replay run.gif --gif", "run.gif")
    assert refused(cli, "profile game --replay run.gif --csv", "game/../run.gif")
    assert refused(cli, "run game --record shot.png --screenshot", "shot.png")


@pytest.mark.parametrize(
    "command",
    [
        "run game --ticks 1 --screenshot game/shot.png --record game/run.replay",
        "profile game --ticks 1 --csv game/times.txt --trace game/trace.json",
        "schema game/hints.json",
    ],
)
def test_an_earlier_output_is_replaced(cli, command):
    assert [cli(*command.split())[0] for _ in range(2)] == [0, 0]
