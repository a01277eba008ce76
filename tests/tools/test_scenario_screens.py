"""Scenarios that go through screens, and that keep saved variables."""

import re
import textwrap
from pathlib import Path

import pytest

from ecsarcade.storage import data_folder

MANUAL = (Path(__file__).parents[2] / "docs" / "scenarios.md").read_text(encoding="utf-8")
GAME = """
saved: {unlocked: 1}
vars: {score: 0, stage: 1, players: 1}
entities:
  hero: {velocity: [60, 0], look: {text: "SCORE {game.score}"}}
  rock: {}
rules: [{on: press up, do: {screen: shop}}]
levels:
  stage:
    place: [hero]
screens:
  title:
    menu:
      items:
        - {text: PLAY, do: {play: {}}}
        - {text: "PLAYERS {game.players}", option: game.players, values: [1, 2]}
        - {text: STAGES, do: {screen: stages}}
        - {text: SCORES, do: {screen: scores}}
  stages:
    menu:
      items:
        - each: range(1, 4)
          text: "{it:02}"
          enabled: it <= saved.unlocked
          do: {play: {vars: {stage: it}}}
  shop: {texts: [FOR SALE]}
  won:
    rules: [{on: start, do: {set: {saved.unlocked: "max(saved.unlocked, game.stage + 1)"}}}]
"""


@pytest.fixture
def run(write, cli, tmp_path):
    def run_(body, *options, game=GAME):
        body = textwrap.indent(textwrap.dedent(body).strip(), "    ")
        write(game, "g/game.yaml")
        write(f"scenarios:\n  it:\n{body}\n", "g/tests/t.yaml")
        return cli("test", tmp_path / "g", *options)

    return run_


PASSING = {
    "menus": """
        screen: title
        steps:
          - {selected: PLAY, shows: [STAGES, PLAYERS 1], hides: PLAYERS 2}
          - {menu: [down, right], selected: PLAYERS 2, expect: game.players == 2}
          - {choose: SCORES, screen: scores, shows: HIGH SCORES, expect: game.players == 2}
          - {menu: back, screen: title, selected: SCORES}
          - {choose: PLAY, screen: none, expect: [game.players == 2, count(hero) == 1, tick == 5]}
    """,
    "pause": """
        steps:
          - {ticks: 10, let: {at: first(hero).x}}
          - {pause: true, ticks: 30, screen: pause, expect: first(hero).x == at + 10}
          - {choose: RESUME, ticks: 5, expect: [screen == none, first(hero).x == at + 15]}
          - {pause: true, choose: RESTART, expect: first(hero).x == at}
          - {pause: true, choose: QUIT, screen: title}
    """,
    "a level's screen": """
        steps:
          - {hold: up, screen: shop, shows: FOR SALE, hides: SCORE}
          - {menu: back, screen: none, shows: SCORE 0}
          - {do: {screen: shop}, screen: shop}
          - {do: {go: resume}, ticks: 2, screen: none}
    """,
    "name entry": """
        vars: {score: 70}
        steps:
          - {do: {end: lost}, ticks: 1, screen: game_over, status: lost, shows: SCORE 70}
          - {choose: ENTER NAME, type: bob, menu: erase, shows: BO_}
          - {menu: accept, screen: scores, shows: BO, hides: BOB}
          - {reopen: true, pause: true, choose: SCORES, shows: [BO, "70"], status: playing}
    """,
    "placing from the title": """
        screen: title
        empty: true
        place: [{type: rock, at: [5, 5], as: stone}]
        steps:
          - expect: not stone
          - {choose: PLAY, expect: [stone.x == 5, count(hero) == 0]}
    """,
    "a screen to start on": "screen: stages\nsteps: [{menu: back, screen: title}]",
    "a role to start on": "screen: pause\nsteps: [{menu: back, expect: count(hero) == 1}]",
    "no screens": """
        saved: {unlocked: 3}
        steps:
          - {hold: up, ticks: 2, shows: SCORE 0, expect: saved.unlocked == 3}
          - {do: {set: {first(hero).look.visible: false}}, hides: SCORE}
    """,
}


@pytest.mark.parametrize("body", PASSING.values(), ids=PASSING)
def test_a_scenario_works_screens(run, body):
    assert run(body) == (0, "ok   t: it\ng: 1 passed, 0 failed\n")


@pytest.mark.parametrize("is_modded", [False, True])
def test_the_manual_s_example_passes_and_leaves_the_player_s_files_alone(
    write, cli, tmp_path, is_modded
):
    write(GAME, "g/game.yaml")
    write(re.findall(r"```yaml\n(.*?)```", MANUAL, re.S)[1], "g/tests/t.yaml")
    code, printed = cli("test", tmp_path / "g", *["--mod", write("size: [640, 480]")] * is_modded)
    assert code == 0, printed
    assert list(data_folder().iterdir()) == []


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("screen: stages", "expected the screen 'stages' (at tick 0, on the screen 'title')"),
        ("screen: none", "expected no screen"),
        ("{choose: [STAGES, '02'], screen: none}", "the menu offers '01'\n"),
        ("{choose: S, screen: none}", "expected one entry 'S' to choose, not 3"),
        ("selected: STAGES", "selected is 'PLAY'"),
        ("shows: WIN", "the texts are 'PLAY', 'PLAYERS 1', 'STAGES', 'SCORES'"),
        ("hides: PLAY", "expected no text with 'PLAY'"),
        ("{type: a, screen: none}", "there is no name entry"),
        ("{pause: true, screen: none}", "there is no play to pause"),
        ("{menu: [accept, down], screen: none}", "there is no screen to work (at tick 1, in play)"),
        ("{menu: back, until: screen == shop}", "when the game had been left"),
        ("screen: titel", "unknown screen 'titel'; did you mean 'title'?"),
        ("{menu: enter, screen: none}", "accept"),
        ("{choose: {a: b}, screen: none}", "expected"),
        ("shows: []", "'shows' has no value"),
    ],
)
def test_a_failure_or_a_mistake_has_its_place_and_cause(run, step, message):
    code, printed = run(f"screen: title\nsteps:\n  - {step}")
    assert code == 1
    assert "t.yaml:5:" in printed
    assert message in printed


def test_there_is_nothing_to_act_on_beneath_a_default_screen_over_no_run(run):
    _, printed = run("screen: title\nsteps: [choose: SCORES, {place: rock, screen: scores}]")
    assert "t.yaml:4:" in printed
    assert "to act on" in printed


def test_a_title_that_the_game_lacks_and_misplaced_saved_variables_are_refused(run):
    steps = "\nsteps: [{expect: tick == 0}]"
    assert "unknown screen 'title'" in run("screen: title" + steps, game="vars: {a: 1}")[1]
    assert "set saved ones under 'saved'" in run("vars: {unlocked: 2}" + steps)[1]
    assert "no saved variable 'locked'" in run("saved: {locked: 2}" + steps)[1]
