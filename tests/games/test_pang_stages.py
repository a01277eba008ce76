import json

import pytest

import ecsarcade
from ecsarcade.physics.narrow_phase import overlaps
from tests.games.pang_bots.hunter import Hunter
from tests.games.pang_bots.runs import UNHURT, WINS, play
from tests.support import sampled, step, var

STAGES = [f"stage_{number}" for number in range(1, 51)]


@pytest.fixture(scope="module")
def game():
    return ecsarcade.load("pang")


@pytest.fixture(scope="module")
def unhurt():
    return ecsarcade.load("pang", mods=[UNHURT])


def test_there_are_fifty_different_stages_with_ever_more_to_pop(game):
    assert list(game.levels) == STAGES and not game.warnings
    layouts, pops = set(), []
    for stage in STAGES:
        with ecsarcade.Simulation(game, level=stage) as sim:
            balls = sim.world.of_kind("ball").entities
            layouts.add(tuple(ball.position for ball in balls))
            pops.append(sum(2 ** ball.vars["size"] - 1 for ball in balls))
            assert sim.world.of_kind("player").count == 1
    by_tens = [sum(pops[first : first + 10]) for first in range(0, 50, 10)]
    assert len(layouts) == 50 and by_tens == sorted(by_tens)


@pytest.mark.parametrize("stage", STAGES)
def test_a_stage_starts_fairly(game, stage):
    with ecsarcade.Simulation(game, level=stage, vars={"players": 2, "difficulty": 7}) as sim:
        blocks, balls, players = (
            sim.world.of_kind(k).entities for k in ("block", "ball", "player")
        )
        assert not any(overlaps(thing, block) for thing in balls + players for block in blocks)
        starts = [player.position for player in players]
        step(sim, 200)
        assert len(players) == 2 and [player.position for player in players] == starts
        assert sim.world.level_vars["phase"] == "playing"


@pytest.mark.parametrize("stage", sampled(STAGES, 7))
def test_a_bot_that_cannot_be_hurt_clears_it_in_time(unhurt, stage):
    with ecsarcade.Simulation(unhurt, level=stage) as sim:
        play(sim, Hunter(sim.world))
        assert sim.world.level_vars["phase"] == "cleared" and sim.world.level_vars["time"] > 0


@pytest.mark.parametrize("number", range(1, 6))
def test_the_recorded_win_still_wins(game, number):
    """If play has changed on purpose, record anew: python -m tests.games.pang_bots"""
    with ecsarcade.Simulation(game, level=f"stage_{number}") as sim:
        for ticks, held in json.loads(WINS.read_text("utf-8"))["wins"][f"stage_{number}"]:
            step(sim, ticks, held.split())
        assert sim.world.level_vars["phase"] == "cleared" and var(sim, "lives") >= 4
        assert step(sim, 180).state()["level"] == f"stage_{number + 1}"
