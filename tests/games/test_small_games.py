"""The small games stay small, and what their scenarios cannot see holds too."""

import re
import shutil
from pathlib import Path

import pytest

import ecsarcade
from ecsarcade.simulation.bots import Bot
from tests.support import var

CONTENT = Path(__file__).parents[2] / "content"
each_game = pytest.mark.parametrize("name", ["rocks", "invaders"])


def lines_of(path):
    return path.read_text(encoding="utf-8").splitlines()


def frog_in(sim):
    return next(entity for entity in sim.state()["entities"] if entity["type"] == "frog")


def rules_of(name):
    return [CONTENT / name / f"{part}.yaml" for part in ("game", "foes", "boss")]


@each_game
def test_its_entities_and_rules_take_at_most_400_readable_lines(name):
    lines = [line for path in rules_of(name) for line in lines_of(path)]
    assert len(lines) <= 400
    assert len(lines_of(CONTENT / name / "game.yaml")) <= 250
    assert [line for line in lines if len(line) > 120] == []


@each_game
def test_no_other_file_holds_entities_or_rules(name):
    others = set((CONTENT / name).glob("*.yaml")) - set(rules_of(name))
    assert others
    for path in others:
        assert not re.search(r"\b(entities|rules):", "\n".join(lines_of(path))), path


@pytest.mark.parametrize("name", ["rocks", "invaders", "hopper"])
def test_it_loads_without_warnings(name):
    assert not ecsarcade.load(name).warnings


@pytest.mark.long
@pytest.mark.parametrize(
    ("name", "boss", "newcomers"),
    [
        ("rocks", "grinder", {"leech", "comet", "clam"}),
        ("invaders", "queen", {"pillbug", "mosquito", "spider"}),
    ],
)
def test_the_bot_clears_five_waves_and_every_phase_of_the_boss(name, boss, newcomers):
    game, phases, met = ecsarcade.load(name), set(), set()
    with ecsarcade.Simulation(game) as sim:
        world, bot = sim.world, Bot(game, 0)
        while world.game_vars["wave"] < 6 and world.status == "playing" and world.tick < 36_000:
            sim.advance(bot.decide(world))
            phases |= {each.state for each in world.of_kind(boss).entities}
            met |= {kind for kind in newcomers - met if world.of_kind(kind).count}
        assert var(sim, "wave") == 6
    assert phases == set(game.prefabs[boss].states)
    assert met == newcomers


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
