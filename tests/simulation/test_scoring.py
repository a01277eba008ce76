"""Which starts a score server ranks."""

import random
from functools import cache
from pathlib import Path

import pytest

import ecsarcade
from ecsarcade.frontend.shell.driver import Driver
from ecsarcade.frontend.shell.run import Start
from ecsarcade.simulation.scoring import ranking_advice, why_not_ranked
from ecsarcade.storage.content_hash import content_hash
from tests.support import problems

EXAMPLES = Path(__file__).parents[2] / "content" / "examples"
ONE_START = ("rocks", "invaders", "blocks", "digger", "pinball")
GAME = """
format: 1
saved: {best: 0, unlocked: 1}
vars: {score: 0, high_score: 0, speed: 1, lives: 4 - game.speed, hat: red, luck: "random(0, 1)"}
levels:
  one: {rules: [{on: start, do: {set: {game.lives: 3}}}]}
  two: {}
  secret: {}
"""
DECLARED = """
scores:
  ranked:
    - {levels: [one, two], vars: {speed: [1, 2], saved.unlocked: "range(1, 3)"}}
    - {levels: [two], vars: {speed: [3]}}
  free: [hat, saved.best]
"""


@cache
def bundled(name):
    return ecsarcade.load(EXAMPLES / name if (EXAMPLES / name).is_dir() else name)


@pytest.mark.parametrize(
    ("declared", "level", "variables", "reason"),
    [
        ("", None, {}, None),
        ("", "one", {"high_score": 900, "lives": 3, "saved.best": 0}, None),
        ("", "two", {}, "it starts in the level 'two'"),
        ("", None, {"lives": 99}, "it starts with 'lives' as 99"),
        ("", None, {"score": 5}, "it starts with 'score' as 5"),
        ("", None, {"luck": 1}, "it starts with 'luck' as 1"),
        ("", None, {"saved.best": 5}, "it starts with 'saved.best' as 5"),
        (DECLARED, "one", {"speed": 2, "lives": 2, "hat": "blue", "saved.best": 70}, None),
        (DECLARED, "two", {"speed": 3}, None),
        (DECLARED, "two", {"saved.unlocked": 2}, None),
        (DECLARED, "one", {"speed": 3}, "it starts with 'speed' as 3"),
        (DECLARED, "one", {"speed": 2, "lives": 3}, "it starts with 'lives' as 3"),
        (DECLARED, "one", {"saved.unlocked": 3}, "it starts with 'saved.unlocked' as 3"),
        (DECLARED, "secret", {}, "it starts in the level 'secret'"),
        ("scores: {ranked: {vars: {speed: [2]}}}", None, {}, "it starts with 'speed' as 1"),
        ("scores: {ranked: []}", None, {}, "the game ranks no run"),
    ],
)
def test_a_start_is_ranked_as_the_game_declares(write, declared, level, variables, reason):
    assert why_not_ranked(ecsarcade.load(write(GAME + declared)), 7, level, variables) == reason


def test_a_start_that_no_menu_could_make_is_not_ranked(write):
    game = ecsarcade.load(write(GAME))
    assert "has no variable 'god'" in why_not_ranked(game, 1, None, {"god": True})
    assert "holds a number" in why_not_ranked(game, 1, None, {"high_score": "lots"})
    assert "seed is past" in why_not_ranked(game, 2**32, None, {})
    outside = write("place: []", "one.yaml")
    assert "outside the game" in why_not_ranked(game, 1, outside, {})


@pytest.mark.parametrize(
    ("scores", "message"),
    [
        ("{free: [hatt]}", "the game has no variable 'hatt'; did you mean 'hat'?"),
        ("{free: best}", "did you mean 'saved.best'?"),
        ("{free: game.hat}", "did you mean 'hat'?"),
        ("{free: [score]}", "a run could start with any score"),
        ("{ranked: {levels: [tow]}}", "did you mean 'two'?"),
        ("{ranked: {level: one}}", "did you mean 'levels'?"),
        ("{ranked: {vars: {sped: [1]}}}", "did you mean 'speed'?"),
        ("{ranked: {vars: {speed: 2}}}", "expected a list"),
        ("{ranked: {vars: {speed: [true]}}}", "expected a number"),
        ("{ranked: {vars: {speed: []}}}", "no start fits"),
    ],
)
def test_a_slip_in_the_declaration_is_reported(write, scores, message):
    ((line, _, found),) = problems(write(f"{GAME}scores: {scores}"))
    assert (line, message in found) == (8, True), found


