import json
from pathlib import Path

import pygame
import pytest

from ecsarcade.cli import COMMANDS
from ecsarcade.loading.sources import bundled_games

BREAKOUT = Path(__file__).parent.parent / "examples" / "breakout.yaml"


def test_check_exits_with_0_1_or_2(cli, write):
    assert cli("check", BREAKOUT) == (0, f"{BREAKOUT}: ok\n")
    path = write("format: 1\nentities:\n  ball: {gravty: 1}")
    message = f"{path}:3:10: error: unknown component 'gravty'; did you mean 'gravity'?\n"
    assert cli("check", path) == cli("run", path) == (1, message)
    assert cli("check")[0] == cli("check", BREAKOUT, "--wrong")[0] == 2
    assert cli("check", "brekout") == (
        2,
        "error: there is no game, file or folder 'brekout'; did you mean 'breakout'?\n",
    )


def test_check_prints_json_for_tools(cli, write):
    path = write("format: 1\nsize: big")
    code, output = cli("check", path, "--json")
    (problem,) = json.loads(output)["problems"]
    assert (code, problem["file"], problem["line"], problem["column"]) == (1, str(path), 2, 7)


def test_run_takes_variables_and_controls_and_saves_a_frame(cli, tmp_path):
    shot = tmp_path / "shot.png"
    options = ["--ticks", 6, "--set", "score=7", "--hold", "left", "--screenshot", shot, "--json"]
    state = json.loads(cli("run", BREAKOUT, *options)[1])
    assert (state["tick"], state["vars"]) == (6, {"score": 7})
    assert state["entities"][0]["position"] == pytest.approx([390, 557.5])
    assert pygame.image.load(shot).get_at((390, 557))[:3] == (200, 0, 0)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--set", "score"], "VAR=VALUE"),
        (["--set", "score=1,5"], "holds a number"),
        (["--set", "score=NaN"], "finite"),
        (["--hold", "lft"], "did you mean 'left'"),
        (["--level", "clasic"], "did you mean 'classic'"),
        (["--mod", "nowhere"], "there is no mod"),
        (["--trace", "bal"], "did you mean 'ball'"),
        (["--screenshot", "shot.doc"], ".png"),
    ],
)
def test_wrong_usage_is_explained(cli, options, message):
    code, output = cli("run", BREAKOUT, *options)
    assert code == 2 and message in output


def test_run_can_let_the_bot_play(cli):
    idle, played = (
        json.loads(cli("run", "breakout", "--ticks", 900, "--json", *more)[1])
        for more in ([], ["--bot"])
    )
    assert played["vars"]["score"] > idle["vars"]["score"]


def test_list_names_the_bundled_games(cli):
    assert {line.split()[0] for line in cli("list")[1].splitlines()} == set(bundled_games())


@pytest.mark.parametrize("name", COMMANDS)
def test_help_has_an_example(cli, name):
    code, output = cli(name, "--help")
    assert "<bool>" not in output
    assert code == 0 and "Example" in output


def test_version_and_doctor(cli):
    assert cli("--version")[1].startswith("ecsarcade 0.")
    code, output = cli("doctor")
    assert code == 0
    assert {"display", "sound", "gamepads", "versions"} <= {
        line.split()[1] for line in output.splitlines()
    }


def test_doctor_sees_pygame_beside_pygame_ce(cli, write, monkeypatch):
    record = write("Name: pygame\nVersion: 2.6.1\n", "site/pygame-2.6.1.dist-info/METADATA")
    monkeypatch.syspath_prepend(record.parent.parent)
    code, output = cli("doctor")
    assert code == 1 and "pip uninstall -y pygame pygame-ce" in output
