import random

import pytest

import ecsarcade
from ecsarcade.physics.narrow_phase import overlaps
from tests.games.pang_bots.hunter import Dodger, Hunter
from tests.games.pang_bots.runs import STAGES, UNHURT, phase, play, play_back, recorded_wins
from tests.support import sampled, step, var


@pytest.fixture(scope="module")
def game():
    return ecsarcade.load("pang")


@pytest.fixture(scope="module")
def unhurt():
    return ecsarcade.load("pang", mods=[UNHURT])


def test_there_are_fifty_different_stages_with_ever_more_to_pop(game):
    assert list(game.levels) == [*STAGES, "endless"] and not game.warnings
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
        blocks, balls, players, creatures = (
            sim.world.of_kind(k).entities for k in ("block", "ball", "player", "creature")
        )
        things = balls + players + creatures
        assert not any(overlaps(thing, block) for thing in things for block in blocks)
        starts = [player.position for player in players]
        step(sim, 200)
        assert len(players) == 2 and [player.position for player in players] == starts
        assert sim.world.level_vars["phase"] == "playing"


@pytest.mark.parametrize("stage", sampled(STAGES[::7], 4))
def test_a_bot_that_cannot_be_hurt_clears_it_in_time(unhurt, stage):
    with ecsarcade.Simulation(unhurt, level=stage) as sim:
        play(sim, Hunter(sim.world))
        assert sim.world.level_vars["phase"] == "cleared" and sim.world.level_vars["time"] > 0


@pytest.mark.parametrize("stage", sampled(STAGES, 25))
def test_the_recorded_win_still_wins(game, stage):
    """If play has changed on purpose, record anew: python -m tests.games.pang_bots"""
    with ecsarcade.Simulation(game, level=stage) as sim:
        play_back(sim, recorded_wins()[stage])
        assert phase(sim) == "cleared" and var(sim, "lives") >= 4
        state = step(sim, 180).state()
        following = STAGES[STAGES.index(stage) + 1 :]
        expected = (following[0], "playing") if following else (stage, "won")
        assert (state["level"], state["status"]) == expected


def test_most_later_stages_have_a_creature_or_a_hexagon(game):
    kinds = {kind: set() for kind in ("crab", "monkey", "bird", "hexagon")}
    for stage in STAGES[12:]:
        with ecsarcade.Simulation(game, level=stage) as sim:
            for kind, stages in kinds.items():
                stages.update([stage] * sim.world.of_kind(kind).count)
    assert min(map(len, kinds.values())) >= 6 and len(set.union(*kinds.values())) >= 25


@pytest.mark.long
def test_the_bot_lasts_four_waves_of_endless(game):
    with ecsarcade.Simulation(game, 0, "endless") as sim:
        bot = Dodger(sim.world, random.Random(0))
        while sim.world.status == "playing" and var(sim, "wave") <= 4:
            sim.step(bot.decide())
        assert sim.world.status == "playing" and var(sim, "score") > 10_000
