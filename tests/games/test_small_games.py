"""The three small games stay small, and what their scenarios cannot see holds too."""

import re
import shutil
from pathlib import Path

import pytest

import ecsarcade

CONTENT = Path(__file__).parents[2] / "content"
each_game = pytest.mark.parametrize("name", ["rocks", "invaders", "hopper"])


def lines_of(path):
    return path.read_text(encoding="utf-8").splitlines()


def frog_in(sim):
    return next(entity for entity in sim.state()["entities"] if entity["type"] == "frog")


@each_game
def test_game_yaml_has_at_most_250_readable_lines(name):
    lines = lines_of(CONTENT / name / "game.yaml")
    assert len(lines) <= 250
    assert [line for line in lines if len(line) > 110] == []


@each_game
def test_no_other_file_holds_entities_or_rules(name):
    others = [
        path
        for path in (CONTENT / name).rglob("*.y*ml")
        if path.name != "game.yaml" and path.parent.name != "tests"
    ]
    assert others
    for path in others:
        assert not re.search(r"\b(entities|rules):", "\n".join(lines_of(path))), path


@each_game
def test_it_loads_without_warnings(name):
    assert not ecsarcade.load(name).warnings


def test_the_camera_follows_the_frog_along_the_map():
    game = ecsarcade.load("hopper")
    renderer = ecsarcade.Renderer(game)
    with ecsarcade.Simulation(game) as sim:
        while frog_in(sim)["position"][0] < 480 and sim.state()["tick"] < 300:
            sim.step({"right"})
        renderer.draw(sim)
        position = frog_in(sim)["position"]
    assert position[0] >= 480
    assert 300 < renderer.to_screen(position)[0] < 420


def test_an_edited_copy_of_the_map_plays_with_the_hud(tmp_path):
    course = shutil.copytree(CONTENT / "hopper" / "maps", tmp_path / "maps") / "meadow.tmx"
    text = course.read_text(encoding="utf-8")
    course.write_text(text.replace('"frog" x="112"', '"frog" x="200"'), encoding="utf-8")
    with ecsarcade.Simulation(ecsarcade.load("hopper"), level=str(course)) as sim:
        state = sim.state()
    assert state["level_vars"]["restart_at"] == [200, 371]
    assert "lives" in {entity["type"] for entity in state["entities"]}
