import pygame
import pytest

from ecsarcade.cli import main
from ecsarcade.storage import UserData

LEAVES = "vars: {score: 5}\nrules: [{on: after 0.03, do: {go: leave}}]"


def exit_code(*arguments):
    with pytest.raises(SystemExit) as caught:
        main(list(map(str, arguments)))
    return caught.value.code


@pytest.mark.parametrize(
    ("option", "table"),
    [
        (["--level", "main"], ""),
        (["--set", "score=9"], "custom"),
        (["--level", "x.yaml"], "custom"),
    ],
)
def test_play_runs_until_the_game_is_left(write, monkeypatch, option, table):
    monkeypatch.chdir(write("place: []", "x.yaml").parent)
    assert exit_code("play", write(LEAVES, "demo.yaml"), *option) == 0
    assert UserData().scores.tables("demo") == [table]


def test_a_silent_fall_back_to_no_screen_points_to_run(write, monkeypatch, capsys):
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "offscreen")
    assert exit_code("play", write(LEAVES)) == 1
    message = capsys.readouterr().err
    assert "no display" in message
    assert "ecsarcade run GAME" in message


def test_run_saves_a_picture_of_a_screen(write, tmp_path, capsys):
    game, shot = write("screens: {title: {background: teal}}"), tmp_path / "shot.png"
    assert exit_code("run", game, "--screen", "title", "--screenshot", shot) == 0
    assert pygame.image.load(shot).get_at((400, 300)) == pygame.Color("teal")
    assert exit_code("run", game, "--screen", "titel", "--screenshot", shot) == 2
    assert "did you mean 'title'?" in capsys.readouterr().err
