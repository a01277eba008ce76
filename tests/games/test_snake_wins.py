"""Every level of Snake is won by a bot."""

import pytest

import ecsarcade
from ecsarcade.simulation.bots import Bot
from tests.games.snake_filler import fill
from tests.games.test_snake import MAZES, cells, round_trip
from tests.support import sampled

DUELS = ["duel", "duel_2", "duel_3"]
#: The open levels, which are won by filling the board.
BOARDS = ["rush", "classic"]


@pytest.fixture(scope="module")
def snake():
    return ecsarcade.load("snake")


def play(sim, seed, until):
    bot = Bot(sim.game, seed)
    while sim.world.status == "playing" and not until(sim.world):
        assert sim.world.tick < 12_000
        sim.advance(bot.decide(sim.world))


def test_no_level_is_left_out(snake):
    assert set(snake.levels) == {*MAZES, *DUELS, *BOARDS}


@pytest.mark.parametrize("level", sampled(MAZES, 10))
def test_the_bot_clears_a_maze(snake, level):
    with ecsarcade.Simulation(snake, 0, level) as sim:
        play(sim, 0, lambda world: world.level.name != level)
        assert sim.world.status == ("won" if level == MAZES[-1] else "playing")


@pytest.mark.parametrize("level", [pytest.param(each, marks=pytest.mark.long) for each in DUELS])
def test_the_bot_beats_the_computer(snake, level):
    """It is an even match, so the bot gets a few tries at the deciding round."""

    def wins(seed):
        with ecsarcade.Simulation(snake, seed, level, {"computer": True, "wins": [2, 2]}) as sim:
            play(sim, seed, lambda world: world.game_vars["round"] > 1)
            return sim.world.status == "won"

    assert any(map(wins, range(8)))


@pytest.mark.parametrize(
    ("level", "area"),
    [
        pytest.param("rush", 40 * 20, marks=pytest.mark.long),
        pytest.param("classic", 60 * 30, marks=[pytest.mark.marathon, pytest.mark.timeout(3600)]),
    ],
)
def test_a_bot_fills_the_board(snake, level, area):
    with ecsarcade.Simulation(snake, 0, level) as sim:
        fill(sim)
        assert sim.world.status == "won"
        assert len(set(cells(sim, "head", "segment"))) == area


@pytest.mark.long
def test_a_bot_fills_the_classic_board_if_a_fruit_gives_300_segments(write):
    game = ecsarcade.load("snake", [write("levels: {classic: {vars: {growth: 300}}}")])
    columns, rows = 60, 30
    with ecsarcade.Simulation(game, 0, "classic") as sim:
        # The cycle must run rightwards in the row that the snake starts in.
        is_flipped = cells(sim, "head")[0][1] % 2 == 1
        while sim.world.status == "playing":
            assert sim.world.tick < 60_000
            x, y = cells(sim, "head")[0]
            way = round_trip(x, rows - 1 - y if is_flipped else y, columns, rows)
            sim.step([{"up": "down", "down": "up"}.get(way, way) if is_flipped else way])
        assert sim.world.status == "won"
        assert len(set(cells(sim, "head", "segment"))) == columns * rows
