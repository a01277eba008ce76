"""Breakout as a whole. Its single rules are tested by the scenarios beside it."""

import pytest

import ecsarcade
from ecsarcade.frontend.shell.driver import Driver
from ecsarcade.frontend.shell.run import Start
from ecsarcade.simulation.bots import Bot
from ecsarcade.simulation.scoring import why_not_ranked
from tests.support import of_type, one, sampled, var

ROUNDS = [f"round_{number}" for number in range(1, 31)]
BOSSES = ["round_15", "round_30"]
MINUTE = 3600

# Only the steel is left to hit, and balls start from under the ceiling at every 15 degrees.
BARE_STEEL = """
format: 1
entities:
  brick: {solid: false, shape: null}
levels:
  round:
    rules:
      - on: start
        do:
          - destroy: [all(paddle), all(ball)]
          - each: range(48)
            do:
              spawn: {type: arcade_ball, at: [50 + it % 15 * 50, 75], speed: 400, heading: it * 15}
          - each: all(steel)
            do:
              spawn: {type: arcade_ball, at: [it.x, 75], speed: 400, heading: 90}
"""
NO_NUDGE = """
format: 1
entities:
  arcade_ball:
    rules: [{name: nudge, on: touch steel, do: []}]
"""


@pytest.fixture(scope="module")
def game():
    return ecsarcade.load("breakout")


def sounds(sim):
    return {event.data["name"] for event in sim.world.events if event.name == "sound"}


def play_level(sim, most_ticks):
    """The bot plays to the end of this level. Gives the names of the sounds heard."""
    bot, world, heard = Bot(sim.game, 0), sim.world, set()
    level = world.level
    while world.level is level and world.status == "playing" and world.tick < most_ticks:
        sim.advance(bot.decide(world))
        heard |= sounds(sim)
    return heard


def with_mods(tmp_path, *texts):
    for number, text in enumerate(texts):
        (tmp_path / f"{number}.yaml").write_text(text, encoding="utf-8")
    return ecsarcade.load("breakout", mods=[tmp_path])


def all_balls_come_down(game, level):
    with ecsarcade.Simulation(game, level=level) as sim:
        balls = sim.world.of_kind("ball")
        assert balls.count >= 48
        while balls.count and sim.world.tick < MINUTE:
            sim.step()
        return not balls.count


def test_classic_comes_first_with_its_figures(game):
    with ecsarcade.Simulation(game) as sim:
        assert list(game.levels) == ["classic", *ROUNDS]
        assert one(sim, "ball")["velocity"] == [300, -300]
        assert [block["position"] for block in of_type(sim, "block")] == [
            [50 + 100 * column, 61.5 + 25 * row] for row in range(4) for column in range(8)
        ]
        picture = ecsarcade.Renderer(game).draw(sim)
    assert picture.get_size() == (800, 600)
    assert sum(picture.get_at((x, 557))[:3] == (200, 0, 0) for x in range(800)) == 100
    assert sum(picture.get_at((450, y))[:3] == (200, 0, 0) for y in range(600)) == 15
    assert sum(picture.get_at((x, 61))[:3] == (205, 145, 0) for x in range(800)) == 8 * 96
    assert sum(picture.get_at((50, y))[:3] == (205, 145, 0) for y in range(600)) == 4 * 23


def test_classic_is_won_and_lost_with_five_sounds(game):
    with ecsarcade.Simulation(game) as sim:
        assert play_level(sim, 5 * MINUTE) == {"wall", "paddle", "block", "win"}
        assert (sim.state()["status"], var(sim, "score")) == ("won", 320)
    with ecsarcade.Simulation(game) as sim:
        while sim.world.status == "playing" and sim.world.tick < MINUTE:
            sim.step({"left"})
        assert sim.world.status == "lost"
        assert sounds(sim) == {"death"}


@pytest.mark.parametrize("level", sampled(ROUNDS, 11))
def test_the_bot_clears_every_round(game, level):
    with ecsarcade.Simulation(game, level=level, seed=1) as sim:
        assert "win" in play_level(sim, 5 * MINUTE)
        assert sim.world.status == ("won" if level == ROUNDS[-1] else "playing")


@pytest.mark.parametrize("rounds", sampled([ROUNDS[:15], ROUNDS[15:]], 2))
def test_no_ball_loops_for_ever_among_steel(tmp_path, rounds):
    bare = with_mods(tmp_path, BARE_STEEL)
    calm = [level for level in rounds if level not in BOSSES]
    assert [level for level in calm if not all_balls_come_down(bare, level)] == []


@pytest.mark.long
def test_the_round_select_offers_every_round_by_its_name(game, tmp_path):
    driver = Driver(tmp_path).play(game, Start(1))
    try:
        driver.press("down")
        driver.press("enter")
        for number, level in enumerate(ROUNDS, 1):
            with ecsarcade.Simulation(game, level=level) as sim:
                own = sim.state()["level_vars"]
            assert own["number"] == number
            assert driver.session.screen.menu.selected_text == f"{number:02} {own['name']}"
            assert why_not_ranked(game, 1, level, {}) is None
            for key in ["right"] if number % 3 else ["left", "left", "down"]:
                driver.press(key)
    finally:
        driver.window.quit()


def test_without_its_nudge_a_ball_would_loop(tmp_path):
    assert not all_balls_come_down(with_mods(tmp_path, BARE_STEEL, NO_NUDGE), "round_5")
