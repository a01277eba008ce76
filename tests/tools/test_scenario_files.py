import re
import textwrap
from pathlib import Path

import pytest

import ecsarcade
from ecsarcade.cli import main
from ecsarcade.tools.scenarios import read_scenarios

GAME = """
vars: {score: 0, presses: 0}
bot: {self: player, hold: {right: self.x < 130}}
level_files: {extends: stage, words: {ball: {args: {x: number}, spawn: {type: ball, at: [x, 0]}}}}
entities:
  player:
    shape: {box: [10, 10]}
    move: {axis: x, speed: 60, pointer: true}
    states: {calm: {}, angry: {}}
    rules:
      - on: press fire
        do: [{add: {game.presses: 1}}, {spawn: {type: arrow, velocity: [0, -300]}}]
  arrow: {shape: {circle: 2}}
  ball:
    vars: {size: 1}
    shape: {circle: 5}
    rules:
      - on: touch arrow
        do:
          - destroy: self
          - add: {game.score: 10 / self.size}
          - {if: self.size > 1, then: [{spawn: ball}, {spawn: ball}]}
levels:
  stage: {abstract: true, vars: {time: 60}}
  one: {extends: stage, place: [{type: player, at: [100, 300]}]}
  two: {extends: stage, vars: {luck: "random(0, 1)"}}
"""


@pytest.fixture
def game(write):
    return write(GAME, "g/game.yaml").parent


@pytest.fixture
def scenario(write, game):
    def read(body):
        body = textwrap.indent(textwrap.dedent(body).strip(), "    ")
        write(f"scenarios:\n  it:\n{body}\n", "g/tests/t.yaml")
        return read_scenarios(ecsarcade.load(game))[0]

    return read


def command(capsys, *arguments):
    with pytest.raises(SystemExit) as caught:
        main(["test", *map(str, arguments)])
    return caught.value.code, "".join(capsys.readouterr())


@pytest.mark.parametrize(
    ("body", "ticks"),
    [
        ("steps: [{hold: right, ticks: 30, expect: first(player).x == 130}]", 30),
        ("steps: [{hold: p2_right, ticks: 9, always: first(player).x == 100}]", 9),
        ("steps: [{pointer: [90, 0], until: first(player).x <= 90}]", 10),
        ("steps: [{bot: true, ticks: 99, expect: first(player).x == 130}]", 99),
        ("steps: [{hold: fire}, {hold: fire}, {ticks: 1},"
         " {hold: fire, expect: game.presses == 2}]", 4),
        ("empty: true\nsteps: [{expect: count(player) == 0}]", 0),
        ("level: stage\nlevel_vars: {time: 5}\nsteps: [{expect: level.time == 5}]", 0),
        ("vars: {score: 7}\nsteps: [{let: {was: game.score}, do: {add: {game.score: 1}}},"
         " {expect: [was == 7, game.score == 8]}]", 0),
        ("steps: [{do: {state: angry}, self: first(player),"
         " expect: first(player).state == angry}]", 0),
        ("steps: [{do: {level: next}, until: level_name() == two, status: playing}]", 1),
        ("steps: [{do: [{wait: 0.5}, {end: lost}]},"
         " {until: status == lost, expect: tick == 30}]", 30),
        ("steps: [{place: {type: ball, at: [1, 2], as: b}},"
         " {place: {type: ball, at: b.position * 2, as: c}, expect: c.y == 4}]", 0),
    ],
)  # fmt: skip
def test_steps(scenario, body, ticks):
    assert scenario(body).run() == (ticks, [])


def test_the_example_in_the_manual_passes(write, game, capsys):
    page = (Path(__file__).parents[2] / "docs/scenarios.md").read_text(encoding="utf-8")
    write(re.search(r"```yaml\n(.*?)```", page, re.S)[1], "g/tests/arrows.yaml")
    assert command(capsys, game) == (
        0,
        "ok   arrows: an arrow splits a ball\ng: 1 passed, 0 failed\n",
    )


def test_a_scenario_plays_a_level_file(scenario, write):
    write("ball 7", "g/tests/stage.txt")
    body = "file: stage.txt\nsteps: [{expect: [first(ball).x == 7, level.time == 60]}]"
    assert scenario(body).run() == (0, [])


