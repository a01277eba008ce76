"""Ping-Pong as a whole. Its single rules are tested by the scenarios beside it."""

import numpy as np
import pytest

import ecsarcade
from ecsarcade.frontend.shell.driver import Driver
from ecsarcade.simulation.bots import Bot
from ecsarcade.storage import Score, UserData
from tests.support import of_type, one, step, var

DUEL = """
format: 1
vars: {challenger: 1}
levels:
  duel:
    extends: match
    place:
      - {type: computer, at: [24, 228], vars: {strength: game.challenger}}
      - {type: computer, at: [376, 228]}
"""
LONGEST_MATCH = 10 * 3600


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    mod = tmp_path_factory.mktemp("duel")
    (mod / "duel.yaml").write_text(DUEL, encoding="utf-8")
    return ecsarcade.load("pingpong", mods=[mod])


def play_out(sim, bot=None):
    world = sim.world
    while world.status == "playing" and world.tick < LONGEST_MATCH:
        sim.advance(bot.decide(world)) if bot else sim.step()
    return world.status, var(sim, "score"), var(sim, "score2")


def marbles(sim, key):
    return np.array([marble[key] for marble in of_type(sim, "marble")])


def test_solo_is_one_white_ball_on_black(game):
    with ecsarcade.Simulation(game) as sim:
        picture = ecsarcade.Renderer(game).draw(sim)
        assert [(e["type"], e["position"]) for e in sim.state()["entities"]] == [
            ("ball", [100, 200])
        ]
    assert picture.get_size() == (400, 400)
    picture.set_colorkey("black")
    lit = picture.get_bounding_rect()
    assert lit.size in [(25, 25), (26, 26)]  # its rim falls on half pixels
    assert lit.center == pytest.approx((100, 200), abs=1)
    assert picture.get_at((100, 200))[:3] == (255, 255, 255)


def test_the_solo_ball_bounces_on_unchanged(game):
    with ecsarcade.Simulation(game) as sim:
        for _ in range(100):
            ball = one(step(sim, 97), "ball")
            assert all(12.5 <= coordinate <= 387.5 for coordinate in ball["position"])
            assert [abs(speed) for speed in ball["velocity"]] == [150, 150]


@pytest.mark.parametrize(
    ("challenger", "strength", "status"), [(1, 2, "lost"), (2, 1, "won"), (2, 3, "lost")]
)
def test_the_stronger_computer_wins_clearly(game, challenger, strength, status):
    given = {"challenger": challenger, "strength": strength}
    with ecsarcade.Simulation(game, level="duel", vars=given) as sim:
        outcome, *points = play_out(sim)
    assert outcome == status
    assert max(points) == 11
    assert min(points) <= 7


def test_keys_alone_can_beat_the_strongest(game):
    with ecsarcade.Simulation(game, level="match", vars={"strength": 3}) as sim:
        assert play_out(sim, Bot(game, 0))[:2] == ("won", 11)


@pytest.mark.long
def test_the_bot_wins_versus_against_an_idle_second_seat(game):
    with ecsarcade.Simulation(game, level="versus") as sim:
        assert play_out(sim, Bot(game, 0))[:2] == ("won", 11)


@pytest.mark.long
def test_the_crowd_ends_after_its_minute_with_the_hoops_scored():
    game = ecsarcade.load("pingpong")
    with ecsarcade.Simulation(game, level="crowd") as sim:
        status, hoops, _ = play_out(sim, Bot(game, 0))
        assert (status, sim.world.tick) == ("won", (4 + 60 + 1) * 60)
        assert sim.world.of_kind("marble").count == 360
    assert hoops > 20


def test_standing_still_loses_to_the_weakest(game):
    with ecsarcade.Simulation(game, level="match", vars={"strength": 1}) as sim:
        assert play_out(sim)[::2] == ("lost", 11)


@pytest.mark.long
def test_the_crowd_piles_up_and_the_paddle_stirs_it(game):
    with ecsarcade.Simulation(game, level="crowd") as sim:
        pile = marbles(step(sim, 400), "position")
        assert len(pile) == 360
        assert 230 < pile[:, 1].min() < 300
        assert np.abs(marbles(sim, "velocity")).mean() < 3
        gaps = np.linalg.norm(pile[:, None] - pile, axis=2) + 99 * np.eye(360)
        assert gaps.min() > 8.5  # the smallest are 10 across
        for corner in [(0, 400), (400, 400), (400, 250), (0, 400)] * 2:
            stirred = marbles(step(sim, 40, pointer=corner), "position")
            assert (np.abs(stirred - 200) <= 195.01).all()
        assert (np.linalg.norm(stirred - pile, axis=1) > 20).mean() > 0.5


def test_hoops_scored_with_no_clock_still_show(tmp_path):
    UserData(tmp_path).scores.add("pingpong", "HOOPS", Score("OLD", 4321, ""))
    driver = Driver(tmp_path).play(ecsarcade.load("pingpong"))
    driver.press("up", "up", "enter")
    shown = set(driver.texts()) | set(driver.press("right").texts())
    assert {"OLD", "4321"} <= {word for text in shown for word in text.split()}
