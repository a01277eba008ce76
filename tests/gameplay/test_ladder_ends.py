"""The `ladder_end` trigger."""

import pytest

from tests.support import step, var

GAME = """
format: 1
size: [400, 400]
vars: {{top: 0, bottom: 0, either: 0}}
entities:
  ladder: {{shape: {{box: [16, 50]}}, surface: {{climbable: true}}}}
  hero:
    shape: {{box: [12, 20]}}
    gravity: 700
    edges: stop
    walker: {{jump: 20}}
    rules:
      - {{on: ladder_end top, do: {{add: {{game.top: 1}}}}}}
      - {{on: ladder_end bottom, do: {{add: {{game.bottom: 1}}}}}}
      - {{on: ladder_end, do: {{add: {{game.either: 1}}}}}}
levels:
  one:
    place: [{{type: ladder, at: [200, {y}]}}, {{type: ladder, at: [200, {y} + 50]}}]
    rules: [{{on: start, do: {{wave: {{type: hero, at: [200, {y} - 35], count: {count}}}}}}}]
"""


def counts(sim):
    return [var(sim, name) for name in ("top", "bottom", "either")]


@pytest.mark.parametrize("count", [1, 20])
def test_each_end_of_a_stack_is_heard_once(start, count):
    sim = step(start(GAME.format(y=325, count=count)), 20, ["up"])
    assert counts(step(sim, 40, ["down"])) == [0, 0, 0]
    assert counts(step(sim, 60, ["down"])) == [0, count, count]
    assert counts(step(sim, 100, ["up"])) == [count, count, 2 * count]


def test_climbing_off_a_hanging_foot_is_the_bottom(start):
    assert counts(step(start(GAME.format(y=100, count=1)), 200, ["down"])) == [0, 1, 1]


@pytest.mark.parametrize("control", ["left", "fire"])
def test_letting_go_is_no_end(start, control):
    sim = step(start(GAME.format(y=325, count=1)), 30, ["down"])
    assert counts(step(sim, 90, [control])) == [0, 0, 0]
