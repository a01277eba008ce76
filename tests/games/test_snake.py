import random
from itertools import pairwise

import pytest

import ecsarcade
from ecsarcade.simulation.bots import Bot
from tests.support import step, var

MAZES = [f"maze_{number}" for number in range(1, 11)]
WAYS = {"right": (1, 0), "down": (0, 1), "left": (-1, 0), "up": (0, -1)}


@pytest.fixture(scope="module")
def snake():
    return ecsarcade.load("snake")


def cells(sim, *kinds):
    grid = sim.world.settings["grid"]
    (left, top), side = grid["origin"], grid["cell"]
    found = [entity.position for kind in kinds for entity in sim.world.of_kind(kind).entities]
    return [(int((x - left) // side), int((y - top) // side)) for x, y in found]


def round_trip(x, y, columns, rows):
    """The way on a cycle through every cell: to and fro in rows, and back up the first column."""
    if x == 0:
        return "up" if y else "right"
    if y % 2 == 0:
        return "right" if x < columns - 1 else "down"
    return "left" if x > 1 or y == rows - 1 else "down"


@pytest.mark.parametrize("seed", range(3))
def test_a_bot_fills_a_small_board_and_food_is_never_on_the_snake(snake, seed):
    with ecsarcade.Simulation(snake, seed, vars={"columns": 6, "rows": 4, "length": 1}) as sim:
        for _ in range(24 * 24):
            body, food = cells(sim, "head", "segment"), cells(sim, "food")
            assert len(set(body)) == len(body)
            if sim.world.status != "playing":
                break
            assert len(food) == 1
            assert food[0] not in body
            step(sim, 6, [round_trip(*body[0], 6, 4)])
        assert sim.world.status == "won"
        assert set(body) == {(x, y) for x in range(6) for y in range(4)}
        assert (food, var(sim, "score")) == ([], 220)


@pytest.mark.parametrize("seed", range(4))
def test_no_mashing_of_keys_reverses_it(snake, seed):
    dice = random.Random(seed)
    with ecsarcade.Simulation(snake, seed, vars={"length": 2}) as sim:
        path = cells(sim, "head")
        for _ in range(40):
            for _ in range(6):
                sim.step([way for way in WAYS if dice.random() < 0.4])
            path += cells(sim, "head")
        assert sim.world.status == "playing"
        assert all(before != after for before, after in zip(path, path[2:], strict=False))
        assert len({y for _, y in path}) > 2


def test_a_thousand_segments_stay_joined(snake):
    with ecsarcade.Simulation(snake, vars={"length": 1000}) as sim:
        bot = Bot(snake, 0)
        for _ in range(480):
            sim.advance(bot.decide(sim.world))
        body = cells(sim, "head", "segment")
        assert sim.world.status == "playing"
        assert len(set(body)) == len(body) > 1000
        gaps = {abs(a - c) + abs(b - d) for (a, b), (c, d) in pairwise(body)}
        assert gaps == {1}


@pytest.mark.parametrize("level", [*MAZES, "duel", "duel_2", "duel_3"])
def test_every_open_cell_can_be_reached_and_left(snake, level):
    with ecsarcade.Simulation(snake, level=level) as sim:
        wraps, (x, y) = sim.world.settings["grid"]["wrap"], cells(sim, "head")[0]
        free = {(x, y) for x in range(40) for y in range(20)} - set(cells(sim, "wall"))
        assert cells(sim, "segment")[:3] == [(x - 1, y), (x - 2, y), (x - 3, y)]
    assert all((x + ahead, y) in free for ahead in range(7))
    seen, front = {(x, y)}, [(x, y)]
    for x, y in front:
        around = {(x + right, y + down) for right, down in WAYS.values()}
        around = free & ({(x % 40, y % 20) for x, y in around} if wraps else around)
        assert len(around) >= 2
        front += around - seen
        seen |= around
    assert seen == free


def test_the_mazes_differ(snake):
    plans = set()
    for level in MAZES:
        with ecsarcade.Simulation(snake, level=level) as sim:
            plans.add(frozenset(cells(sim, "wall")))
    assert len(plans) == 10


def test_the_demo_bot_plays_a_minute(snake):
    with ecsarcade.Simulation(snake, level="rush") as sim:
        bot = Bot(snake, 0)
        for _ in range(3600):
            sim.advance(bot.decide(sim.world))
        assert sim.world.status == "playing"
        assert len(cells(sim, "segment")) > 18
