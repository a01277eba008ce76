"""Reloading a game that has not changed must change nothing, whatever its features keep."""

import pytest

import ecsarcade
from ecsarcade.loading.sources import bundled_games
from ecsarcade.simulation.bots import Bot
from ecsarcade.simulation.reloading import reload
from tests.support import sampled

SCENES = [(name, None) for name in bundled_games()] + [("pingpong", "crowd")]


@pytest.mark.parametrize("scene", sampled(SCENES, 3), ids=str)
def test_an_unchanged_game_plays_on_as_if_it_had_not_been_reloaded(scene):
    name, level = scene
    games = ecsarcade.load(name), ecsarcade.load(name)
    plain, reloaded = (ecsarcade.Simulation(games[0], 3, level) for _ in range(2))
    bot = Bot(games[0], 3)
    for tick in range(1, 241):
        input_ = bot.decide(plain.world)
        plain.advance(input_)
        reloaded.advance(input_)
        if tick in (30, 140, 190):
            other = games[reloaded.game is games[0]]
            reload(reloaded, other)
            assert reloaded.game is other
        if tick % 10 == 0:
            assert reloaded.hash() == plain.hash(), f"at tick {tick}"