def test_the_seed_decides_the_run_and_a_second_run_is_the_same(scenario):
    first, second = (
        scenario(f"level: two\nseed: {seed}\nsteps: [{{expect: level.luck < 0}}]")
        for seed in (1, 2)
    )
    assert first.run() == first.run() != second.run()


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("expect: count(ball) + game.score > 1", "t.yaml:4:15: error: expected count(ball) + "
         "game.score > 1 (at tick 0)\n    count(ball) + game.score is 0\n    count(ball) is 0\n"
         "    game.score is 0"),
        ("expect: not first(player)", "first(player) is player #1 (at [100, 300])"),
        ("expect: first(ball) and first(ball).x > 0", "first(ball) is none"),
        ("{until: game.score > 0, ticks: 5}", "expected game.score > 0 within 5 ticks (at tick 5)"),
        ("{hold: left, ticks: 50, always: first(player).x > 97}", "(at tick 3)"),
        ("status: won", "expected the status won, not playing"),
        ("{do: {end: lost}, until: game.score > 0}", "(at tick 1, when the game was lost)"),
        ("{do: {destroy: self}, self: first(ball), status: playing}", "no such entity now"),
    ],
)  # fmt: skip
def test_a_failure_shows_its_place_and_values(scenario, step, message):
    (problem,) = scenario(f"steps:\n- {step}").run().problems
    assert message in str(problem)


def test_an_error_in_the_game_names_the_rule_and_the_step(scenario):
    body = """
    place: {type: ball, at: [100, 200], vars: {size: 0}}
    steps:
      - {hold: fire, until: game.score > 0}
    """
    rule, step = scenario(body).run().problems
    assert (Path(rule.place.file).name, rule.message) == ("game.yaml", "division by zero")
    assert (Path(step.place.file).name, step.place.line) == ("t.yaml", 5)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("steps: [{ticks: 5}]", "2:3: error: this scenario expects nothing"),
        ("steps: [{expect: []}]", "'expect' has no value"),
        ("steps: [{expect: 1 < 2}]", "tests nothing"),
        ("steps: [{expect: chance(1)}]", "chance() cannot be used here"),
        (
            "steps: [{expct: game.score}]",
            "3:14: error: unknown key 'expct'; did you mean 'expect'?",
        ),
        ("steps: [{expect: game.scor}]", "did you mean 'score'?"),
        ("steps: [{hold: lft, status: won}]", "did you mean 'left'?"),
        ("steps: [{ticks: 1.5, status: won}]", "a whole number"),
        ("steps: [{wait: 1}, {status: won}]", "write ticks: N"),
        ("steps: [{destroy: all(ball)}, {status: won}]", "write do: {destroy: …}"),
        ("level:\nsteps: [{status: won}]", "'level' has no value"),
        ("expect: game.score", "belongs to a step"),
        ("level: stag\nsteps: [{status: won}]", "did you mean 'stage'?"),
        ("vars: {time: 1}\nsteps: [{status: won}]", "under 'level_vars'"),
        ("vars: {score: true}\nsteps: [{status: won}]", "expected a number"),
        ("place: {type: ball, as: ball}\nsteps: [{status: won}]", "'ball' is a kind"),
        ("place: {type: ball, as: b}\nsteps: [{expect: b.sise}]", "did you mean 'size'?"),
    ],
)
def test_mistakes(scenario, body, message):
    with pytest.raises(ecsarcade.ContentError) as caught:
        scenario(body)
    assert message in str(caught.value)
    assert len(caught.value.problems) == 1


def test_defaults_come_first(write, game):
    text = """
    defaults: {vars: {score: 1, presses: 1}, place: ball, steps: [{ticks: 2}]}
    scenarios:
      it:
        vars: {score: 2}
        place: ball
        steps: [{expect: [game.score + game.presses == 3, count(ball) == 2]}]
    """
    write(text, "g/tests/t.yml")
    assert read_scenarios(ecsarcade.load(game))[0].run() == (2, [])


def test_the_command(write, game, capsys):
    assert command(capsys, game)[0] == 1
    write("scenarios: {no points: {steps: [{expect: game.score == 0}]}}", "g/tests/a.yaml")
    mod = write("vars: {score: 5}", "m/mod.yaml").parent
    write("scenarios: {a head start: {steps: [{expect: game.score == 5}]}}", "m/tests/b.yaml")
    code, printed = command(capsys, game, "--mod", mod)
    assert code == 1
    assert re.search(
        r"FAIL a: no points\n.*a.yaml:1:42.*\n +game.score is 5\nok   b: a head", printed
    )
    assert command(capsys, game, "--mod", mod, "-k", "HEAD")[0] == 0
    assert command(capsys, game, "-k", "nothing like it")[0] == 2
    write("format: 2", "g/tests/later.yaml")
    assert "later release" in command(capsys, game)[1]