def test_check_works_the_declaration_out(write, cli):
    computed = """scores: {ranked: {levels: "['on' + text(n) for n in range(2)]"}}"""
    assert "no run is ranked: unknown level 'on0'" in cli("check", write(GAME + computed))[1]
    scoreless = write("format: 1\nlevels: {one: {}}\nscores: {ranked: {}}")
    assert "the game has no score" in cli("check", scoreless)[1]


def test_whoever_serves_a_game_is_told_what_it_leaves_unranked(write):
    def advice(declared):
        return [
            line.split(";")[0] for line in ranking_advice(ecsarcade.load(write(GAME + declared)))
        ]

    assert advice("scores: {free: saved.best}") == [
        "only runs from the level 'one' are ranked",
        "no run is ranked once saved.unlocked has changed",
    ]
    assert advice(DECLARED) == []
    assert advice("scores: {ranked: []}") == ["it ranks no run, so it has no shared scores"]


def test_the_declaration_is_no_part_of_the_content_hash(write):
    def hash_with(scores):
        return content_hash(ecsarcade.load(write(GAME + scores)))

    assert hash_with(DECLARED) == hash_with("") != hash_with("scores: {table: A}")
    assert hash_with(DECLARED + "  table: A") == hash_with("scores: {table: A}")


@pytest.mark.parametrize(
    ("name", "level", "variables"),
    [
        ("pang", "stage_1", {"lives": 99}),
        ("pang", "stage_1", {"difficulty": 7, "lives": 8}),
        ("pang", "stage_1", {"players": 2, "lives2": 9}),
        ("pang", "stage_9", {"began": 1}),
        ("pang", "endless", {"wave": 9}),
        ("pang", "stage_1", {"life_scores": [1, 2, 3]}),
        ("snake", "rush", {"mode": "classic"}),
        ("snake", "classic", {"columns": 5}),
        ("shooter", "coast", {"power": 4, "first_stage": 3}),
        ("shooter", "coast", {"difficulty": "hard", "lives": 5}),
        ("shooter", "coast", {"players": 2, "lives2": 9}),
        ("shooter", "bloom", {"difficulty": "easy"}),
        ("breakout", "round_1", {"next_life": 1}),
        ("rocks", "belt", {"wave": 9}),
        ("blocks", "marathon", {"row_points": [9, 9, 9, 9, 9]}),
    ],
)
def test_a_cheating_start_of_a_bundled_game_is_not_ranked(name, level, variables):
    assert "it starts with" in why_not_ranked(bundled(name), 1, level, variables)


def starts_offered(driver, runs):
    """Wanders through the menus in one sitting, so that each choice lingers as a player's does."""
    dice, flow = random.Random(1), driver.session.flow
    ways_out = ("LEAVE",) if flow.has_title else ("QUIT",)
    for _ in range(runs):
        while driver.screen:
            menu = driver.session.screen.menu
            moves = dice.randrange(2 * len(menu.offered())) if menu else 0
            for key in dice.choices(["down", "right", "left"], [4, 4, 1], k=moves):
                driver.press(key)
            if not (menu and menu.selected_text in ways_out):
                driver.press("enter")
        yield flow.run.start
        flow.finish()
        driver.wait(90)  # the screen after a run wants a fresh press


@pytest.mark.parametrize(
    ("name", "runs", "levels"),
    [
        ("pang", 4, 3),
        pytest.param("pang", 120, 35, marks=pytest.mark.long),
        pytest.param("breakout", 200, 12, marks=pytest.mark.long),
        pytest.param("snake", 240, 9, marks=pytest.mark.long),
        pytest.param("shooter", 160, 5, marks=pytest.mark.long),
        *(pytest.param(name, 2, 1, marks=pytest.mark.long) for name in ONE_START),
        pytest.param("hopper", 200, 10, marks=pytest.mark.long),
        pytest.param("horde", 16, 2, marks=pytest.mark.long),
    ],
)
def test_every_start_that_the_menus_offer_is_ranked(name, runs, levels, tmp_path):
    game, driver = bundled(name), Driver(tmp_path)
    records = {f"saved.{key}": 1234.0 for key in game.saved}
    try:
        starts = list(starts_offered(driver.play(game, Start(1, vars=records)), runs))
    finally:
        driver.window.quit()
    assert len({each.level for each in starts}) >= levels
    assert {why_not_ranked(game, each.seed, each.level, each.vars) for each in starts} == {None}
